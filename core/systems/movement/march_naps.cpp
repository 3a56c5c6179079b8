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

bool has_only_to_walk(const World& world, Slot slot) {
  const Units& units = world.units;
  return world.intents[slot].aim == Aim::travel && is_walk(units.order[slot]) &&
         units.target[slot] == EntityId::none && units.order_target[slot] == EntityId::none &&
         units.calm_ticks[slot] == 0 && units.swerve[slot] == 0 && units.yield_ticks[slot] == 0 &&
         units.propulsion_window[slot] != 0 && units.leg[slot] != Leg::pending &&
         units.leg[slot] != Leg::none && units.leg[slot] != Leg::ended &&
         !units.has(slot, nap_hindrances) &&
         !units.has_flag(slot, OrderFlag::scraped | OrderFlag::falls_short) &&
         !world.type_of(slot).flying;
}

}  // namespace

bool nap_in_jam(const World& world, Units& units, Slot slot) {
  if (units.frustration[slot] < jam_frustration || units.stuck_behind[slot] == EntityId::none ||
      !has_only_to_walk(world, slot) || may_be_in_arch(world, slot))
    return false;
  units.sleep(slot, Nap::queueing, ticks_to_beat(world, slot, headway_check_ticks));
  return true;
}

void nap_on_march(const World& world, Units& units, Slot slot) {
  if (units.nap[slot] != Nap::none || nap_in_jam(world, units, slot) ||
      !has_only_to_walk(world, slot))
    return;
  const UnitType& type = world.type_of(slot);
  const Fixed stride = stride_of(type, world.intents[slot]);
  if (units.frustration[slot] > 0 && may_be_in_arch(world, slot)) return;
  Tick ticks = ticks_to_beat(world, slot, course_check_ticks);
  if (units.order[slot] != OrderKind::move) ticks = std::min(ticks, ticks_to_look(world, slot));
  std::int16_t& form_up = units.form_up_ticks[slot];
  const Fixed margin = type.radius * (units.leg[slot] == Leg::guided ? 2 : arriving_radii);
  if (ticks == 1 || (form_up != 0 && std::cmp_less(std::abs(form_up), ticks)) ||
      within(units.position[slot], units.waypoint[slot],
             margin + stride * static_cast<std::int32_t>(ticks)))
    return;

  // It counts ahead the ticks for which it hurries or hangs back, as the orders phase would.
  const auto asleep = static_cast<std::int16_t>(ticks - 1);
  if (form_up < 0) {
    form_up = static_cast<std::int16_t>(form_up + asleep);
  } else if (form_up > 0 && units.frustration[slot] == 0 &&
             units.facing[slot] == units.course[slot]) {
    form_up = static_cast<std::int16_t>(form_up - asleep);
  }
  units.stride[slot] = static_cast<std::uint16_t>(stride.raw);
  units.sleep(slot, Nap::marching, ticks);
}

void review_march(const World& world, Units& units, Slot slot) {
  if (units.pose[slot] == Pose::stand && may_be_in_arch(world, slot)) {
    units.wake(slot);
  } else if (units.nap_ticks[slot] >= course_check_ticks &&
             units.stuck_behind[slot] == EntityId::none) {
    // A long wait is over, and what it was making for may have moved meanwhile.
    units.sleep(slot, Nap::marching, ticks_to_beat(world, slot, course_check_ticks));
  }
}

}  // namespace phalanx::core
