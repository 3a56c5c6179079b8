#pragma once

#include <string>
#include <vector>

#include "core/content/terrain.hpp"
#include "phalanx/sim/result.hpp"

namespace phalanx::bench {

struct PathRow {
  core::Cell start;
  core::Cell goal;
  /// The length of the shortest route, in cells.
  double optimum = 0;
};

/// Reads a .scen file of the Moving AI benchmarks.
Result<std::vector<PathRow>> load_path_rows(const std::string& path, const core::Terrain& terrain);

}  // namespace phalanx::bench
