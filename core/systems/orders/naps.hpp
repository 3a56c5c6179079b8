#pragma once

// Most units of a large match only wait: for an enemy, for their cooldown, or for room. Such a unit
// naps, and costs one glance a tick. It wakes when its time is up, when the one that it watches
// moves or goes, or when an effect calls Units::wake().

#include "core/world/world.hpp"

namespace phalanx::core {

/// The naps phase: those who stand, and know when they are next needed, sleep until then.
void begin_naps(const World& world, Units& units);

}  // namespace phalanx::core
