#pragma once

#include "core/content/scenario.hpp"

namespace phalanx::core {

/// Reads a scenario's [map] into its terrain and fog. Throws ContentError.
void read_map(const Entry& table, const SourceFinder& find, Scenario& scenario);

}  // namespace phalanx::core
