#pragma once

#include "core/movement/movement.hpp"

namespace phalanx::core {

/// Spawns a group, packed round its point or in its rows. False if some found no slot or no site.
bool deploy(World& world, const UnitSetup& group);

/// Spawns and places all of the scenario's units, in the order in which it lists them.
Result<void> deploy_scenario(World& world, Movement& movement);

}  // namespace phalanx::core
