// The part of running an order that goes after a target.

#include <algorithm>

#include "core/effects/orders.hpp"
#include "core/query/reach.hpp"
#include "core/query/relations.hpp"
#include "core/query/sight.hpp"
#include "core/query/stats.hpp"
#include "core/query/weapons.hpp"
#include "core/systems/orders/order_runner.hpp"

namespace phalanx::core {
namespace {

/// One that backs off and has been held up for this long tries another direction.
constexpr std::uint8_t backing_patience = 16;

}  // namespace

bool OrderRunner::attack() {
  const bool remembered = units_.order_subject[slot_] == fixed_target;
  if (units_.target[slot_] != units_.order_target[slot_]) {
    // It is breaking through to its target, for as long as it thinks that one is there.
    const bool has_cause = units_.find(units_.order_target[slot_]) != 0 ||
                           (remembered && !sees_point(world_, eyes_of(world_, units_.owner[slot_]),
                                                      units_.destination[slot_]));
    if (const Slot barrier = units_.find(units_.target[slot_]);
        barrier != 0 && has_cause && engage(barrier, true)) {
      return !is_at_dead_end() || fail(Refusal::unreachable);
    }
    drop_target();
    units_.target[slot_] = units_.order_target[slot_];
    intent_ = {};
  }
  const Slot victim = units_.find(units_.target[slot_]);
  if (victim == 0)
    return remembered && go_and_see(type_.weapons.empty() ? 0_fx : type_.weapons[0].range);
  if (remembered ? !units_.in_world(victim) : !can_see(world_, units_.owner[slot_], victim)) {
    drop_target();
    units_.order[slot_] = OrderKind::attack_move;
    units_.order_target[slot_] = EntityId::none;
    units_.order_subject[slot_] = 0;
    return travel_to(units_.destination[slot_]);
  }
  if (!engage(victim, true)) return false;
  units_.destination[slot_] = units_.position[victim];
  return !is_at_dead_end() || fail(Refusal::unreachable);
}

bool OrderRunner::is_at_dead_end() const {
  return intent_.aim == Aim::chase && units_.leg[slot_] == Leg::ended &&
         units_.has_flag(slot_, OrderFlag::falls_short) &&
         within(units_.route_goal[slot_], intent_.goal, cell_size * 2);
}

bool OrderRunner::attack_ground() {
  const Weapon* weapon = artillery_of(type_);
  if (!weapon) return fail(Refusal::cannot_attack);
  take_weapon(*weapon);
  intent_.goal = units_.destination[slot_];
  const Gap distance = gap_to_point(world_, slot_, intent_.goal);
  if (is_swinging() || in_range(*weapon, distance)) {
    intent_.aim = Aim::strike;
    return true;
  }
  if (!distance.less_than(weapon->min_range)) {
    intent_.reach = weapon->range;
    return travel_to(intent_.goal) || fail(Refusal::unreachable);
  }
  return type_.mobile() ? back_off({intent_.goal}, *weapon) : fail(Refusal::too_close);
}

bool OrderRunner::engage(Slot victim, bool ordered) {
  const Weapon* weapon = weapon_against(type_, world_.type_of(victim), ordered);
  if (!weapon) return fail(Refusal::cannot_attack);
  take_weapon(*weapon);
  intent_.goal = units_.position[victim];
  intent_.quarry = victim;
  intent_.reach = weapon->range;
  intent_.aim = Aim::face;
  if (is_swinging()) return true;

  const Gap distance = gap(world_, slot_, victim);
  const bool rooted = is_rooted(world_, slot_) || (!ordered && units_.calm_ticks[slot_] > 0);
  if (distance.less_than(weapon->min_range)) {
    return rooted ? fail(Refusal::too_close) : back_off(mark_of(world_, victim), *weapon);
  }
  if (rooted ? distance.at_most(weapon->range) : is_close_enough(victim, *weapon, distance)) {
    intent_.aim = Aim::strike;
    return true;
  }
  // The buffer lets a unit that has just struck keep its place. It does not halt one under way.
  if (world_.now() < units_.cooldown_until[slot_] && units_.leg[slot_] == Leg::none &&
      distance.at_most(weapon->range + weapon->range_buffer)) {
    return true;
  }
  if (rooted) return fail(Refusal::unreachable);
  intent_.aim = Aim::chase;
  return true;
}

bool OrderRunner::is_close_enough(Slot victim, const Weapon& weapon, Gap distance) const {
  if (!distance.at_most(weapon.range)) return false;
  if (units_.pose[victim] != Pose::walk || units_.frustration[slot_] > 0) return true;
  // The blow must still reach a victim that walks on during the wind-up, or else this is as near
  // as it can get.
  const auto ticks = static_cast<std::int32_t>(std::min(weapon.damage_point_ticks, 100U)) + 1;
  const Vec2 flight = polar(units_.facing[victim], world_.type_of(victim).speed * ticks);
  return gap_from(world_, slot_, units_.position[slot_] - flight, victim).at_most(weapon.range) ||
         distance.at_most(type_.speed);
}

bool OrderRunner::is_swinging() {
  units_.swing[slot_] = present_swing(world_, slot_);
  return units_.swing[slot_] != Swing::none;
}

void OrderRunner::take_weapon(const Weapon& weapon) {
  const auto index = static_cast<std::uint8_t>(&weapon - type_.weapons.data());
  if (units_.weapon[slot_] == index) return;
  units_.weapon[slot_] = index;
  units_.swing[slot_] = Swing::none;
}

[[gnu::noinline]] bool OrderRunner::back_off(const Mark& mark, const Weapon& weapon) {
  RoughPoint& spot = units_.firing_spot[slot_];
  const Vec2 old = world_.terrain.clamp(point_of(spot));
  const bool serves =
      spot != RoughPoint::none && in_range(weapon, mark.gap_from(old, type_.radius));
  const bool held_up =
      serves && (units_.frustration[slot_] >= backing_patience ||
                 (units_.leg[slot_] == Leg::ended && units_.route_goal[slot_] == old));
  if (!serves || held_up) {
    const std::optional<Vec2> place =
        place_to_back_off(world_, slot_, weapon, mark, held_up ? std::optional(old) : std::nullopt);
    if (!place || (held_up && rough(*place) == spot && units_.leg[slot_] == Leg::ended)) {
      return fail(Refusal::too_close);
    }
    if (rough(*place) != spot) units_.frustration[slot_] = 0;
    spot = rough(*place);
  }
  intent_ = {.goal = world_.terrain.clamp(point_of(spot)), .aim = Aim::travel};
  return true;
}

void OrderRunner::drop_target() { pick_target(units_, slot_, 0); }

}  // namespace phalanx::core
