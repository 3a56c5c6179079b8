#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// Starts keeping track of who has seen a new building.
void add_landmark(World& world, Slot building);

/// Those of `viewers` who see a building now know of it; those who see it gone forget it.
void update_landmarks(World& world, OwnerSet viewers);

}  // namespace phalanx::core
