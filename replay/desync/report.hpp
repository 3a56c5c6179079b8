#pragma once

// Making desync reports, for this library and for net.

#include <span>

#include "phalanx/replay/desync.hpp"

namespace phalanx::replay {

/// As many differences as a report lists. More would tell a person nothing new.
inline constexpr std::size_t most_differences = 32;

/// Steps once, hashing after each phase. Two sides that do this for the bad tick find its phase.
std::vector<PhaseHash> step_by_phase(Simulation& simulation, std::span<const Command> commands);

/// The first phase after which two runs of a tick differ, or empty.
std::string first_differing_phase(std::span<const PhaseHash> left,
                                  std::span<const PhaseHash> right);

}  // namespace phalanx::replay
