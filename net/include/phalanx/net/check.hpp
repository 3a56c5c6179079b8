#pragma once

// The network's part in the determinism checker.

#include "phalanx/replay/script.hpp"

namespace phalanx::net {

/// For the determinism checker: plays a script on three peers over a simulated network that loses,
/// repeats and reorders datagrams. In a script of 200 ticks or more, one of them
/// crashes half-way and rejoins from a snapshot.
replay::ExtraRun bad_network_run();

}  // namespace phalanx::net
