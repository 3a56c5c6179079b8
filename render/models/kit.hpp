#pragma once

// The paints and pieces that the built-in models are made of.

#include "render/models/shapes.hpp"

namespace phalanx::render {

inline constexpr Rgb skin = 0xE8B88C, steel = 0xCDD5DE, iron = 0x59606B, wood = 0x8A5A2E,
                     gilt = 0xF5C636, leather = 0x5E4028, stone = 0xA9A59C, plaster = 0xEADFC4,
                     thatch = 0xD2AC52, gloom = 0x241C18, rock = 0x7D766C, magic = 0x8FF0FF;

inline Block box(vec3 base, vec2 half, float height, Rgb paint, int sides = 4) {
  return {base, half, half, {0, 0, height}, paint, sides};
}

inline Block spire(vec3 base, float half, float height, Rgb paint, int sides = 4) {
  return {base, vec2(half), vec2(0), {0, 0, height}, paint, sides};
}

inline Block rod(vec3 base, vec3 rise, float half, Rgb paint) {
  return {base, vec2(half), vec2(half), rise, paint, 3};
}

inline Mesh of_blocks(std::initializer_list<Block> blocks) {
  Mesh mesh;
  for (const Block& block : blocks) mesh.add(block);
  return mesh;
}

/// For the shapes before Shape::ward.
Mesh unit_mesh(Shape shape);
/// For Shape::hall to Shape::shop, on a footprint from -100 to 100.
Mesh building_mesh(Shape shape);

}  // namespace phalanx::render
