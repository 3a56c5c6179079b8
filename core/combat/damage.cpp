#include "core/combat/damage.hpp"

#include "core/combat/reactions.hpp"
#include "core/economy/bonuses.hpp"
#include "core/state/chunks.hpp"
#include "core/state/lifecycle.hpp"
#include "core/vision/sight.hpp"

namespace phalanx::core {

void land_blow(World& world, const Blow& blow) {
  Units& units = world.units;
  if (!units.has(blow.victim, Status::alive)) return;
  const UnitType& type = world.type_of(blow.victim);
  const Fixed damage = blow.type
                           ? reduce_damage(world.rules, blow.amount, *blow.type, type.armour_type,
                                           type.armour + bonus_of(world, blow.victim).armour)
                           : blow.amount;
  units.hp[blow.victim] -= damage;
  world.events.push_back({.kind = EventKind::hit,
                          .player = units.owner[blow.victim],
                          .unit = units.id[blow.victim],
                          .source = blow.source,
                          .amount = damage});
  if (const Slot attacker = units.find(blow.source); units.in_world(attacker)) {
    reveal(world, attacker, units.owner[blow.victim]);
    react_to_hit(world, blow.victim, attacker);
  }
  if (units.hp[blow.victim] > 0_fx) return;
  beckon_to_gap(world, blow.victim);
  kill(world, blow.victim, blow.source);
}

namespace {

void regenerate(World& world) {
  Units& units = world.units;
  for_each_slot(world, [&](Slot slot) {
    if (!units.has(slot, Status::alive)) return;
    const UnitType& type = world.type_of(slot);
    units.hp[slot] = std::min(units.hp[slot] + type.hp_regeneration, max_hp_of(world, slot));
    units.mana[slot] =
        std::min(units.mana[slot] + type.mana_regeneration, max_mana_of(world, slot));
  });
}

}  // namespace

Fixed reduce_damage(const Rules& rules, Fixed amount, DamageType damage_type,
                    ArmourType armour_type, std::int32_t armour) {
  const Ratio factor = rules.tuning.armour_factor;
  const std::int32_t percent = rules.damage_percent[static_cast<std::size_t>(damage_type)]
                                                   [static_cast<std::size_t>(armour_type)];
  std::int64_t damage = std::int64_t{amount.raw} * percent / 100;
  if (armour >= 0) {
    damage = damage * Ratio::scale / (Ratio::scale + std::int64_t{factor.raw} * armour);
  } else {
    Ratio kept = Ratio::from_int(1);
    for (; armour < 0; ++armour) kept = kept * (Ratio::from_int(1) - factor);
    damage = damage * (2 * Ratio::scale - kept.raw) / Ratio::scale;
  }
  return Fixed::from_raw(std::clamp<std::int64_t>(damage, Fixed::scale, INT32_MAX));
}

void deal_damage(World& world) {
  for (const Blow& blow : world.blows) land_blow(world, blow);
  world.blows.clear();
  if (world.now() % ticks_per_second == ticks_per_second - 1) regenerate(world);
}

}  // namespace phalanx::core
