#pragma once

#include "core/state/world.hpp"
#include "phalanx/core/action.hpp"

namespace phalanx::core {

/// Whether the verb pays or refunds, and so takes more than control of the unit.
bool is_spending(Verb verb);

/// Carries out a verb that acts through one unit: the first that is listed, or else the focused
/// one.
Refusal use_card(World& world, Owner player, const Action& action);

}  // namespace phalanx::core
