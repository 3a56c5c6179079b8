#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// Once a second, finds the teams that have lost, and the winner if one team is left.
void judge_match(World& world);

}  // namespace phalanx::core
