#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// An idle victim fights back or runs, and a creep calls the others of its camp.
void react_to_hit(World& world, Slot victim, Slot attacker);

}  // namespace phalanx::core
