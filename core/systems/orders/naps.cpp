#include "core/systems/orders/naps.hpp"

#include <algorithm>

#include "core/query/beat.hpp"
#include "core/query/weapons.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {

namespace {

/// Nothing but an order gives an unarmed unit anything to do.
constexpr Tick longest_nap_ticks = 100;

void nap_on_guard(const World& world, Units& units, Slot slot) {
  const std::uint16_t front = units.order_facing[slot];
  if ((units.order[slot] != OrderKind::idle && units.order[slot] != OrderKind::hold) ||
      units.target[slot] != EntityId::none || units.calm_ticks[slot] != 0 ||
      units.swing[slot] != Swing::none || (front != 0 && units.facing[slot] != Angle{front})) {
    return;
  }
  const UnitType& type = world.type_of(slot);
  // It has yet to decide as one that rests, if its order or its target has only just ended.
  const bool rests = world.intents[slot].aim == Aim::rest;
  if (units.order[slot] == OrderKind::idle && type.mobile() &&
      (!rests || units.has_flag(slot, OrderFlag::off_post)))
    return;
  units.sleep(
      slot, rests && units.order[slot] == OrderKind::idle ? Nap::resting : Nap::standing,
      type.weapons.empty() && !type.flying ? longest_nap_ticks : ticks_to_look(world, slot));
}

void nap_in_fight(const World& world, Units& units, Slot slot) {
  const Intent& intent = world.intents[slot];
  const Slot victim = intent.quarry;
  if (!intent.is_aligned || victim == 0 || units.id[victim] != units.target[slot] ||
      units.pose[victim] == Pose::walk)
    return;
  const Weapon& weapon = world.type_of(slot).weapons[units.weapon[slot]];
  if (!in_range(weapon, gap(world, slot, victim))) return;

  const Tick now = world.now();
  if (units.swing[slot] == Swing::wind_up) {
    // It is still asleep in the tick of the blow.
    const Tick left = units.swing_since[slot] + weapon.damage_point_ticks - now;
    if (left < longest_fighting_nap_ticks) {
      units.sleep(slot, Nap::swinging, left + 1);
    } else {
      units.sleep(slot, Nap::fighting, longest_fighting_nap_ticks - 1);
    }
  } else if (units.cooldown_until[slot] > now) {
    nap_through_cooldown(world, units, slot);
  } else if (units.has_flag(slot, OrderFlag::sparing)) {
    units.sleep(slot, Nap::fighting, ticks_to_look(world, slot));
  }
}

}  // namespace

void begin_naps(const World& world, Units& units) {
  for_each_awake(
      world,
      [&](Slot slot) { prefetch(world.intents[slot], units.target[slot], units.position[slot]); },
      [&](Slot slot) {
        const Intent& intent = world.intents[slot];
        // Those who are held up have begun their naps in the movement phase.
        if (intent.moves() || intent.stepped || units.swerve[slot] != 0 ||
            units.has(slot, nap_hindrances))
          return;
        if (!intent.faces_goal()) {
          nap_on_guard(world, units, slot);
        } else if (intent.aim != Aim::act) {
          nap_in_fight(world, units, slot);
        }
      });
}

}  // namespace phalanx::core
