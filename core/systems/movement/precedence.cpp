#include "core/systems/movement/precedence.hpp"

#include "core/query/relations.hpp"

#include <algorithm>
#include <cstdlib>
#include "core/query/formation.hpp"
#include "core/query/reach.hpp"
#include "core/query/unit_orders.hpp"
#include "core/query/weapons.hpp"
namespace phalanx::core {
namespace {

/// Quarters of the compass, whose seams lie off the axes and the diagonals.
std::uint32_t quarter_of(Angle heading) {
  return (heading + Angle::full_turn / 16).raw / std::uint32_t{Angle::quarter_turn};
}

/// The same for all who travel together, so that one stream of walkers gives way as a whole.
std::uint32_t account_of_journey(const World& world, Slot slot) {
  const std::uint32_t party = world.units.party[slot];
  if (party != 0) return 4 + party;
  if (const Slot target = slot_of(world.units.order_target[slot])) return 4 + target;
  return quarter_of(direction_of(world.intents[slot].goal - world.units.position[slot]));
}

/// A builder in a lane would close it for a minute. Those with the same work do not take turns at
/// it.
bool works_in_the_way(const World& world, Slot slot, Slot walker) {
  const Units& units = world.units;
  return world.intents[slot].aim == Aim::act && is_labour(units.order[slot]) &&
         units.order_target[slot] != units.order_target[walker];
}

/// One that has been moved off its work would otherwise step straight back into the way.
bool returns_to_work(const World& world, Slot slot, Slot walker) {
  constexpr std::int32_t nearby_radii = 8;
  const Units& units = world.units;
  return is_labour(units.order[slot]) && is_walk(units.order[walker]) &&
         units.leg[slot] == Leg::direct &&
         within(units.position[slot], units.waypoint[slot],
                world.type_of(slot).radius * nearby_radii);
}

/// Between two shots, one that stands near the limit of its range steps up for a rank behind it.
bool has_room_to_step_up(const World& world, Slot slot, Slot walker) {
  constexpr Tick ticks_to_take_aim = 3;
  constexpr std::int32_t deepest_radii = 6;
  const Units& units = world.units;
  const Aim aim = world.intents[slot].aim;
  const Intent& behind = world.intents[walker];
  if (behind.reach <= longest_melee_range || (aim != Aim::strike && aim != Aim::face) ||
      units.swing[slot] == Swing::wind_up ||
      world.now() + ticks_to_take_aim >= units.cooldown_until[slot] ||
      !is_closing_in(world, walker) || is_rooted(world, slot) ||
      units.has(slot, Status::hampered)) {
    return false;
  }
  const UnitType& type = world.type_of(slot);
  const Weapon& weapon = type.weapons[units.weapon[slot]];
  // The quarry may be moving in another thread, so its position comes from the intent.
  const UnitType& quarry = world.type_of(behind.quarry);
  const Gap distance = gap_between(behind.goal - units.position[slot], quarry.half_footprint,
                                   round_radius(quarry) + type.radius);
  return weapon.range > longest_melee_range &&
         distance.at_most(std::min(weapon.range, behind.reach)) &&
         !distance.at_most(std::max({weapon.range - type.radius * deepest_radii, weapon.range / 2,
                                     weapon.min_range + max_stride}));
}

/// Whether both their courses and their goals lie within an eighth of a turn.
bool go_same_way(const World& world, Slot one, Slot other) {
  const Vec2 mine = world.intents[one].goal - world.units.position[one];
  const Vec2 theirs = world.intents[other].goal - world.units.position[other];
  return separation(world.intents[one].course, world.intents[other].course) < same_way_steps &&
         std::abs(cross(mine, theirs)) < dot(mine, theirs);
}

/// Members of a party can meet so in a corridor, once some have turned back to seek another way.
bool meet_head_on(const World& world, Slot one, Slot other) {
  constexpr std::uint8_t deadlocked_frustration = 20;
  constexpr std::uint8_t deadlocked_count = 3;
  const auto is_deadlocked = [&](Slot slot) {
    return world.units.frustration[slot] >= deadlocked_frustration ||
           world.units.held_up_ticks[slot] >= deadlocked_count;
  };
  const auto must_pass = [&](Slot walker, Slot passed) {
    const Vec2 there = world.units.position[passed];
    return dot(world.units.waypoint[walker] - there, there - world.units.position[walker]) > 0;
  };
  // Two that make for a gap between them are an arch, which is undone in other ways.
  return is_deadlocked(one) && is_deadlocked(other) &&
         (must_pass(one, other) || must_pass(other, one)) &&
         separation(world.intents[one].course, world.intents[other].course) >
             Angle::half_turn - same_way_steps;
}

/// Higher for one that is not going away from its goal, and otherwise alike for all of one heading.
std::pair<bool, std::uint32_t> claim_to_way(const World& world, Slot slot) {
  const Intent& intent = world.intents[slot];
  return {dot(rough_step(intent.course, 16_fx), intent.goal - world.units.position[slot]) > 0,
          quarter_of(intent.course)};
}

/// Members of a party are equals. But where two keep each other from their places, the one of the
/// front rank goes first, and one that is only going back to its place goes last.
Rank rank_in_party(const World& world, Slot slot, Slot walker) {
  constexpr std::int32_t placing_radii = 4;
  constexpr std::uint8_t crossed_frustration = 3;
  const Units& units = world.units;
  const bool has_arrived = units.order[slot] == OrderKind::idle;
  if (has_arrived != (units.order[walker] == OrderKind::idle))
    return has_arrived ? Rank::lower : Rank::unmovable;
  if (meet_head_on(world, slot, walker))
    return claim_to_way(world, slot) < claim_to_way(world, walker) ? Rank::lower : Rank::unmovable;
  const auto is_kept_from_place = [&](Slot member) {
    return within(units.position[member], units.destination[member],
                  world.type_of(member).radius * placing_radii) &&
           units.frustration[member] >= crossed_frustration;
  };
  if (units.type[slot] == units.type[walker] || !is_kept_from_place(slot) ||
      !is_kept_from_place(walker))
    return Rank::equal;
  const MarchRole role = march_role_of(world.type_of(slot));
  const MarchRole walkers_role = march_role_of(world.type_of(walker));
  if (role == walkers_role) return Rank::equal;
  return role > walkers_role ? Rank::lower : Rank::unmovable;
}

}  // namespace

bool is_jammed_with(const World& world, Slot slot, Slot other) {
  return world.units.frustration[slot] >= jam_frustration &&
         world.units.frustration[other] >= jam_frustration && is_under_way(world, other);
}

Rank rank_toward(const World& world, Slot slot, Slot walker) {
  const bool idle = world.intents[slot].aim == Aim::rest || works_in_the_way(world, slot, walker) ||
                    has_room_to_step_up(world, slot, walker);
  if (!idle && !is_under_way(world, slot)) return Rank::unmovable;
  const Owner owner = world.units.owner[slot];
  const Owner walkers_owner = world.units.owner[walker];
  const bool friendly = owner == walkers_owner || (is_passive(world, owner, walkers_owner) &&
                                                   is_passive(world, walkers_owner, owner));
  if (!friendly || world.units.propulsion_window[slot] == 0) return Rank::unmovable;
  if (idle) return Rank::lower;
  if (is_closing_in(world, slot) || is_closing_in(world, walker)) return Rank::equal;
  if (are_of_one_party(world.units, slot, walker)) return rank_in_party(world, slot, walker);
  if (returns_to_work(world, slot, walker)) return Rank::lower;
  if (returns_to_work(world, walker, slot)) return Rank::unmovable;
  // Those who go the same way queue, since to stand aside would gain nobody anything.
  if (go_same_way(world, slot, walker)) return Rank::equal;
  const std::uint32_t account = account_of_journey(world, slot);
  const std::uint32_t walkers_account = account_of_journey(world, walker);
  if (account == walkers_account) return Rank::equal;
  return account < walkers_account ? Rank::lower : Rank::unmovable;
}

bool goes_before(const World& world, const Neighbour& other, Slot walker) {
  const Units& units = world.units;
  const Angle mine = world.intents[walker].course;
  const Angle theirs = world.intents[other.slot].course;
  const Vec2 onward = rough_step(mine + (theirs - mine) / 2, 16_fx);
  if (separation(theirs, mine) < same_way_steps) return dot(onward, other.offset) > 0;
  const auto way_left = [&](Slot slot) {
    return std::pair(length_squared(units.waypoint[slot] - units.position[slot]), slot);
  };
  // Where ways merge, the one at the corner goes first. Failing that, the one that can see farther
  // is lined up with the opening.
  const bool one_is_at_corner =
      std::min(way_left(other.slot), way_left(walker)).first < squared(other.contact / 4);
  const std::int64_t lead = dot(onward, units.waypoint[other.slot] - units.waypoint[walker]);
  if (!one_is_at_corner && (lead > squared(16_fx) || lead < -squared(16_fx))) return lead > 0;
  return way_left(other.slot) < way_left(walker);
}

}  // namespace phalanx::core
