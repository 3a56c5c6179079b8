#pragma once

#include "phalanx/replay/replay.hpp"
#include "phalanx/replay/script.hpp"

namespace phalanx::replay {

/// From a keyframe to `until`, or to the next anchor or gap. Its hashes are the file's low halves.
Result<Script> recorded_script(const Replay& replay, const Keyframe& from, Tick until);

}  // namespace phalanx::replay
