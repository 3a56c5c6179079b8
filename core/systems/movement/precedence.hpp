#pragma once

// Who gives way to whom.

#include "core/systems/movement/neighbours.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

/// This near to a corner, in their own radii, walkers set the pace of a jam, and think in each
/// tick.
inline constexpr std::int32_t head_of_line_radii = 16;

inline constexpr std::uint32_t neighbours_in_a_press = 3;

/// Courses nearer than this count as one queue.
inline constexpr std::int32_t same_way_steps = Angle::full_turn / 8;

/// Arches form between walls, and only those who think in each tick undo them.
inline bool is_by_wall(const Ground& ground, Vec2 position, Fixed radius) {
  return !ground.fits(position, radius + cell_size * 5 / 2);
}

/// Whether it makes for a gate so wide that no arch can span it.
inline bool has_wide_way(const World& world, Slot slot, Fixed radius) {
  const std::uint32_t gate = world.units.gate[slot];
  return world.units.leg[slot] == Leg::guided &&
         !within(world.gates.left[gate], world.gates.right[gate], radius * 10);
}

inline bool may_be_in_arch(const World& world, Slot slot) {
  const UnitType& type = world.type_of(slot);
  return !has_wide_way(world, slot, type.radius) &&
         is_by_wall(world.ground_of(type), world.units.position[slot], type.radius);
}

/// Those who strike from farther off fight in ranks, and not in a ring.
inline constexpr Fixed longest_melee_range = 200_fx;

/// Whether a unit is trying to get somewhere in this tick.
inline bool is_under_way(const World& world, Slot slot) {
  return world.intents[slot].moves() && world.units.leg[slot] != Leg::ended;
}

inline bool are_of_one_party(const Units& units, Slot one, Slot other) {
  return units.party[one] != 0 && units.party[one] == units.party[other];
}

/// Whether a unit that is under way has its enemy in plain view. Such units wait for each other, or
/// work round each other, but never give way.
inline bool is_closing_in(const World& world, Slot slot) {
  return world.units.target[slot] != EntityId::none && world.units.leg[slot] == Leg::direct;
}

inline constexpr std::uint8_t jam_frustration = 40;

/// Whether two walkers have both long been stuck.
bool is_jammed_with(const World& world, Slot slot, Slot other);

enum class Rank : std::uint8_t { unmovable, equal, lower };

/// How `slot` stands toward a walker. Idle and working friends are lower, and so are friends who
/// cross its way on a journey of less account. Enemies, and units that hold or fight, are never
/// moved.
Rank rank_toward(const World& world, Slot slot, Slot walker);

/// Of two that are under way, whether `other` is the nearer to getting through.
bool goes_before(const World& world, const Neighbour& other, Slot walker);

}  // namespace phalanx::core
