#include "core/commands/unit_orders.hpp"

#include "core/combat/abilities.hpp"
#include "core/combat/weapons.hpp"
#include "core/control/alliances.hpp"

namespace phalanx::core {
namespace {

using Verdict = tl::expected<Order, Refusal>;

Verdict refuse(Refusal reason) { return tl::unexpected(reason); }

Verdict walk_order(const World& world, Slot slot, OrderKind kind, std::optional<Vec2> point) {
  if (!point) return refuse(Refusal::malformed);
  if (!world.type_of(slot).mobile()) return refuse(Refusal::cannot_move);
  return Order{.kind = kind, .point = *point};
}

Verdict attack_order(const World& world, Slot slot, Slot target) {
  if (target == 0) return refuse(Refusal::no_target);
  if (target == slot) return refuse(Refusal::wrong_target);
  if (!weapon_against(world.type_of(slot), world.type_of(target), true)) {
    return refuse(Refusal::cannot_attack);
  }
  return Order{OrderKind::attack, world.units.id[target], world.units.position[target]};
}

Verdict attack_ground_order(const World& world, Slot slot, std::optional<Vec2> point) {
  if (!point) return refuse(Refusal::malformed);
  if (!artillery_of(world.type_of(slot))) return refuse(Refusal::cannot_attack);
  return Order{.kind = OrderKind::attack_ground, .point = *point};
}

Verdict follow_order(const World& world, Slot slot, Slot target) {
  if (target == 0) return refuse(Refusal::no_target);
  if (target == slot) return refuse(Refusal::wrong_target);
  if (!world.type_of(slot).mobile()) return refuse(Refusal::cannot_move);
  return Order{OrderKind::follow, world.units.id[target]};
}

Verdict cast_order(const World& world, Slot slot, const Action& action, std::optional<Vec2> point) {
  const Order order{OrderKind::cast, action.target, point.value_or(Vec2{}), action.subject};
  const Refusal refusal = check_cast(world, slot, order);
  // Mana and readiness may come by the time that a queued cast is due.
  const bool can_wait = refusal == Refusal::not_ready || refusal == Refusal::no_mana;
  if (refusal != Refusal::none && !(action.queue && can_wait)) return refuse(refusal);
  if (world.rules.abilities[action.subject].aim == AbilityAim::point && !point) {
    return refuse(Refusal::malformed);
  }
  return order;
}

Verdict right_click_order(const World& world, Owner player, Slot slot, Slot target,
                          std::optional<Vec2> point) {
  if (target == 0) return walk_order(world, slot, OrderKind::move, point);
  const UnitType& type = world.type_of(target);
  const bool friendly =
      !type.destructible() && is_passive(world, player, world.units.owner[target]);
  if (friendly) return follow_order(world, slot, target);
  if (type.kind != UnitKind::tree && weapon_against(world.type_of(slot), type, false)) {
    return attack_order(world, slot, target);
  }
  return walk_order(world, slot, OrderKind::move, world.units.position[target]);
}

}  // namespace

Verdict order_for(const World& world, Owner player, Slot slot, const Action& action,
                  std::optional<Vec2> point) {
  const Slot target = world.units.find(action.target);
  switch (action.verb) {
    case Verb::move: return walk_order(world, slot, OrderKind::move, point);
    case Verb::attack_move: return walk_order(world, slot, OrderKind::attack_move, point);
    case Verb::patrol: return walk_order(world, slot, OrderKind::patrol, point);
    case Verb::attack: return attack_order(world, slot, target);
    case Verb::attack_ground: return attack_ground_order(world, slot, point);
    case Verb::follow: return follow_order(world, slot, target);
    case Verb::smart: return right_click_order(world, player, slot, target, point);
    case Verb::stop: return Order{OrderKind::idle};
    case Verb::hold: return Order{OrderKind::hold};
    case Verb::cast: return cast_order(world, slot, action, point);
    default: return refuse(Refusal::malformed);
  }
}

}  // namespace phalanx::core
