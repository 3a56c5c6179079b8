#include "render/feed/land.hpp"

#include <cmath>

namespace phalanx::render {
namespace {

using core::Surface;

constexpr float most_cells_across = 1024;

/// Firm ground fixes a corner's height. On a ramp or a cliff it is left to be smoothed.
std::optional<float> firm_height(const Land& land, int x, int y) {
  std::optional<float> height;
  for (int side = 0; side < 4; ++side) {
    const core::TerrainView cell = land.cell(x - side % 2, y - side / 2);
    if (cell.surface == Surface::ramp || cell.surface == Surface::cliff) continue;
    height = std::max(height.value_or(0), float(cell.level) * Land::level_height);
  }
  return height;
}

}  // namespace

Land::Land(const core::View& view)
    : catalogue(view.catalogue()),
      width(to_float(catalogue.map_size.x)),
      depth(to_float(catalogue.map_size.y)) {
  cell_size *= std::ceil(std::max(width, depth) / cell_size / most_cells_across);
  columns = std::max(1, int(width / cell_size));
  rows = std::max(1, int(depth / cell_size));
  for (int index = 0; index < rows * columns; ++index) {
    const auto [y, x] = std::div(index, columns);
    cells.push_back(view.terrain_at(
        {to_fixed((float(x) + 0.5F) * cell_size), to_fixed((float(y) + 0.5F) * cell_size)}));
  }
  std::vector<std::pair<int, int>> slopes;
  for (int y = 0; y <= rows; ++y) {
    for (int x = 0; x <= columns; ++x) {
      const std::optional<float> height = firm_height(*this, x, y);
      corners.push_back(height.value_or(float(cell(x, y).level) * level_height));
      if (!height) slopes.emplace_back(x, y);
    }
  }
  for (int round = 0; round < 24; ++round) {
    for (const auto& [x, y] : slopes) {
      corners[y * (columns + 1) + x] =
          (corner(std::max(x - 1, 0), y) + corner(std::min(x + 1, columns), y) +
           corner(x, std::max(y - 1, 0)) + corner(x, std::min(y + 1, rows))) /
          4;
    }
  }
  for (std::size_t index = 0; index < catalogue.scenery.size(); ++index) {
    const Vec2 place = catalogue.scenery[index].second;
    scenery_at[{place.x, place.y}] = index;
  }
}

float Land::height_at(float x, float y) const {
  const float across = std::clamp(x / cell_size, 0.0F, float(columns) - 0.01F);
  const float down = std::clamp(y / cell_size, 0.0F, float(rows) - 0.01F);
  const int left = int(across);
  const int top = int(down);
  const auto along = [&](int row) {
    return corner(left, row) + (corner(left + 1, row) - corner(left, row)) * (across - float(left));
  };
  return along(top) + (along(top + 1) - along(top)) * (down - float(top));
}

}  // namespace phalanx::render
