#pragma once

#include "render/scene/frame.hpp"

namespace phalanx::render {

/// Cliffs, ramps, walls and the level ground between them, in few triangles.
Mesh ground_mesh(const Land& land);

/// The ground from above. Alpha tells how wet it is.
Picture ground_picture(const Land& land);

/// Adds the crags of the cliffs and the tufts of grass that are in view, unless it is from afar.
void dress_ground(Frame& frame, const Stage& stage);

}  // namespace phalanx::render
