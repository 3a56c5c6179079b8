// How a walker ends its walk when others are where it wants to be.

#include "core/query/formation.hpp"
#include "core/query/on_detour.hpp"
#include "core/systems/movement/precedence.hpp"
#include "core/systems/movement/walker.hpp"

namespace phalanx::core {
namespace {

constexpr std::int32_t settle_frustration = 8;
/// The longer it has tried, the farther from its goal a walker is content to stop.
constexpr Fixed settle_distance_per_frustration = 3_fx;
/// Any farther off, it is in a jam on the way and not in the crowd at the goal.
constexpr std::int32_t farthest_settling_bodies = 6;

}  // namespace

bool Walker::trade_places(const Neighbour& other) {
  // Rather than wade through a party that has arrived, send on the one in the way and take its
  // spot.
  const Slot mate = other.slot;
  if (intent_.aim != Aim::travel || world_.intents[mate].aim != Aim::rest) return false;
  const Vec2 place = units_.destination[slot_];
  const Vec2 spot = stepper_.position() + other.offset;
  if (!are_of_one_party(units_, slot_, mate) || units_.leg[slot_] != Leg::direct ||
      intent_.goal != place || units_.next_order[slot_] != 0 ||
      units_.order[mate] != OrderKind::idle ||
      (units_.type[mate] != units_.type[slot_] &&
       march_role_of(world_.type_of(mate)) != march_role_of(world_.type_of(slot_))) ||
      length_squared(place - spot) >= length_squared(place - stepper_.position())) {
    return false;
  }
  units_.order[mate] = units_.order[slot_];
  units_.destination[mate] = place;
  units_.leg[mate] = Leg::none;
  units_.wake(mate);
  units_.destination[slot_] = spot;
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
  if (is_under_way(world_, other.slot)) {
    return frustration >= settle_frustration &&
           is_within(other.contact *
                     std::min(frustration / settle_frustration, farthest_settling_bodies));
  }
  const bool stands_on_my_place =
      within(stepper_.position() + other.offset, units_.waypoint[slot_], other.contact);
  if (on_last_leg && stands_on_my_place && are_of_one_party(units_, slot_, other.slot) &&
      units_.order[other.slot] == OrderKind::idle) {
    return true;
  }
  const bool at_dead_end = falls_short && units_.has_flag(other.slot, OrderFlag::falls_short);
  if (frustration < (is_obstacle(other.slot) ? settle_frustration : 4 * settle_frustration)) {
    return false;
  }
  return at_dead_end || is_within(other.contact + settle_distance_per_frustration * frustration);
}

}  // namespace phalanx::core
