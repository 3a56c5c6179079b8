#pragma once

#include "phalanx/replay/header.hpp"

namespace phalanx::replay {

/// Loads a stored snapshot, and fails unless it is the state that its file says it is. The hash is
/// not held against a file of an older revision, which may have hashed otherwise.
Result<void> load_state(const Game& game, const Header& header, Simulation& simulation,
                        ByteView snapshot, Tick tick, std::uint64_t hash);

}  // namespace phalanx::replay
