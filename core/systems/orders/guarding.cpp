// The part of running an order that fights of the unit's own accord.

#include <algorithm>

#include "core/effects/orders.hpp"
#include "core/query/relations.hpp"
#include "core/query/targets.hpp"
#include "core/query/weapons.hpp"
#include "core/systems/orders/order_runner.hpp"

namespace phalanx::core {

void OrderRunner::stand_guard() {
  if (units_.target[slot_] != EntityId::none && type_.mobile()) {
    if (!units_.has_flag(slot_, OrderFlag::off_post)) units_.anchor[slot_] = units_.position[slot_];
    units_.set_flag(slot_, OrderFlag::off_post, true);
    if (!within(units_.position[slot_], units_.anchor[slot_], leash_of(world_, slot_))) {
      units_.set_flag(slot_, OrderFlag::recalled, true);
      drop_target();
    }
  }
  if (!units_.has_flag(slot_, OrderFlag::recalled) && fight_on_the_way()) return;
  if (!type_.mobile()) return;
  if (units_.has_flag(slot_, OrderFlag::off_post)) {
    if (travel_to(units_.anchor[slot_])) return;
    units_.set_flag(slot_, OrderFlag::off_post | OrderFlag::recalled, false);
  }
  intent_.aim = Aim::rest;
  turn_to_front();
}

void OrderRunner::turn_to_front() {
  const std::uint16_t front = units_.order_facing[slot_];
  // Others read the facing of a unit that walks. One that is asked to make way must be free to
  // turn.
  if (front == 0 || units_.pose[slot_] != Pose::stand || units_.yield_ticks[slot_] != 0) return;
  units_.facing[slot_] = turn_toward(units_.facing[slot_], Angle{front}, type_.turn_rate);
}

bool OrderRunner::fight_on_the_way() {
  if (type_.weapons.empty()) return false;
  if (units_.calm_ticks[slot_] > 0) --units_.calm_ticks[slot_];
  if (units_.target[slot_] != EntityId::none) return keep_fighting();
  if (is_swinging()) return true;
  if (!is_due_to_look()) return false;
  intent_.looks = picks_fights(world_, slot_) && !lies_in_wait(world_, slot_);
  if (units_.has_flag(slot_, OrderFlag::off_post)) draw_post_along();
  return false;
}

bool OrderRunner::keep_fighting() {
  const Slot victim = visible(units_.target[slot_]);
  if (victim == 0 || is_passive(world_, units_.owner[slot_], units_.owner[victim]) ||
      !engage(victim, false)) {
    if (intent_.failure == Refusal::too_close) calm_down(40);
    // It looks for the next enemy at once, rather than first taking a step back on its way.
    drop_target();
    intent_ = {.looks = picks_fights(world_, slot_) && !lies_in_wait(world_, slot_)};
    return true;
  }
  if (!intent_.moves()) {
    // It chooses again before each swing, and now and then while it holds its shot.
    intent_.looks = world_.now() == units_.cooldown_until[slot_] ||
                    (units_.has_flag(slot_, OrderFlag::sparing) && is_due_to_look_closely());
    intent_.looks = intent_.looks && units_.swing[slot_] != Swing::wind_up;
    return true;
  }
  if (!is_due_to_look()) return true;
  intent_.looks = !is_past_leash();
  if (intent_.looks) return true;
  calm_down(static_cast<Tick>(leash_of(world_, slot_).raw / type_.speed.raw * 2 / 3));
  drop_target();
  intent_ = {};
  return false;
}

bool OrderRunner::is_due_to_look() const { return beat() % world_.tuning.acquisition_ticks == 0; }

bool OrderRunner::is_due_to_look_closely() const {
  return beat() % (2 * world_.tuning.acquisition_ticks) == 0 &&
         world_.now() >= units_.cooldown_until[slot_];
}

bool OrderRunner::is_past_leash() const {
  return units_.order[slot_] != OrderKind::idle &&
         units_.target[slot_] != units_.order_target[slot_] &&
         !within(units_.position[slot_], tether_of(world_, slot_), leash_of(world_, slot_));
}

void OrderRunner::calm_down(Tick ticks) {
  units_.calm_ticks[slot_] = static_cast<std::uint8_t>(std::clamp<Tick>(ticks, 20, UINT8_MAX));
}

void OrderRunner::draw_post_along() {
  if (units_.order[slot_] == OrderKind::idle) return;
  // The way on may lead far from the straight line, so the post follows, though too slowly for one
  // lure after another to draw the unit off.
  const Vec2 position = units_.position[slot_];
  const Fixed step =
      type_.speed * static_cast<std::int32_t>(std::min(world_.tuning.acquisition_ticks, 100U)) / 2;
  if (within(position, tether_of(world_, slot_), step + cell_size)) {
    units_.set_flag(slot_, OrderFlag::off_post, false);
    return;
  }
  const Vec2 post = world_.terrain.clamp(point_of(units_.post[slot_]));
  units_.post[slot_] = rough(world_.terrain.clamp(post + with_length(position - post, step)));
}

bool OrderRunner::break_through() {
  if (units_.order_target[slot_] == EntityId::none) return false;
  const Slot barrier = units_.find(units_.order_target[slot_]);
  const Weapon* weapon = weapon_against(type_, world_.type_of(barrier), false);
  if (barrier == 0 || !weapon || units_.stance[slot_] == Stance::hold_fire ||
      is_passive(world_, units_.owner[slot_], units_.owner[barrier])) {
    units_.order_target[slot_] = EntityId::none;
    units_.leg[slot_] = Leg::none;
    return false;
  }
  // It is a target like any other, so that a defender takes its place.
  if (visible(units_.id[barrier]) != 0 && units_.calm_ticks[slot_] == 0) {
    pick_target(units_, slot_, barrier);
  }
  close_in_on(barrier, 0_fx);
  return !is_at_dead_end() || fail(Refusal::unreachable);
}

}  // namespace phalanx::core
