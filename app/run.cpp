#include "app/file_options.hpp"
#include "app/solo_match.hpp"
#include "app/subcommands.hpp"
#include "phalanx/core/game.hpp"

namespace phalanx::app {
namespace {

struct RunArguments {
  std::string scenario;
  std::string load_path;
  SetupOptions setup;
  SoloOptions solo;
};

Result<Exit> run_save(const RunArguments& arguments) {
  if (!arguments.scenario.empty() || arguments.setup.seed || arguments.setup.players) {
    return fail("--load takes the place of SCENARIO, --seed and --players");
  }
  const auto save = replay::read_save(arguments.load_path);
  if (!save) return fail(save.error());
  const auto simulation =
      replay::restore(rts_game(), *save, arguments.solo.run).map_error(about(arguments.load_path));
  if (!simulation) return fail(simulation.error());
  if (save->header.revision != rts_game().revision()) {
    say(fmt::format("{}: saved at the older simulation revision {}; it plays on at revision {}",
                    arguments.load_path, save->header.revision, rts_game().revision()));
  }
  return play_solo(save->header, **simulation, save->bots, arguments.solo);
}

Result<Exit> run_scenario(const RunArguments& arguments) {
  if (arguments.scenario.empty()) return fail("run needs a SCENARIO, or --load (see --help)");
  const auto header =
      load_setup(arguments.scenario, arguments.setup).and_then([](const Bytes& setup) {
        return replay::make_header(rts_game(), setup);
      });
  if (!header) return fail(header.error());
  const auto simulation = replay::create_match(rts_game(), *header, arguments.solo.run);
  if (!simulation) return fail(simulation.error());
  return play_solo(*header, **simulation, {}, arguments.solo);
}

}  // namespace

void add_run(CommandLine& program) {
  const auto arguments = std::make_shared<RunArguments>();
  CommandLine command = program.subcommand("run", "Play a match without a window, flat out",
                                           "phalanx run battle --ticks 600 --record battle.phx");
  command.text("SCENARIO", arguments->scenario, "A scenario file, or battle, skirmish or tutorial");
  command.text("--load", arguments->load_path, "Play on from a save, in place of SCENARIO");
  command.number("--seed", arguments->setup.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "Replace the scenario's seed");
  command.number("--players", arguments->setup.players, 1, max_players,
                 "How many players a built-in scenario is made for");
  add_solo_options(command, arguments->solo);
  command.on_run([arguments] {
    return arguments->load_path.empty() ? run_scenario(*arguments) : run_save(*arguments);
  });
}

}  // namespace phalanx::app
