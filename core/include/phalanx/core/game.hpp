#pragma once

// Where a program starts: the RTS as a Game, and setups for it from scenario files.

#include <optional>
#include <string>
#include <string_view>

#include "phalanx/sim/simulation.hpp"

namespace phalanx {

/// The RTS that Phalanx ships.
const Game& rts_game();

struct SetupOptions {
  /// Replaces the scenario's seed.
  std::optional<std::uint64_t> seed;
  /// How many players a built-in scenario is made for. A file states its own.
  std::optional<std::uint32_t> players;
};

/// Reads a built-in scenario or a file, with the rules and the map that it names, into a setup for
/// rts_game() that needs no other file.
Result<Bytes> load_setup(const std::string& name_or_path, const SetupOptions& options = {});

/// As load_setup(), for a scenario that was generated or packed with the program. It is read as if
/// it were the file `path`, which need not exist.
Result<Bytes> setup_from_text(std::string_view scenario, const std::string& path = "scenario");

/// Appends the present tick as one line of JSON. The simulation must come from rts_game().
void append_trace_line(Simulation& simulation, std::string& out);

}  // namespace phalanx
