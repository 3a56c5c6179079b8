// The Moving AI map reader, and then all that a match derives from a map.

#include "core/content/setup.hpp"
#include "fuzz/target.hpp"

namespace phalanx::fuzz {
namespace {

constexpr std::string_view rules = R"(
[types.walker]
hp = 10
speed = 300
radius = 16
)";

constexpr std::string_view scenario = R"(
rules = "rules.toml"
map = { file = "input.map" }
player = [{}]
unit = [{ name = "few", type = "walker", owner = 0, at = [48, 48], count = 3 }]
command = [{ tick = 0, player = 0, order = "move", units = "few", at = [200, 100] }]
)";

}  // namespace

std::vector<Bytes> seeds() {
  std::vector<Bytes> all;
  for (const std::string_view map :
       {"type octile\nheight 4\nwidth 8\nmap\n....@..T\n....O.WW\n.GS.....\n........\n",
        "type octile\r\nheight 1\r\nwidth 2\r\nmap\r\n..\r\n"}) {
    all.emplace_back(map.begin(), map.end());
  }
  return all;
}

void try_input(ByteView input) {
  const core::Setup setup{.files = {{"scenario.toml", std::string(scenario)},
                                    {"rules.toml", std::string(rules)},
                                    {"input.map", std::string(text_of(input))}}};
  const auto simulation = rts_game().create(core::encode_setup(setup), {});
  static const Bytes good = seeds().front();
  require(simulation || text_of(input) != text_of(good), "a good map is taken");
  for (int tick = 0; simulation && tick < 4; ++tick) (*simulation)->step({});
}

}  // namespace phalanx::fuzz
