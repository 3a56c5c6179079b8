#pragma once

#include "tests/e2e/program.hpp"

namespace phalanx::test {

/// A folder with "fight.toml" in it, and the program run from there.
struct SmallFight {
  static constexpr std::string_view scenario = R"(rules = "classic"
seed = 7
ticks = 200

[map]
size = [48, 32]
walls = [[22, 0, 2, 14]]

[[player]]
[[player]]

[[unit]]
name = "swords"
type = "swordsman"
owner = 0
at = [400, 512]
count = 10

[[unit]]
type = "archer"
owner = 1
at = [1200, 512]
count = 8

[[command]]
tick = 0
player = 0
order = "attack_move"
units = "swords"
at = [1200, 512]
)";

  SmallFight() { folder.write("fight.toml", scenario); }

  [[nodiscard]] Finished run(std::vector<std::string> arguments) const {
    return run_phalanx(std::move(arguments), folder.path());
  }

  /// Adds --json, and requires the status.
  nlohmann::json json(std::vector<std::string> arguments, int status = 0) const {
    arguments.emplace_back("--json");
    return json_from(run(std::move(arguments)), status);
  }

  TempFolder folder;
};

}  // namespace phalanx::test
