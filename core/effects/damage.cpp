#include "core/effects/damage.hpp"

#include <algorithm>

#include "core/effects/lifecycle.hpp"
#include "core/effects/reactions.hpp"
#include "core/effects/statuses.hpp"
#include "core/effects/stealth.hpp"
#include "core/query/cargo.hpp"
#include "core/query/damage.hpp"
#include "core/query/entities.hpp"
#include "core/query/foresight.hpp"

namespace phalanx::core {
namespace {

/// After armour, statuses and the extensions' hooks.
Fixed damage_of(World& world, const Blow& blow) {
  const UnitType& type = world.type_of(blow.victim);
  Fixed damage =
      blow.type ? reduce_damage(world.rules, blow.amount, *blow.type, type.armour_type, type.armour)
                : blow.amount;
  if (type.damage_taken_percent != 100) {
    damage = Fixed::from_raw(std::min<std::int64_t>(
        std::int64_t{damage.raw} * type.damage_taken_percent / 100, INT32_MAX));
  }
  if (!world.hooks->watched.hits || damage <= 0_fx) return damage;
  Hit hit{blow.source, world.units.id[blow.victim], blow.type, blow.from_weapon, damage};
  world.hooks->review_hit(hit);
  return hit.amount;
}

void set_off_effects(World& world, const Blow& blow, Slot attacker, Fixed damage) {
  if (blow.effect != EffectId::none) {
    const LastKnown source = last_known(world, blow.source);
    world.pending_effects.push_back(
        {blow.effect,
         {.source = blow.source,
          .owner = source.id == EntityId::none ? neutral_extra : source.owner,
          .target = world.units.id[blow.victim],
          .point = world.units.position[blow.victim],
          .blow = damage}});
  }
  if (world.statuses.rows() == 0) return;
  if (blow.from_weapon) note_hit(world, attacker, blow.victim, damage);
  break_statuses(world, blow.victim, Breaker::damage);
}

}  // namespace

void land_blow(World& world, const Blow& blow) {
  Units& units = world.units;
  if (!units.in_world(blow.victim) || world.type_of(blow.victim).invulnerable) return;
  const Fixed damage = damage_of(world, blow);
  if (damage <= 0_fx) return;
  Slot attacker = units.find(blow.source);
  world.events.push_back({.kind = EventKind::hit,
                          .player = units.owner[blow.victim],
                          .unit = units.id[blow.victim],
                          .source = blow.source,
                          .amount = damage});
  set_off_effects(world, blow, attacker, damage);
  units.hp[blow.victim] -= damage;
  if (units.has(attacker, Status::aboard)) attacker = carrier_of(world, attacker);
  if (units.in_world(attacker) && attacker != blow.victim) {
    reveal(world, attacker, units.owner[blow.victim]);
    react_to_hit(world, blow.victim, attacker);
  }
  if (units.hp[blow.victim] > 0_fx) return;
  steer_attackers_to_gap(world, blow.victim);
  kill(world, blow.victim, blow.source);
}

void land_blows(World& world) {
  const auto foresee = [&](const Blow& blow) {
    foresee_fighter(world, blow.victim);
    foresee_fighter(world, slot_of(blow.source));
  };
  visit_ahead(world.blows, foresee, [&](const Blow& blow) { land_blow(world, blow); });
  world.blows.clear();
}

void heal(World& world, Slot slot, Fixed amount, EntityId source) {
  Units& units = world.units;
  amount = std::min(amount, world.type_of(slot).hp - units.hp[slot]);
  if (amount <= 0_fx) return;
  units.hp[slot] += amount;
  world.events.push_back({EventKind::healed, units.owner[slot], 0, units.id[slot], source, amount});
}

}  // namespace phalanx::core
