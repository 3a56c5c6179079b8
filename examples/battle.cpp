// A headless battle: play a match to its end, record it, and verify the replay.
//
//     example_battle REPLAY

#include "must.hpp"
#include "phalanx/core/game.hpp"
#include "phalanx/replay/bots.hpp"
#include "phalanx/replay/playback.hpp"
#include "phalanx/replay/recorder.hpp"

using namespace phalanx;

int main(int argc, char** argv) {
  if (argc != 2) must<void>(fail("usage: example_battle REPLAY"));
  const Game& game = rts_game();
  const replay::Header header = must(replay::make_header(game, must(load_setup("battle"))));
  const std::unique_ptr<Simulation> match = must(replay::create_match(game, header));
  auto bots = must(replay::Bots::for_seats(header, *match, {}, replay::Players::bots));
  auto recorder = must(
      replay::Recorder::start(argv[1], header, *match, {.overwrite = replay::Overwrite::allowed}));

  while (!match->outcome().decided) {
    std::vector<Command> commands;
    bots.think(*match, commands);
    match->step(commands);
    recorder.record(*match, commands, match->hash());
  }
  must(recorder.finish(*match));
  for (const Statistic& figure : match->statistics()) {
    if (figure.name == "alive")
      std::cout << "player " << +figure.player << " has " << figure.value << " left\n";
  }

  const auto file = must(replay::Replay::open(argv[1]));
  auto playback = must(replay::Playback::open(game, file));
  for (const replay::DesyncReport& desync : must(playback.verify())) {
    must<void>(fail(describe(desync)));
  }
  std::cout << "the replay verifies to tick " << playback.tick() << '\n';
}
