#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// How far a unit goes in a tick.
inline Fixed stride_of(Fixed speed, unsigned status, const Tuning& tuning) {
  if ((status & Status::sprinting) == 0) return speed;
  return std::min(speed * tuning.sprint_percent / 100, max_stride);
}

inline Fixed stride_of(const World& world, Slot slot) {
  return stride_of(world.type_of(slot).speed, world.units.status[slot], world.tuning);
}

}  // namespace phalanx::core
