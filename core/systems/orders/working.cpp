// The part of running an order that takes a unit to its work.

#include "core/query/sites.hpp"
#include "core/query/unit_orders.hpp"
#include "core/systems/orders/order_runner.hpp"

namespace phalanx::core {
namespace {

/// Less ground than it could cover in this time is no headway.
constexpr std::int32_t headway_ticks = 20;
// Without headway it backs off for a moment in each round, and gives up after the last.
constexpr std::uint8_t round_ticks = 60;
constexpr std::uint8_t back_off_ticks = 15;
constexpr std::uint8_t give_up_ticks = 3 * round_ticks;

}  // namespace

bool OrderRunner::go_to_work(Slot target, Fixed reach) {
  const OrderKind order = units_.order[slot_];
  if (target == 0) {
    if (is_labour(order) && go_and_see(0_fx) && keeps_trying()) return true;
    if (order != OrderKind::harvest && order != OrderKind::return_load) return false;
    intent_.goal = units_.destination[slot_];
  } else if (!close_in_on(target, reach) && type_.mobile()) {
    const bool at_end = units_.leg[slot_] == Leg::ended && units_.route_goal[slot_] == intent_.goal;
    if (!at_end && keeps_trying()) return true;
  }
  units_.held_up_ticks[slot_] = 0;
  intent_.aim = Aim::act;
  return true;
}

bool OrderRunner::go_to_work_at(bool near_enough) {
  intent_.goal = units_.destination[slot_];
  if (near_enough || !travel_to(intent_.goal) || !keeps_trying()) intent_.aim = Aim::act;
  return true;
}

bool OrderRunner::keeps_trying() {
  const Vec2 position = units_.position[slot_];
  std::uint8_t& ticks = units_.held_up_ticks[slot_];
  if (!within(position, units_.anchor[slot_], type_.speed * headway_ticks)) {
    units_.anchor[slot_] = position;
    ticks = 0;
  }
  if (ticks >= give_up_ticks) return false;
  ++ticks;
  const Tick into_round = ticks % round_ticks;
  if (ticks < round_ticks || into_round >= back_off_ticks) return true;
  Random random = Random::keyed(world_.scenario.seed, world_.now() - into_round, slot_,
                                static_cast<std::uint32_t>(Chance::back_off));
  const Vec2 spot =
      units_.anchor[slot_] +
      polar(Angle::from_raw(random.between(0, Angle::full_turn - 1)), type_.speed * back_off_ticks);
  intent_ = {.goal = world_.terrain.clamp(spot), .aim = Aim::travel};
  return true;
}

bool OrderRunner::go_to_build() {
  const TypeId type = units_.order_subject[slot_];
  return type < world_.rules.types.size() &&
         go_to_work_at(
             gap_to_site(world_, slot_, world_.rules.types[type], units_.destination[slot_])
                 .at_most(world_.economy.work_range));
}

}  // namespace phalanx::core
