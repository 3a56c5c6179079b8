#pragma once

#include "core/orders/order.hpp"

namespace phalanx::core {

/// Whether the unit could use the ability now, range aside.
Refusal check_cast(const World& world, Slot caster, const Order& order);

/// Lets the actors that are in place for a cast carry it out.
void cast_abilities(World& world);

}  // namespace phalanx::core
