#pragma once

// What an owner has, and what they can afford.

#include "core/state/world.hpp"

namespace phalanx::core {

/// Gives each player what the scenario starts them with.
void open_ledgers(World& world);

Price funds_of(const World& world, Owner owner);
Refusal check_price(const World& world, Owner owner, Price price);
/// The price must have been checked.
void pay(World& world, Owner owner, Price price);
/// `account` is the ledgers' column for this kind of income.
void credit(World& world, Owner owner, Column<std::int64_t>& account, Price income);

Food food_of(const World& world, Owner owner);
bool can_feed(const World& world, Owner owner, const UnitType& type);

/// The requirements first, and then the price.
Refusal check_cost(const World& world, Owner owner, const Terms& cost, Price price);
/// As check_cost, and that the owner is below the type's limit.
Refusal check_new(const World& world, Owner owner, TypeId type);

/// Raises one of the events that name a unit and a type.
void announce(World& world, EventKind kind, Slot unit, TypeId type,
              EntityId source = EntityId::none);

}  // namespace phalanx::core
