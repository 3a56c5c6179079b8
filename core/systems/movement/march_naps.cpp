#include "core/systems/movement/march_naps.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <utility>
#include "core/query/beat.hpp"
#include "core/query/unit_orders.hpp"
#include "core/systems/movement/precedence.hpp"
#include "core/systems/movement/stepper.hpp"

namespace phalanx::core {

namespace {

/// This near to the end of its walk, in its own radii, it may meet those who have arrived.
constexpr std::int32_t arriving_radii = 8;

constexpr Tick long_march_ticks = 2 * course_check_ticks;
/// A flyer that veers from its flock looks this soon whether it is clear.
constexpr Tick longest_veer_ticks = 3;

bool has_only_to_walk(const World& world, Slot slot) {
  const Units& units = world.units;
  return world.intents[slot].aim == Aim::travel && is_walk(units.order[slot]) &&
         units.target[slot] == EntityId::none && units.order_target[slot] == EntityId::none &&
         units.calm_ticks[slot] == 0 && units.swerve[slot] == 0 && units.yield_ticks[slot] == 0 &&
         units.propulsion_window[slot] != 0 && units.leg[slot] != Leg::pending &&
         units.leg[slot] != Leg::none && units.leg[slot] != Leg::ended &&
         !units.has(slot, nap_hindrances) &&
         !units.has_flag(slot, OrderFlag::scraped | OrderFlag::falls_short);
}

/// How long a marcher can go straight on before it must look at its way again.
Tick ticks_to_think(const World& world, Slot slot, Fixed stride) {
  const Units& units = world.units;
  const Vec2 way = units.waypoint[slot] - units.position[slot];
  const Fixed at_least = std::max(abs(way.x), abs(way.y));
  const Fixed margin =
      world.type_of(slot).radius * (units.leg[slot] == Leg::guided ? 2 : arriving_radii);
  const auto to_waypoint =
      static_cast<Tick>(std::max(at_least - margin, 0_fx).raw / std::max(stride.raw, 1));
  const bool has_far_to_go = to_waypoint >= 2 * long_march_ticks && units.form_up_ticks[slot] <= 0;
  Tick ticks =
      std::min(to_waypoint,
               ticks_to_beat(world, slot, has_far_to_go ? long_march_ticks : course_check_ticks));
  if (units.frustration[slot] > 0 || units.held_up_ticks[slot] > 0)
    ticks = std::min(ticks, ticks_to_beat(world, slot, headway_check_ticks));
  if (units.has_flag(slot, OrderFlag::off_post))
    ticks = std::min(ticks, ticks_to_look(world, slot));
  return ticks;
}

}  // namespace

bool nap_in_jam(const World& world, Units& units, Slot slot) {
  if (units.frustration[slot] < jam_frustration || units.stuck_behind[slot] == EntityId::none ||
      !has_only_to_walk(world, slot))
    return false;
  units.sleep(slot, Nap::queueing, ticks_to_beat(world, slot, headway_check_ticks));
  return true;
}

void nap_on_march(const World& world, Units& units, Slot slot, bool in_narrows) {
  if (units.nap[slot] != Nap::none || (in_narrows && units.frustration[slot] > 0) ||
      nap_in_jam(world, units, slot) || !has_only_to_walk(world, slot))
    return;
  const UnitType& type = world.type_of(slot);
  const Fixed stride = stride_of(type, world.intents[slot]);
  std::int16_t& form_up = units.form_up_ticks[slot];
  Tick ticks = ticks_to_think(world, slot, stride);
  if (form_up != 0) ticks = std::min(ticks, static_cast<Tick>(std::abs(form_up)));
  if (type.flying && world.intents[slot].course != units.course[slot]) {
    units.course[slot] = world.intents[slot].course;
    ticks = std::min(ticks, longest_veer_ticks);
  }
  if (ticks <= 1) return;

  // It counts ahead the ticks for which it hurries or hangs back, as the orders phase would.
  const auto asleep = static_cast<std::int16_t>(ticks - 1);
  if (form_up < 0) {
    form_up = static_cast<std::int16_t>(form_up + asleep);
  } else if (form_up > 0 && is_gaining_on_party(units, slot)) {
    form_up = static_cast<std::int16_t>(form_up - asleep);
  }
  units.stride[slot] = static_cast<std::uint16_t>(stride.raw);
  units.sleep(slot, Nap::marching, ticks);
}

void review_march(const World& world, Units& units, Slot slot, bool in_narrows) {
  if (in_narrows && units.pose[slot] == Pose::stand) {
    units.wake(slot);
  } else if (units.target[slot] != EntityId::none && units.nap_ticks[slot] >= course_check_ticks &&
             units.stuck_behind[slot] == EntityId::none) {
    // A long wait is over, and what it was making for may have moved meanwhile.
    units.sleep(slot, Nap::marching, ticks_to_beat(world, slot, course_check_ticks));
  }
}

}  // namespace phalanx::core
