// How a walker ends its walk when others are where it wants to be.

#include "core/query/formation.hpp"
#include "core/query/on_detour.hpp"
#include "core/systems/movement/precedence.hpp"
#include "core/systems/movement/walker.hpp"

namespace phalanx::core {
namespace {

constexpr std::int32_t settle_frustration = 8;
/// So many checks of its order have found no headway.
constexpr std::uint8_t settle_count = 4;
constexpr std::int32_t shut_out_frustration = 100;
constexpr std::uint8_t shut_out_count = 6;
constexpr Fixed farthest_when_shut_out = 384_fx;
/// The longer it has tried, the farther from its goal a walker is content to stop.
constexpr Fixed settle_distance_per_frustration = 3_fx;
/// Any farther off, it is in a jam on the way and not in the crowd at the goal.
constexpr std::int32_t farthest_settling_bodies = 6;

bool is_making_for_place(const World& world, Slot slot) {
  const Units& units = world.units;
  return world.intents[slot].aim == Aim::travel && units.leg[slot] == Leg::direct &&
         world.intents[slot].goal == units.destination[slot] && units.next_order[slot] == 0;
}

}  // namespace

bool Walker::trade_places(const Neighbour& other) {
  const Slot mate = other.slot;
  if (!are_of_one_party(units_, slot_, mate) || !is_making_for_place(world_, slot_) ||
      (units_.type[mate] != units_.type[slot_] &&
       march_role_of(world_.type_of(mate)) != march_role_of(world_.type_of(slot_))))
    return false;
  const Vec2 place = units_.destination[slot_];
  if (world_.intents[mate].aim == Aim::rest && units_.order[mate] == OrderKind::idle) {
    // Rather than wade through a party that has arrived, send on the one in the way and take its
    // spot.
    const Vec2 spot = stepper_.position() + other.offset;
    if (length_squared(place - spot) >= length_squared(place - stepper_.position())) return false;
    units_.order[mate] = units_.order[slot_];
    units_.destination[slot_] = spot;
  } else {
    // Two whose last steps would cross take each other's places.
    const Vec2 theirs = units_.destination[mate];
    if (!is_making_for_place(world_, mate) || units_.order[mate] != units_.order[slot_] ||
        units_.order[slot_] == OrderKind::patrol || dot(other.offset, place - theirs) <= 0 ||
        !within(stepper_.position(), place, stepper_.radius() * trading_radii))
      return false;
    units_.destination[slot_] = theirs;
  }
  units_.destination[mate] = place;
  units_.leg[mate] = Leg::none;
  units_.wake(mate);
  return true;
}

bool Walker::is_content_beside(const Neighbour& other) const {
  const std::int32_t frustration = units_.frustration[slot_];
  const bool falls_short = units_.has_flag(slot_, OrderFlag::falls_short);
  if (intent_.aim == Aim::chase && !falls_short) return false;
  const bool on_last_leg = units_.leg[slot_] == Leg::direct ||
                           (units_.leg[slot_] == Leg::last && !is_on_detour(world_, slot_));
  const auto is_within = [&](Fixed distance) {
    return on_last_leg && within(stepper_.position(), units_.waypoint[slot_], distance);
  };
  // Going to and fro raises little frustration, but its order sees no headway.
  const bool dithers = units_.held_up_ticks[slot_] >= settle_count;
  if (dithers && is_within(other.contact)) return true;
  const bool has_arrived =
      are_of_one_party(units_, slot_, other.slot) && units_.order[other.slot] == OrderKind::idle;
  // Those who have arrived may fill the lane that leads to its place.
  if (has_arrived &&
      (frustration >= shut_out_frustration || units_.held_up_ticks[slot_] >= shut_out_count) &&
      within(stepper_.position(), intent_.goal, farthest_when_shut_out))
    return true;
  if (is_under_way(world_, other.slot)) {
    return frustration >= settle_frustration &&
           is_within(other.contact *
                     std::min(frustration / settle_frustration, farthest_settling_bodies));
  }
  const bool stands_on_my_place =
      within(stepper_.position() + other.offset, units_.waypoint[slot_], other.contact);
  if (on_last_leg && stands_on_my_place && has_arrived) return true;
  const bool at_dead_end = falls_short && units_.has_flag(other.slot, OrderFlag::falls_short);

  if (at_dead_end && dithers) return true;
  if (frustration < (is_obstacle(other.slot) ? settle_frustration : 4 * settle_frustration)) {
    return false;
  }
  return at_dead_end || is_within(other.contact + settle_distance_per_frustration * frustration);
}

}  // namespace phalanx::core
