#include "core/combat/reactions.hpp"

#include "core/combat/weapons.hpp"
#include "core/control/alliances.hpp"
#include "core/orders/order.hpp"

namespace phalanx::core {
namespace {

void fight_back(World& world, Slot slot, Slot attacker) {
  Units& units = world.units;
  const UnitType& type = world.type_of(slot);
  if (units.order[slot] != OrderKind::idle || units.target[slot] != EntityId::none ||
      units.in_stance(slot, Stance::recalled) || units.calm_ticks[slot] > 0 || type.civilian) {
    return;
  }
  const Weapon* weapon = weapon_against(type, world.type_of(attacker), false);
  if (!weapon || (!type.mobile() && !in_range(*weapon, gap(world, slot, attacker)))) return;
  units.target[slot] = units.id[attacker];
  units.leg[slot] = Leg::none;
}

void flee(World& world, Slot slot, Slot attacker) {
  const Vec2 position = world.units.position[slot];
  const Vec2 away =
      polar(direction_of(position - world.units.position[attacker]), world.tuning.flee_distance);
  give_order(world, slot, {.kind = OrderKind::move, .point = world.terrain.clamp(position + away)});
}

void call_for_help(World& world, Slot victim, Slot attacker) {
  const SpatialGrid& grid = world.grid;
  const Vec2 position = world.units.position[victim];
  const Fixed earshot = world.tuning.creep_help_distance;
  grid.for_each_near(position, earshot, [&](Body body) {
    if (grid.owner[body] == neutral_hostile && world.units.can_act(grid.slot[body]) &&
        within(grid.position(body), position, earshot)) {
      fight_back(world, grid.slot[body], attacker);
    }
  });
}

}  // namespace

void react_to_hit(World& world, Slot victim, Slot attacker) {
  const Units& units = world.units;
  const UnitType& type = world.type_of(victim);
  if (type.civilian && type.mobile() && units.order[victim] == OrderKind::idle) {
    flee(world, victim, attacker);
  }
  if (is_passive(world, units.owner[victim], units.owner[attacker])) return;
  fight_back(world, victim, attacker);
  if (units.owner[victim] == neutral_hostile) call_for_help(world, victim, attacker);
}

}  // namespace phalanx::core
