#include "app/replay.hpp"
#include "app/solo_match.hpp"

namespace phalanx::app {
namespace {

struct ResumeArguments {
  ReplayArgument file;
  std::optional<Tick> from;
  SoloOptions solo;
};

Result<Exit> resume_replay(const ResumeArguments& arguments) {
  const auto file = arguments.file.open();
  if (!file) return fail(file.error());
  const replay::Contents& contents = file->contents();
  auto playback =
      play_replay(*file, arguments.from.value_or(contents.last_tick), arguments.solo.run);
  if (!playback) return fail(playback.error());
  return play_solo(contents.header, playback->simulation(), contents.bots, arguments.solo);
}

}  // namespace

void add_replay_resume(CommandLine& parent) {
  const auto arguments = std::make_shared<ResumeArguments>();
  CommandLine command = parent.subcommand(
      "resume", "Play on alone from any tick; `host --load FILE --from N` does so with others",
      "phalanx replay resume battle.phx --from 300 --bots all");
  arguments->file.declare(command);
  command.number("--from", arguments->from, 0, std::numeric_limits<Tick>::max(),
                 "The tick to play on from (the last)");
  add_solo_options(command, arguments->solo);
  command.on_run([arguments] { return resume_replay(*arguments); });
}

}  // namespace phalanx::app
