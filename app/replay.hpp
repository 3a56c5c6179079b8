#pragma once

#include "app/command_line.hpp"
#include "phalanx/replay/playback.hpp"

namespace phalanx::app {

// Each adds one subcommand of `replay`, from the file of its name.
void add_replay_info(CommandLine& parent);
void add_replay_verify(CommandLine& parent);
void add_replay_watch(CommandLine& parent);
void add_replay_export(CommandLine& parent);
void add_replay_diff(CommandLine& parent);
void add_replay_resume(CommandLine& parent);

/// The FILE argument of a subcommand that can make do with the good part of a damaged one.
struct ReplayArgument {
  std::string path;
  bool salvage = false;

  void declare(CommandLine& command);
  [[nodiscard]] Result<replay::Replay> open() const;
};

/// Opens a file, and says on stderr if it is truncated or damaged.
Result<replay::Replay> open_replay(const std::string& path,
                                   replay::OnDamage on_damage = replay::OnDamage::fail);

/// At `tick`, or else at the start. Says on stderr if the file is of an older revision.
Result<replay::Playback> play_replay(const replay::Replay& file, std::optional<Tick> tick,
                                     RunOptions options = {});

}  // namespace phalanx::app
