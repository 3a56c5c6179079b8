#pragma once

#include "core/world/world.hpp"

namespace phalanx::core {

/// The first unit of one of `owners` for which `holds` is true, or zero. It tries those whose
/// centres are within `reach` of `centre`, and needs the grid.
template <class Test>
Slot find_near(const World& world, Vec2 centre, Fixed reach, OwnerSet owners, const Test& holds) {
  const SpatialGrid& grid = world.grid;
  const CellBox squares = grid.squares_near(centre, reach);
  for (std::int32_t row = squares.top; row <= squares.bottom; ++row) {
    const OwnerSet* present = grid.owners_in_squares(row);
    for (std::int32_t column = squares.left; column <= squares.right; ++column) {
      if ((present[column] & owners) == 0) continue;
      const auto [first, end] = grid.stretch(row, column, column);
      for (Body body = first; body < end; ++body) {
        if (includes(owners, grid.owner[body]) && within(grid.position(body), centre, reach) &&
            holds(grid.slot[body]))
          return grid.slot[body];
      }
    }
  }
  return 0;
}

}  // namespace phalanx::core
