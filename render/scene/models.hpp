#pragma once

#include "render/scene/mesh.hpp"

namespace phalanx::render {

enum class Shape : std::uint8_t {
  worker,
  swordsman,
  pikeman,
  archer,
  mystic,
  hero,
  ogre,
  beast,
  catapult,
  flyer,
  ward,
  item,
  // These stand on a footprint, and never turn.
  hall,
  farm,
  barracks,
  tower,
  altar,
  forge,
  mill,
  shop,
  mine,
  tree,
  debris,
  // Effects.
  arrow,
  boulder,
  // These lie on the ground, and are seen through.
  shadow,
  tile,
  ring,
  count,
};

inline constexpr std::size_t shape_count = std::size_t(Shape::count);

const Mesh& mesh_of(Shape shape);

/// How one type is drawn.
struct Look {
  Shape shape = Shape::swordsman;
  float scale = 1;
  /// These two are in world units.
  float radius = 0;
  float height = 0;
  float wind_up_ticks = 1;
  bool turns = true;
  bool scenery = false;
};

/// One for each type. A type that has no model of its own gets that of its role.
std::vector<Look> looks_of(const core::Catalogue& catalogue);

Rgb colour_of_owner(core::Owner owner);

/// Cliffs, ramps, walls and the level ground between them, in few triangles.
Mesh ground_mesh(const Land& land);

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

/// The ground from above. Alpha tells how wet it is.
Picture ground_picture(const Land& land);

}  // namespace phalanx::render
