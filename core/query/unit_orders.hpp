#pragma once

#include <optional>
#include <tl/expected.hpp>
#include "core/query/orders.hpp"
#include "core/world/world.hpp"
#include "phalanx/core/action.hpp"

namespace phalanx::core {

/// What an action means for one unit that the player controls, or why the unit cannot do it.
/// The action's target, if any, is known to be visible, and `point` to be on the map.
tl::expected<Order, Refusal> order_for(const World& world, Owner player, Slot slot,
                                       const Action& action, std::optional<Vec2> point);

/// The unit's slot if the player may give it orders now, or else zero.
Slot commanded_unit(const World& world, Owner player, EntityId id);

/// Whether the action's points are on the map, and its target in the player's sight or memory.
Refusal check_aim(const World& world, Owner player, const Action& action);

/// Time that one who hurries to its place loses behind others, or in turning, does not count.
inline bool is_gaining_on_party(const Units& units, Slot slot) {
  return units.frustration[slot] == 0 && units.facing[slot] == units.course[slot];
}

/// The orders that keep a worker standing at its work.
inline bool is_labour(OrderKind kind) {
  return kind == OrderKind::harvest || kind == OrderKind::repair;
}

/// The orders that a group carries out in formation.
inline bool is_walk(OrderKind kind) {
  return kind == OrderKind::move || kind == OrderKind::attack_move || kind == OrderKind::patrol;
}

}  // namespace phalanx::core
