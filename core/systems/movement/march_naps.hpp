#pragma once

#include "core/world/world.hpp"

namespace phalanx::core {

/// Any thread. A walker with nothing to decide for a few ticks naps through them, and meanwhile
/// repeats its step.
void nap_on_march(const World& world, Units& units, Slot slot);

/// Any thread, after the sweep. Cuts a marcher's nap short if its step gave it cause to think.
void review_march(const World& world, Units& units, Slot slot);

}  // namespace phalanx::core
