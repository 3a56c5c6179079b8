// Five attackers to each runner, who keeps changing course among pillars.

#include "bench/scenario_text.hpp"
#include "phalanx/sim/random.hpp"

namespace phalanx::bench {
namespace {

constexpr std::string_view runner_type = R"(
[types.runner]
base = "pikeman"
hp = 5000
speed = 220
weapons = []

[[alliance]]
from = 1
toward = 0
set = ["shared_vision"]
)";

constexpr std::int32_t pillar_pitch = 24;
constexpr std::int32_t pillar_side = 10;
constexpr Tick ticks_between_turns = 80;

}  // namespace

Result<Scene> chase_scene(const SceneOptions& options) {
  const std::uint32_t units = options.units.value_or(120);
  const std::uint32_t runner_count = std::max(units / 6, 1U);
  const auto pitches = static_cast<std::int32_t>(square_side(runner_count) + 1);
  const std::int32_t side = pitches * pillar_pitch + pillar_pitch - pillar_side;
  std::vector<core::CellBox> pillars;
  for (std::int32_t y = pillar_pitch - pillar_side; y < side; y += pillar_pitch) {
    for (std::int32_t x = pillar_pitch - pillar_side; x < side; x += pillar_pitch) {
      pillars.push_back({x, y, x + pillar_side - 1, y + pillar_side - 1});
    }
  }
  // The crossings of the lanes between the pillars.
  const Fixed pitch = core::cell_size * pillar_pitch;
  const Fixed lane = core::cell_size * (pillar_pitch - pillar_side) / 2;
  const auto crossing_near = [=](std::uint32_t runner, Random& random) {
    const auto column = static_cast<std::int32_t>(runner) % pitches + random.between(-2, 2);
    const auto row = static_cast<std::int32_t>(runner) / pitches + random.between(-2, 2);
    return Vec2{lane + pitch * std::clamp(column, 0, pitches),
                lane + pitch * std::clamp(row, 0, pitches)};
  };

  ScenarioText text("chase", options.seed, 2);
  text.add(runner_type);
  text.add_map({side, side}, pillars);
  Random random(options.seed);
  std::vector<core::EntityId> runners;
  std::vector<Command> attacks;
  for (std::uint32_t runner = 0; runner < runner_count; ++runner) {
    std::vector<core::EntityId> pack;
    text.add_units({"runner", 1, crossing_near(runner, random)}, runners);
    text.add_units({"pikeman", 0, crossing_near(runner, random),
                    (units - runner_count + runner) / runner_count},
                   pack);
    attacks.push_back(
        command_of(0, {.verb = core::Verb::attack, .units = pack, .target = runners.back()}));
  }
  const auto direct = [=, seed = options.seed](Tick tick, std::vector<Command>& commands) {
    if (tick == 0) commands = attacks;
    for (std::uint32_t runner = tick % ticks_between_turns; runner < runner_count;
         runner += ticks_between_turns) {
      Random turn = Random::keyed(seed, tick, runner, 0);
      commands.push_back(command_of(1, {.verb = core::Verb::move,
                                        .units = std::vector{runners[runner]},
                                        .at = crossing_near(runner, turn)}));
    }
  };
  return text.setup().map([&](Bytes setup) { return Scene{std::move(setup), direct, 0, 600}; });
}

}  // namespace phalanx::bench
