#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "app/command_line.hpp"
#include "phalanx/replay/desync.hpp"

namespace phalanx::app {

/// How a match ended, as `run`, `host`, `join` and `replay verify` tell it.
struct MatchReport {
  using Extra = std::variant<bool, std::int64_t, double, std::string>;

  Tick ticks = 0;
  std::uint64_t hash = 0;
  std::int64_t alive = 0;
  Outcome outcome;
  std::vector<replay::DesyncReport> desyncs;
  /// More members for the JSON object, such as "truncated".
  std::vector<std::pair<std::string, Extra>> extras;
};

/// The simulation as it stands, with no desyncs.
MatchReport report_of(Simulation& simulation);

/// Such as "player 1 wins", "a draw" or "undecided".
std::string describe(const Outcome& outcome);

/// Writes one JSON object, or one line, to stdout. Any desync makes the status a failed check.
/// Telling of each desync on stderr is up to the caller, who knows of it sooner.
Exit print_report(const MatchReport& report, bool json);

}  // namespace phalanx::app
