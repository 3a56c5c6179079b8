#pragma once

// Where a unit can get to, as far as its owner knows. Any thread may ask.

#include <optional>

#include "core/query/reach.hpp"
#include "core/space/nodes.hpp"

namespace phalanx::core {

/// The ground on which a unit plans: that of its class, as its owner knows it.
inline const Ground& known_ground(const World& world, Slot slot) {
  return world.grounds.known(world.type_of(slot).movement, world.units.owner[slot]);
}

/// Where the unit's centre can be for its edge to be within `reach` of a point, or of another's.
/// With no reach, the point itself.
Goal goal_for(const World& world, Slot slot, Vec2 point, Fixed reach);
Goal goal_for(const World& world, Slot slot, Slot other, Fixed reach);

/// Whether a way that ends at `node` has served. Nodes lie a cell apart, so a small goal may hold
/// none, and yet be a step from one.
bool is_at_hand(const Ground& ground, const Goal& goal, Vec2 node, Fixed radius);

/// Whether a way to the goal exists. It takes no search, and bodies do not count as obstacles.
bool can_reach(const World& world, Slot slot, const Goal& goal);

inline bool can_reach(const World& world, Slot slot, Vec2 point, Fixed reach = {}) {
  return can_reach(world, slot, goal_for(world, slot, point, reach));
}

inline bool can_reach(const World& world, Slot slot, Slot other, Fixed reach) {
  return can_reach(world, slot, goal_for(world, slot, other, reach));
}

/// None if there is no way. Unless the goal is in plain view this takes a search.
std::optional<Fixed> walking_distance(const World& world, Slot slot, const Goal& goal);

}  // namespace phalanx::core
