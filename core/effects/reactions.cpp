#include "core/effects/reactions.hpp"

#include <algorithm>
#include <utility>

#include "core/effects/orders.hpp"
#include "core/query/nearby.hpp"
#include "core/query/reach.hpp"
#include "core/query/relations.hpp"
#include "core/query/sight.hpp"
#include "core/query/targets.hpp"
#include "core/query/weapons.hpp"

namespace phalanx::core {
namespace {

/// Friends this near to one that calls for help need not call themselves for a while.
constexpr Fixed same_alarm_distance = 160_fx;

void fight_back(World& world, Slot slot, Slot attacker, bool is_victim) {
  Units& units = world.units;
  const Slot present = units.find(units.target[slot]);
  if (present == attacker || world.type_of(slot).weapons.empty() || !picks_fights(world, slot) ||
      units.has_flag(slot, OrderFlag::recalled)) {
    return;
  }
  // A stray blow does not draw it out of hiding.
  if (lies_in_wait(world, slot) && !can_see(world, units.owner[attacker], slot)) return;
  // It leaves a threat only for one that is more of a threat, or else it would never land a blow.
  if (present != 0 && rank_of(world, slot, present) == Worth::threat) {
    if (!is_victim || units.swing[slot] == Swing::wind_up) return;
    if (units.target[present] != EntityId::none &&
        (units.leg[slot] == Leg::none || units.target[present] == units.id[slot] ||
         !TargetJudge(world, slot).is_in_range(attacker))) {
      return;
    }
  }
  TargetJudge judge(world, slot);
  const Worth worth = judge.worth_of(attacker);
  if (worth == Worth::none ||
      (present != 0 && worth != Worth::threat && worth >= judge.worth_of(present)))
    return;
  pick_target(units, slot, attacker);
  units.set_flag(slot, OrderFlag::sparing, worth == Worth::shielded);
}

void flee(World& world, Slot slot, Slot attacker) {
  Units& units = world.units;
  const UnitType& type = world.type_of(slot);
  const Vec2 position = units.position[slot];
  const Angle away = direction_of(position - units.position[attacker]);
  for (const std::int32_t part : {1, 4}) {
    for (const std::int32_t eighths : {0, 1, -1, 2, -2}) {
      const Vec2 refuge = position + polar(away + eighths * (Angle::full_turn / 8),
                                           world.tuning.flee_distance / part);
      if (!world.terrain.contains(refuge) ||
          (!type.flying && !world.ground_of(type).clear_line(position, refuge, type.radius)))
        continue;
      const bool out_of_work = units.has_flag(slot, OrderFlag::out_of_work);
      give_order(world, slot, {.kind = OrderKind::move, .point = refuge});
      units.set_flag(slot, OrderFlag::out_of_work, out_of_work);
      return;
    }
  }
}

void call_for_help(World& world, Slot victim, Slot attacker) {
  Units& units = world.units;
  const Owner owner = units.owner[victim];
  const Vec2 position = units.position[victim];
  const Fixed earshot =
      owner == neutral_hostile ? world.tuning.creep_help_distance : world.tuning.help_distance;
  if (earshot == 0_fx || owner == neutral_passive) return;
  const OwnerSet friends =
      (world.players.passive_toward[owner] & ~just(neutral_passive)) | just(owner);
  const Fixed reach = earshot + world.type_of(victim).half_footprint;
  const bool fights = units.target[victim] != EntityId::none;
  find_near(world, position, reach, friends, [&](Slot slot) {
    // One that is busy with a target in range chooses again before its next swing.
    if (units.order[slot] != OrderKind::idle || units.nap[slot] == Nap::fighting ||
        units.nap[slot] == Nap::swinging) {
      if (fights && within(units.position[slot], position, same_alarm_distance)) {
        units.alarmed_in[slot] = units.alarmed_in[victim];
      }
    } else if (units.can_act(slot) && within(units.position[slot], position, reach) &&
               is_passive(world, units.owner[slot], owner) &&
               !is_passive(world, units.owner[slot], units.owner[attacker])) {
      fight_back(world, slot, attacker, false);
    }
    return false;
  });
}

}  // namespace

void steer_attackers_to_gap(World& world, Slot fallen) {
  constexpr std::int32_t notice_radii = 12;
  constexpr std::uint8_t fresh_hope_frustration = 10;
  Units& units = world.units;
  const Slot target = units.find(units.target[fallen]);
  if (target == 0 || units.leg[fallen] != Leg::none) return;
  const Vec2 gap = units.position[fallen];
  const Fixed notice = world.type_of(fallen).radius * notice_radii;
  world.grid.for_each_near(gap, notice, [&](Body body) {
    const Slot slot = world.grid.slot[body];
    if (units.target[slot] != units.target[fallen] || units.swerve[slot] == 0) return;
    const Vec2 position = units.position[slot];
    if (!within(position, gap, notice)) return;
    const std::int8_t side = cross(units.position[target] - position, gap - position) > 0 ? 1 : -1;
    if (units.swerve[slot] * side < 0) units.swerve[slot] = side;
    units.wake(slot);
    units.stuck_behind[slot] = EntityId::none;
    units.frustration[slot] = std::min(units.frustration[slot], fresh_hope_frustration);
  });
}

void react_to_hit(World& world, Slot victim, Slot attacker) {
  Units& units = world.units;
  const UnitType& type = world.type_of(victim);
  const std::uint8_t period = alarm_period(world.now());
  const bool is_news = std::exchange(units.alarmed_in[victim], period) != period;
  if (type.civilian && type.mobile() && units.order[victim] == OrderKind::idle) {
    flee(world, victim, attacker);
  }
  if (is_passive(world, units.owner[victim], units.owner[attacker])) return;
  if (units.can_act(victim)) fight_back(world, victim, attacker, true);
  if (is_news && !type.destructible()) call_for_help(world, victim, attacker);
}

}  // namespace phalanx::core
