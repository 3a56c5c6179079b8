#include "core/query/ways.hpp"

#include <algorithm>
#include <cstdint>

#include "core/space/path_search.hpp"

namespace phalanx::core {

namespace {

Vec2 nearest_of_square(const Goal& goal, Vec2 from, Fixed radius) {
  const Fixed half = goal.half_footprint > 0_fx ? goal.half_footprint + radius : 0_fx;
  return {std::clamp(from.x, goal.centre.x - half, goal.centre.x + half),
          std::clamp(from.y, goal.centre.y - half, goal.centre.y + half)};
}

}  // namespace

bool is_at_hand(const Ground& ground, const Goal& goal, Vec2 node, Fixed radius) {
  if (goal.reach == 0_fx) return within(node, goal.centre, cell_size * 3 / 2);
  return goal.contains(node) ||
         ground.clear_line(node, nearest_of_square(goal, node, radius), radius);
}

Goal goal_for(const World& world, Slot slot, Vec2 point, Fixed reach) {
  return {point, 0_fx, reach > 0_fx ? reach + round_radius(world.type_of(slot)) : 0_fx};
}

Goal goal_for(const World& world, Slot slot, Slot other, Fixed reach) {
  const UnitType& mine = world.type_of(slot);
  const UnitType& theirs = world.type_of(other);
  return {world.units.position[other], mine.half_footprint + theirs.half_footprint,
          reach + round_radius(mine) + round_radius(theirs)};
}

bool can_reach(const World& world, Slot slot, const Goal& goal) {
  const UnitType& type = world.type_of(slot);
  const Vec2 position = world.units.position[slot];
  if (goal.contains(position)) return true;
  if (!type.mobile() || type.flying) return type.mobile();
  const Ground& ground = known_ground(world, slot);
  const Clearance& clearance = ground.clearance(type.radius);
  const Region region = clearance.region_at(position);
  if (region == 0) return false;
  if (clearance.region_at(goal.centre) == region) return true;
  const std::optional<Vec2> nearest =
      clearance.nearest_in(region, goal, goal.reach + cell_size * 2);
  return nearest && is_at_hand(ground, goal, *nearest, type.radius);
}

std::optional<Fixed> walking_distance(const World& world, Slot slot, const Goal& goal) {
  if (!can_reach(world, slot, goal)) return std::nullopt;
  const UnitType& type = world.type_of(slot);
  const Vec2 position = world.units.position[slot];
  const Ground& ground = known_ground(world, slot);
  if (type.flying || goal.contains(position) ||
      ground.clear_line(position, nearest_of_square(goal, position, type.radius), type.radius)) {
    const Fixed apart =
        Fixed::from_raw(integer_sqrt(static_cast<std::uint64_t>(goal.distance_squared(position))));
    return std::max(apart - goal.reach, 0_fx);
  }
  return length_of(PathSearch().find(ground, type.radius, position, goal));
}

}  // namespace phalanx::core
