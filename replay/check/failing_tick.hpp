#pragma once

#include "phalanx/replay/check.hpp"

namespace phalanx::replay {

/// Makes the one run of that name, and does not explain its failure.
Result<std::optional<Tick>> failing_tick(const Game& game, const Script& script,
                                         const std::string& run, const CheckOptions& options);

}  // namespace phalanx::replay
