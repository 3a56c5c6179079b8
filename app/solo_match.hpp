#pragma once

// A match in this process alone, without a window: what `run` and `replay resume` share.

#include <optional>
#include <string>

#include "app/command_line.hpp"
#include "phalanx/replay/recorder.hpp"
#include "phalanx/replay/save.hpp"

namespace phalanx::app {

struct SoloOptions {
  std::optional<Tick> ticks;
  std::optional<double> timeout_seconds;
  RunOptions run;
  std::string bots = "seated";
  bool bot_in_first_seat = false;
  std::string trace_path;
  Tick trace_interval_ticks = 1;
  std::string save_path;
  std::string record_path;
  Tick keyframe_interval_ticks = replay::RecordOptions().keyframe_interval_ticks;
  bool force = false;
  bool json = false;
  bool headless = false;
};

void add_solo_options(CommandLine& command, SoloOptions& options);

/// Plays on from the simulation's state, flat out, then saves and reports.
Result<Exit> play_solo(replay::Header header, Simulation& simulation,
                       std::span<const replay::BotMemory> memories, const SoloOptions& options);

}  // namespace phalanx::app
