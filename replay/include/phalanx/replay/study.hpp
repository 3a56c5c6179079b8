#pragma once

// Finding out, after the match, why two sides disagreed.

#include <optional>
#include <string>

#include "phalanx/replay/replay.hpp"

namespace phalanx::replay {

struct Study {
  /// With all that could be added: the differences, and the phase if the divergence repeats.
  DesyncReport report;
  /// How this program reaches each side's state, such as "on 3 threads". Empty if it does not.
  std::string left_reached;
  std::string right_reached;
};

/// The side that stands is on the left.
Result<Study> study_bundle(const Game& game, const Bundle& bundle);

/// Studies the first tick at which two replays differ, in their commands or their hashes. None if
/// they agree on all the ticks that both have. Fails if they are not of one match, or share no
/// tick.
Result<std::optional<Study>> compare_replays(const Game& game, const Replay& left,
                                             const Replay& right);

}  // namespace phalanx::replay
