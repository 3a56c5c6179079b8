#pragma once

#include "phalanx/sim/result.hpp"
#include "render/models/mesh.hpp"

namespace phalanx::render {

/// Reads a Wavefront OBJ file, and the materials that it names.
Result<Mesh> load_model(const std::string& path);

}  // namespace phalanx::render
