#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "render/feed/land.hpp"

namespace phalanx::render {

// In the world x runs east, y south and z up. On the screen, pixels count from the top left.
using glm::vec2;
using glm::vec3;

}  // namespace phalanx::render
