#pragma once

#include <cstdint>
#include <vector>

#include "core/query/casts.hpp"
#include "core/query/reach.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

struct Found {
  EntityId id;
  /// What the falloff leaves.
  std::int32_t percent = 100;
};

/// Those that a search touches, in the order in which it does. It needs the grid.
std::vector<Found> search(const World& world, const Effect& effect, const Casting& casting);

/// Those toward whom `viewer` has one of the relations, which are a bit each.
OwnerSet owners_related(const World& world, Owner viewer, unsigned relations);

/// Calls `visit(slot)` for each that the filter lets through and whose edge is within `radius`.
template <class Visit>
void for_each_touchable(const World& world, const Casting& casting, const Filter& filter,
                        Fixed radius, const Visit& visit) {
  const SpatialGrid& grid = world.grid;
  const OwnerSet owners = owners_related(world, casting.owner, filter.relations);
  const Fixed reach = grid.reach_for(casting.point, radius, owners);
  grid.for_each_near(casting.point, reach, [&](Body body) {
    if (!includes(owners, grid.owner[body]) || !within(grid.position(body), casting.point, reach))
      return;
    const Slot slot = grid.slot[body];
    if (gap_to_point(world, slot, casting.point).at_most(radius) &&
        can_touch(world, casting.owner, casting.source, filter, slot))
      visit(slot);
  });
}

}  // namespace phalanx::core
