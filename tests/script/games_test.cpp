// The example games, played to their ends. A file in players/ is added to each game's script, and
// acts for the players.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "phalanx/maps/maps.hpp"
#include "phalanx/script/script.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace phalanx::test {
namespace {

struct PlayedGame {
  std::unique_ptr<Simulation> match;
  /// What player 0 was told.
  std::string told;

  [[nodiscard]] std::int64_t figure(const std::string& name, PlayerId player) const {
    for (const Statistic& statistic : match->statistics()) {
      if (statistic.player == player && statistic.name == name) return statistic.value;
    }
    return -1;
  }
};

PlayedGame play_example(const std::string& name, bool with_players = true) {
  const auto read = [&](const std::string& path) -> Result<Bytes> {
    std::string text = contents_of(path);
    if (with_players && path.ends_with(".lua")) {
      text += contents_of(PHALANX_SOURCE_DIR "/tests/script/players/" + name + ".lua");
    }
    return Bytes(text.begin(), text.end());
  };
  const Bytes setup = load_setup(PHALANX_SOURCE_DIR "/examples/games/" + name + "/game.toml",
                                 {.maps = &maps::importer(), .read = read})
                          .value();
  PlayedGame played{script::game().create(setup, {}).value()};
  while (played.match->tick() < 10'000 && !played.match->outcome().decided) {
    played.match->step({});
    for (const core::EventView& event : core::View(*played.match, 0).events()) {
      if (event.event.kind == core::EventKind::announced)
        played.told.append(event.text).append("\n");
    }
  }
  for (const MatchFault& fault : played.match->faults()) FAIL(fault.message);
  CHECK(played.match->outcome().decided);
  return played;
}

}  // namespace

TEST_CASE("The tower defence is won with a maze, which may not be shut, and lost without one") {
  const PlayedGame won = play_example("tower_defence");
  CHECK(won.match->outcome().winners == std::vector<PlayerId>{0, 1});
  CHECK_THAT(won.told, StartsWith("That would shut the way.") && ContainsSubstring("Wave 7 of 7"));
  CHECK(won.figure("script.earned", 0) + won.figure("script.earned", 1) > 500);

  const PlayedGame lost = play_example("tower_defence", false);
  CHECK(lost.match->outcome().winners.empty());
  CHECK(lost.figure("script.lives", 0) == 0);
}

TEST_CASE("In the arena a hero comes back, and the throne falls only after a tower") {
  const PlayedGame played = play_example("hero_arena");
  CHECK(played.told == "Your hero returns in 8 seconds.\nthe throne has 2500\n");
  CHECK(played.figure("script.kills", 1) == 1);
  CHECK(played.match->outcome().winners == std::vector<PlayerId>{0});
}

TEST_CASE("The hill is reached by boat, its crystal buys a knight, and pirates are fought off") {
  const PlayedGame played = play_example("king_of_the_hill");
  CHECK_THAT(played.told, StartsWith("The hill is yours.\n") &&
                              ContainsSubstring("trained crystal_knight") &&
                              ContainsSubstring("Pirates have landed.\n"));
  // Of the six, those who went for the boat first may still be fighting when the time is up.
  CHECK(played.figure("kills", 0) >= 4);
  CHECK(played.figure("script.landings", 0) == 4);
  CHECK(played.match->outcome().winners == std::vector<PlayerId>{0});
}

}  // namespace phalanx::test
