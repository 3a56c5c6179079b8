#pragma once

// A match in this process alone: what `run`, `play` and `replay resume` share.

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

/// A person who takes part in a match, and so sets its pace.
class Attendant {
 public:
  virtual ~Attendant() = default;

  /// Waits until the next tick is due, and appends the person's commands. False if they leave.
  virtual bool await_tick(const Simulation& simulation, std::vector<Command>& commands,
                          const std::function<replay::Save()>& save) = 0;
  virtual void note_step(const Simulation& simulation) = 0;
};

/// Plays on from the simulation's state, flat out unless attended, then saves and reports. An
/// attended match is always recorded.
Result<Exit> play_solo(replay::Header header, Simulation& simulation,
                       std::span<const replay::BotMemory> memories, const SoloOptions& options,
                       Attendant* attendant = nullptr);

}  // namespace phalanx::app
