#pragma once

#include "core/state/prefetch.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

/// Prefetches what it takes to find a unit and measure the way to it. The slot may come from an id
/// that names nobody.
inline void foresee_place(const World& world, Slot slot) {
  const Units& units = world.units;
  if (slot >= units.rows()) return;
  prefetch(units.id[slot], units.status[slot], units.owner[slot], units.position[slot]);
  world.variants.foresee(slot);
}

/// The same, and what it takes to weigh the unit as an enemy.
inline void foresee_fighter(const World& world, Slot slot) {
  const Units& units = world.units;
  if (slot >= units.rows()) return;
  foresee_place(world, slot);
  prefetch(units.type[slot], units.hp[slot], units.incoming[slot], units.pose[slot],
           units.order[slot], units.target[slot]);
}

}  // namespace phalanx::core
