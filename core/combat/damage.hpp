#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// What is left of `amount` after the damage table and armour: at least 1.
Fixed reduce_damage(const Rules& rules, Fixed amount, DamageType damage_type,
                    ArmourType armour_type, std::int32_t armour);

void land_blow(World& world, const Blow& blow);

/// The damage phase: lands this tick's blows in order, then lets the living recover.
void deal_damage(World& world);

}  // namespace phalanx::core
