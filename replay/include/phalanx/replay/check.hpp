#pragma once

// Determinism checks for any game behind the simulation interface:
//
//     auto script = play_script(game, setup, {.ticks = 600});
//     auto finding = check(game, *script);
//     if (*finding) std::puts(describe(**finding).c_str());

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "phalanx/replay/bots.hpp"
#include "phalanx/replay/replay.hpp"
#include "phalanx/replay/script.hpp"

namespace phalanx::replay {

struct PlayOptions {
  /// How many to play. A match without a tick limit also ends when it is decided.
  Tick ticks = 600;
  Players players = Players::as_seated;
  /// Varies what the bots do.
  std::uint64_t seed = 0;
};

/// Plays a match plainly, on one thread, and writes down its commands and hashes.
Result<Script> play_script(const Game& game, ByteView setup, const PlayOptions& options = {});
Result<Script> play_script(const Game& game, const Save& save, const PlayOptions& options = {});

/// The replay's commands from each of its anchors up to `until`, with the hashes of a plain run.
Result<std::vector<Script>> scripts_of(const Game& game, const Replay& replay,
                                       Tick until = std::numeric_limits<Tick>::max());

/// Writes the replay of a plain run.
Result<void> record_script(const std::string& path, const Game& game, const Script& script,
                           Overwrite overwrite = Overwrite::never);

struct CheckOptions {
  std::vector<std::uint32_t> thread_counts{2, 3, 8};
  /// How often the cold run moves to a new simulation by snapshot. One is every tick. The default
  /// is prime, so that it meets every step of work that a game spreads over several ticks.
  Tick restore_interval_ticks = 47;
  std::vector<ExtraRun> extra_runs;
};

/// A run that did not agree with the plain one.
struct Finding {
  /// Such as "on 3 threads".
  std::string run;
  /// What that usually means, such as "a result depends on the threads".
  std::string suspect;
  DesyncReport desync;
};

std::string describe(const Finding& finding);

/// The names of the runs that check() makes, in order.
std::vector<std::string> run_names(const CheckOptions& options);

/// Runs the script again, on each thread count, on the portable path, restored cold along the way,
/// and in each extra way, comparing every tick. Gives the first run that disagrees, or none.
Result<std::optional<Finding>> check(const Game& game, const Script& script,
                                     const CheckOptions& options = {});

/// The script with as few ticks and commands as still fail in the finding's run, as far as
/// `most_trials` runs can tell.
Result<Script> shrink(const Game& game, Script script, const Finding& finding,
                      const CheckOptions& options = {}, std::uint32_t most_trials = 200);

}  // namespace phalanx::replay
