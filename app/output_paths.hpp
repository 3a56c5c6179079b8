#pragma once

#include <string>
#include <vector>

#include "phalanx/replay/files.hpp"

namespace phalanx::app {

/// Says before a match what writing its files would fail on after it. Empty paths are skipped.
Result<void> check_output_paths(const std::vector<std::string>& paths, replay::Overwrite overwrite);

}  // namespace phalanx::app
