#pragma once

// Who gives way to whom.

#include "core/systems/movement/neighbours.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

/// This near to a corner, in their own radii, walkers set the pace of a jam, and think in each
/// tick.
inline constexpr std::int32_t head_of_line_radii = 16;

/// This near to its place, in its own radii, a walker is in the crowd that is forming up.
inline constexpr std::int32_t trading_radii = 32;

inline constexpr std::uint32_t neighbours_in_a_press = 3;
inline constexpr std::uint8_t jam_frustration = 40;

/// Courses nearer than this count as one queue.
inline constexpr std::int32_t same_way_steps = Angle::full_turn / 8;

/// Whoever is not by a wall has open ground for any step.
inline bool is_by_wall(const Ground& ground, Vec2 position, Fixed radius) {
  return ground.blocked().any_round(cell_at(position),
                                    ((radius + max_stride).raw - 1) / cell_size.raw + 1);
}

/// Whether it makes for a gate so wide that no arch can span it. One that has long been stuck must
/// have come through such a gate too, since a gap may lie between the two.
inline bool has_wide_way(const World& world, Slot slot, Fixed radius) {
  const auto is_wide = [&](std::uint32_t gate) {
    return !within(world.gates.left[gate], world.gates.right[gate], radius * 10);
  };

  const std::uint32_t gate = world.units.gate[slot];
  return world.units.leg[slot] == Leg::guided && is_wide(gate) &&
         (world.units.frustration[slot] < jam_frustration || is_wide(std::max(gate, 1U) - 1));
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
