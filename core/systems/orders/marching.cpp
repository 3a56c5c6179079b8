// The part of running an order that walks, and knows when walking is no use.

#include <algorithm>
#include <utility>

#include "core/query/on_detour.hpp"
#include "core/query/sight.hpp"
#include "core/query/targets.hpp"
#include "core/query/unit_orders.hpp"
#include "core/query/ways.hpp"
#include "core/systems/orders/order_runner.hpp"

namespace phalanx::core {
namespace {

/// Going round others takes a unit to and fro, so only this much ground counts as headway.
constexpr Fixed headway_distance = 640_fx;
constexpr std::uint8_t dithering_frustration = 12;
constexpr std::uint8_t jammed_frustration = 200;
/// What a check adds to the count of one that is working round bodies that will not move. A jam of
/// walkers is likelier to clear, and adds less.
constexpr std::uint8_t barred_weight = 3;

}  // namespace

bool OrderRunner::travel_to(Vec2 goal) {
  if (!type_.mobile() || (units_.leg[slot_] == Leg::ended && units_.route_goal[slot_] == goal)) {
    return false;
  }
  intent_.aim = Aim::travel;
  intent_.goal = goal;
  return true;
}

bool OrderRunner::march() {
  const Vec2 goal = units_.destination[slot_];
  if (!travel_to(goal)) {
    // Its place may turn out to lie under a building, with the rest of its party all round it.
    const bool is_beside =
        within(units_.position[slot_], goal, beside_distance) ||
        (units_.party[slot_] != 0 && within(units_.waypoint[slot_], goal, beside_distance));
    const bool astray = units_.has_flag(slot_, OrderFlag::falls_short) &&
                        (!is_beside || known_ground(world_, slot_).fits(goal, type_.radius));
    // A carrier that was called to a passenger has done its part at the shore.
    const bool was_called =
        units_.order[slot_] == OrderKind::move && units_.order_target[slot_] != EntityId::none;
    return astray && !was_called && fail(Refusal::unreachable);
  }
  const std::uint16_t pace = units_.order_subject[slot_];
  if (pace == 0) return true;
  std::int16_t& form_up = units_.form_up_ticks[slot_];
  if (form_up > 0) {
    if (is_gaining_on_party(units_, slot_)) --form_up;
  } else if (form_up < 0) {
    ++form_up;
    intent_.pace = static_cast<std::uint16_t>((pace + 1) / 2);
  } else {
    intent_.pace = pace;
  }
  return true;
}

bool OrderRunner::patrol() {
  if (march()) return true;
  if (intent_.failure != Refusal::none || units_.next_order[slot_] != 0) return false;
  std::swap(units_.destination[slot_], units_.anchor[slot_]);
  units_.leg[slot_] = Leg::none;
  units_.party[slot_] = 0;
  units_.bypasses[slot_] = 0;
  units_.set_flag(slot_, OrderFlag::off_post, false);
  return type_.mobile();
}

bool OrderRunner::follow() {
  const Slot leader = visible(units_.leader[slot_]);
  if (leader == 0 || !type_.mobile()) return false;
  const bool building = world_.type_of(leader).kind == UnitKind::building;
  if (!close_in_on(leader, building ? world_.tuning.follow_building_distance
                                    : world_.tuning.follow_distance)) {
    return !is_at_dead_end() || fail(Refusal::unreachable);
  }
  intent_.aim = Aim::rest;
  return units_.next_order[slot_] == 0;
}

bool OrderRunner::go_and_see(Fixed reach) {
  const Vec2 place = units_.destination[slot_];
  return !sees_point(world_, eyes_of(world_, units_.owner[slot_]), place) &&
         !within(units_.position[slot_], place, reach + beside_distance) && travel_to(place);
}

[[gnu::noinline]] bool OrderRunner::is_stuck() {
  const Vec2 position = units_.position[slot_];
  std::uint8_t& count = units_.held_up_ticks[slot_];
  // Those at the back of a crowd that has found no way round a plug are barred by it too.
  const bool is_shut_out = units_.bypasses[slot_] > (is_on_detour(world_, slot_) ? 1 : 0);
  // Nobody hinders one whose routes keep leading it back to where it lost the last.
  const bool circles = intent_.aim == Aim::travel && units_.frustration[slot_] == 0 &&
                       units_.route[slot_] != 0 && units_.route_age[slot_] < course_check_ticks;
  const bool barred =
      circles || units_.swerve[slot_] != 0 || (is_shut_out && units_.frustration[slot_] > 0);
  const bool hindered = barred || units_.frustration[slot_] > 0;
  // A jam that is neither hopeless nor a mere going to and fro is likely to clear by itself.
  const bool will_not_clear = units_.frustration[slot_] >= jammed_frustration ||
                              units_.frustration[slot_] < dithering_frustration;
  if (count == 0 && !hindered) return false;

  // One that waits its turn at an enemy whom others are hitting is in the right place.
  const Slot victim = units_.find(units_.target[slot_]);
  const bool waits_its_turn =
      victim != 0 && units_.alarmed_in[victim] != 0 &&
      (alarm_period(world_.now()) + 255 - units_.alarmed_in[victim]) % 255 <= 3;
  if (count == 0 || waits_its_turn || !intent_.moves() ||
      !within(position, point_of(units_.milestone[slot_]), headway_distance)) {
    units_.milestone[slot_] = rough(position);
    count = intent_.moves() && !waits_its_turn && hindered ? 1 : 0;
    return false;
  }
  const bool in_line = units_.stuck_behind[slot_] != EntityId::none;
  if (barred) {
    count = static_cast<std::uint8_t>(std::min(count + barred_weight, 255));
  } else if (!hindered) {
    --count;
  } else if (count < 255 &&
             ((will_not_clear && !in_line) || beat() / headway_check_ticks % 4 == 0)) {
    ++count;
  }
  const Tick limit = world_.tuning.give_up_ticks * barred_weight / headway_check_ticks;
  return limit != 0 && count > std::min<Tick>(limit, 254);
}

bool OrderRunner::give_up() {
  const OrderKind order = units_.order[slot_];
  if (order != OrderKind::attack && units_.target[slot_] != EntityId::none) {
    // It tries its own way for a while, and gives that up too if it is no better.
    drop_target();
    calm_down(4 * headway_check_ticks);
    units_.held_up_ticks[slot_] = static_cast<std::uint8_t>(units_.held_up_ticks[slot_] * 3 / 4);
  } else if (order == OrderKind::idle) {
    units_.set_flag(slot_, OrderFlag::off_post | OrderFlag::recalled, false);
  } else {
    // It has not arrived, so none of its party may take its place for the goal.
    units_.party[slot_] = 0;
    return fail(Refusal::way_blocked);
  }
  intent_ = {};
  return true;
}

}  // namespace phalanx::core
