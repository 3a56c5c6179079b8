#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// One unit's order, after its command has been checked. These functions are for serial code.
struct Order {
  OrderKind kind = OrderKind::idle;
  EntityId target = EntityId::none;
  /// On the map. For an attack, where the target was when the order was given.
  Vec2 point;
  std::uint16_t subject = 0;
  std::uint16_t party = 0;
};

/// Replaces the unit's present order and all that it has queued.
void give_order(World& world, Slot slot, const Order& order);

/// After all that the unit has to do already.
Refusal queue_order(World& world, Slot slot, const Order& order);

/// On to the next queued order; without one, back to following, or else to rest.
void finish_order(World& world, Slot slot);

/// Another step of the same work: replaces the present order, and keeps the queue.
void replace_order(World& world, Slot slot, const Order& order);

/// As finish_order, and tells the unit's owner the reason, if there is one.
void abandon_order(World& world, Slot slot, Refusal reason);

Order present_order(const World& world, Slot slot);

inline void report_refusal(World& world, Owner player, Refusal reason) {
  world.events.push_back(
      {.kind = EventKind::refused, .player = player, .detail = static_cast<std::uint16_t>(reason)});
}

}  // namespace phalanx::core
