#pragma once

// Most walkers only go straight on, or slip past a fellow. That step is planned by slot, and taken
// by body.

#include "core/systems/movement/stepper.hpp"

namespace phalanx::core {

/// Any thread. Plans the step of one that is awake and under way.
void plan_stride(const World& world, Turns& turns, Slot slot);
/// The same for one that marches in a nap.
void plan_march(const World& world, Turns& turns, Slot slot);

/// Gives a walker its turn: its plain step or a sidestep if that will do, or else a careful one.
void take_turn(Tile& tile, Body body);

/// Any thread, after the sweep. Writes what came of a plain turn into the unit's columns.
void finish_stride(const World& world, Units& units, Turns& turns, Slot slot);

}  // namespace phalanx::core
