#include "render/scene/ground.hpp"

namespace phalanx::render {
namespace {

/// In pixels to a world unit.
constexpr float least_crag_size = 0.16F;
constexpr float least_tuft_size = 0.35F;
constexpr float tufted_share = 0.045F;
/// Mostly grass, and some flowers.
constexpr Rgb tuft_colours[] = {0x5E9A3C, 0x86B248, 0x4C8A3A, 0x9CB854,
                                0x6CA642, 0x86B248, 0xD8D070};

Instance crag_at(const Land& land, int x, int y, vec2 place) {
  const auto [foot, top] = std::minmax(
      {land.corner(x, y), land.corner(x + 1, y), land.corner(x, y + 1), land.corner(x + 1, y + 1)});
  const float shade = 0.8F + 0.3F * scatter(y, x);
  const float scale = 0.85F + 0.5F * scatter(x + 7, y);
  return {.position = {place, foot},
          .facing = scatter(x, y + 3) * full_circle,
          .scale = scale,
          .colour = {std::uint8_t(156 * shade), std::uint8_t(148 * shade),
                     std::uint8_t(134 * shade), 255},
          .growth = (top - foot + 6 + 26 * scatter(x, y)) / (100 * scale)};
}

Instance tuft_at(const Land& land, vec2 place, float chance) {
  return {.position = on_ground(land, place),
          .facing = chance * 90,
          .scale = 0.8F + chance / 2,
          .colour = colour_of(tuft_colours[std::size_t(chance * 1000) % std::size(tuft_colours)])};
}

}  // namespace

void dress_ground(Frame& frame, const Stage& stage) {
  const Land& land = *stage.snapshot.land;
  const Camera& camera = stage.camera;
  if (stage.size() < least_crag_size || land.cell_size > 32) return;
  const float tufted = stage.size() < least_tuft_size ? 0 : tufted_share;
  const auto cell_under = [&](float x, float y, float margin) {
    const vec2 cell = vec2(ground_hit(land, camera.ray_through({x, y}))) / land.cell_size + margin;
    return glm::ivec2(glm::clamp(cell, vec2(0), vec2(land.columns, land.rows)));
  };
  // The view is widest at its top.
  const glm::ivec2 first = cell_under(0, 0, -6);
  const glm::ivec2 end(cell_under(camera.viewport.x, 0, 6).x,
                       cell_under(0, camera.viewport.y, 6).y);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const core::Surface surface = land.cell(x, y).surface;
      const bool cliff = surface == core::Surface::cliff;
      if (!cliff && (surface != core::Surface::open || scatter(x, y) >= tufted)) continue;
      const vec2 offset(scatter(x + 1, y + 9), scatter(x + 9, y + 1));
      const vec2 place = (vec2(x, y) + 0.3F + offset * 0.4F) * land.cell_size;
      if (!camera.sees(camera.project(on_ground(land, place)), 100)) continue;
      frame.add(cliff ? Shape::crag : Shape::tuft,
                cliff ? crag_at(land, x, y, place) : tuft_at(land, place, offset.x));
    }
  }
}

}  // namespace phalanx::render
