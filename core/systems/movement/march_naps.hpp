#pragma once

#include "core/world/world.hpp"

namespace phalanx::core {

/// Any thread. A walker with nothing to decide for a few ticks naps through them, and meanwhile
/// repeats its step.
void nap_on_march(const World& world, Units& units, Slot slot, bool in_narrows);

/// One that has long been stuck behind another, away from any gap, waits for that one to move and
/// tries again only now and then. False if it is not so.
bool nap_in_jam(const World& world, Units& units, Slot slot);

/// Any thread, after the sweep. Cuts a marcher's nap short if its step gave it cause to think.
void review_march(const World& world, Units& units, Slot slot, bool in_narrows);

}  // namespace phalanx::core
