#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// Whether the entity is a shop that is open to the player.
bool trades_with(const World& world, Slot shop, Owner player);

/// The unit through which the player buys: the remembered one while it is near, or else the
/// nearest. Zero for none.
Slot patron_of(const World& world, Slot shop, Owner player);
Refusal choose_patron(World& world, Slot shop, Owner player, Slot unit);

/// How many of the shop's ware number `ware` are left.
std::int32_t stock_of(const World& world, Slot shop, std::size_t ware);
Refusal check_purchase(const World& world, Slot shop, Owner player, TypeId type);
Refusal buy(World& world, Slot shop, Owner player, TypeId type_id);

/// Restocks, and remembers and forgets patrons. It needs the grid.
void tend_shops(World& world);

}  // namespace phalanx::core
