#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "phalanx/core/view.hpp"

namespace phalanx::render {

inline constexpr float full_circle = 6.2831853F;

inline float to_float(Fixed value) { return float(value.raw) / float(Fixed::scale); }
inline Fixed to_fixed(float value) { return Fixed::from_raw(std::int64_t(value * Fixed::scale)); }

/// A number from 0 to 1 that depends on the place alone.
inline float scatter(int x, int y) {
  std::uint32_t bits = std::uint32_t(x) * 0x9E3779B1U ^ std::uint32_t(y) * 0x85EBCA77U;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  return float((bits ^ bits >> 13) & 0xFFFFU) / 65535.0F;
}

/// What never changes in a match: the types, and the shape of the ground.
struct Land {
  static constexpr float level_height = 96;

  explicit Land(const core::View& view);

  [[nodiscard]] core::TerrainView cell(int x, int y) const {
    return cells[std::clamp(y, 0, rows - 1) * columns + std::clamp(x, 0, columns - 1)];
  }
  [[nodiscard]] float corner(int x, int y) const { return corners[y * (columns + 1) + x]; }
  [[nodiscard]] float height_at(float x, float y) const;

  core::Catalogue catalogue;
  float width = 0;
  float depth = 0;
  /// A multiple of the game's cell, which keeps the grid small on a vast map.
  float cell_size = 32;
  int columns = 0;
  int rows = 0;
  std::vector<core::TerrainView> cells;
  std::vector<float> corners;
  /// From a place to its entry in the catalogue's scenery.
  std::map<std::pair<Fixed, Fixed>, std::size_t> scenery_at;
};

}  // namespace phalanx::render
