#pragma once

#include "render/scene/frame.hpp"

namespace phalanx::render {

/// Along the map's longer side.
inline constexpr float minimap_pixels = 152;

/// Every figure as a speck, on a clear ground.
Picture minimap_of(const Stage& stage);

}  // namespace phalanx::render
