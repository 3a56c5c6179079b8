#include "core/systems/vision/rays.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include <mutex>
#include "core/content/space.hpp"

namespace phalanx::core {

namespace {

/// This near, a cell shows if any ray gets to it. Farther off, the best aimed one decides.
constexpr std::int32_t near_ring = 4;

std::int32_t ring_of(Cell cell) {
  const auto square = static_cast<std::uint32_t>(cell.x * cell.x + cell.y * cell.y);
  return square == 0 ? 0 : static_cast<std::int32_t>(integer_sqrt(square - 1)) + 1;
}

template <class Visit>
void follow(Cell aim, const Visit& visit) {
  for (Cell at; at.x <= aim.x && at.y <= aim.y;
       ++((2 * at.x + 1) * aim.y <= (2 * at.y + 1) * aim.x ? at.x : at.y))
    visit(at);
}

std::vector<RayCell> rays_for(std::int32_t radius) {
  // For each cell, the aim of the ray that passes nearest to its middle.
  std::array<std::array<std::optional<Cell>, longest_ray + 1>, longest_ray + 1> shown_by;
  const auto entry = [&](Cell cell) -> std::optional<Cell>& {
    return shown_by[to_size(cell.y)][to_size(cell.x)];
  };
  const auto miss = [](Cell aim, Cell cell) {
    return std::abs(aim.x * cell.y - aim.y * cell.x) * 64 / ring_of(aim);
  };
  std::vector<Cell> aims;
  for (std::int32_t ring = radius; ring > 0; --ring) {
    for (std::int32_t index = 0; index < (ring + 1) * (ring + 1); ++index) {
      const Cell aim{index % (ring + 1), index / (ring + 1)};
      if (entry(aim) || ring_of(aim) != ring) continue;
      aims.push_back(aim);
      follow(aim, [&](Cell at) {
        entry(at) = std::min(entry(at).value_or(aim), aim,
                             [&](Cell a, Cell b) { return miss(a, at) < miss(b, at); });
      });
    }
  }

  // Rays that lie side by side then find their cells in the cache.
  std::ranges::sort(aims, [](Cell a, Cell b) {
    return std::pair(a.y * b.x, a.x + a.y) < std::pair(b.y * a.x, b.x + b.y);
  });
  std::vector<RayCell> rays;
  // Where in `rays` the cells of the last ray are, by their depth.
  std::vector<std::size_t> path;
  for (const Cell aim : aims) {
    bool has_parted = false;
    follow(aim, [&](Cell at) {
      const std::size_t depth = to_size(at.x + at.y);
      if (depth == 0) return;
      if (has_parted || depth > path.size() || rays[path[depth - 1]].across != at.x) {
        path.resize(depth - 1);
        if (!has_parted && depth > 1) rays[path.back()].forks = true;
        path.push_back(rays.size());
        rays.push_back({.across = static_cast<std::int8_t>(at.x),
                        .down = static_cast<std::int8_t>(at.y),
                        .begins = !std::exchange(has_parted, true)});
      }
      if (ring_of(at) <= near_ring || entry(at) == aim)
        rays[path[depth - 1]].ring = static_cast<std::uint8_t>(ring_of(at));
    });
  }
  return rays;
}

}  // namespace

std::span<const RayCell> rays_of(std::int32_t radius) {
  static std::array<std::once_flag, longest_ray + 1> made;
  static std::array<std::vector<RayCell>, longest_ray + 1> rays;
  std::call_once(made[to_size(radius)], [&] { rays[to_size(radius)] = rays_for(radius); });
  return rays[to_size(radius)];
}

}  // namespace phalanx::core
