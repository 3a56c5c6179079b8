#pragma once

#include <cstdint>
#include <string>

#include "phalanx/sim/result.hpp"

namespace phalanx::bench {

struct PathReport {
  std::uint32_t rows = 0;
  /// Rows that start or end on a blocked cell.
  std::uint32_t skipped = 0;
  std::uint32_t solved = 0;
  /// Routes on which the body touched a blocked cell, by a check that shares no code with routing.
  std::uint32_t blocked_crossings = 0;
  /// Length over the published optimum, for the rows of 20 cells or more.
  double mean_ratio = 0;
  double max_ratio = 0;
  /// For a whole route from nothing: the search and every waypoint.
  double microseconds_per_route = 0;
};

/// Follows the waypoints that a unit of radius 12 is given, for each row of a Moving AI file.
Result<PathReport> measure_paths(const std::string& map_path, const std::string& rows_path);

}  // namespace phalanx::bench
