#pragma once

#include "core/world/world.hpp"

namespace phalanx::core {

void land_blow(World& world, const Blow& blow);
/// Lands all that are queued, in order, and empties the queue.
void land_blows(World& world);

/// Up to its full hit points.
void heal(World& world, Slot slot, Fixed amount, EntityId source);

}  // namespace phalanx::core
