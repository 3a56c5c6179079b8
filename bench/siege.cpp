// An army is sent at a target that is walled in, and that it can therefore never reach.

#include "bench/scenario_text.hpp"

namespace phalanx::bench {

Result<Scene> siege_scene(const SceneOptions& options) {
  const std::uint32_t units = options.units.value_or(1000);
  const auto army_cells = static_cast<std::int32_t>(square_side(units)) * 3 / 2;
  const core::Cell size{2 * army_cells + 96, army_cells + 64};
  const core::Cell keep{army_cells * 3 / 2 + 64, size.y / 2};
  const auto centre_of = [](core::Cell cell) {
    return Vec2{core::cell_size * cell.x, core::cell_size * cell.y};
  };

  ScenarioText text("siege", options.seed, 2);
  text.add_map(size, {{keep.x - 10, keep.y - 10, keep.x + 9, keep.y - 9},
                      {keep.x - 10, keep.y + 8, keep.x + 9, keep.y + 9},
                      {keep.x - 10, keep.y - 10, keep.x - 9, keep.y + 9},
                      {keep.x + 8, keep.y - 10, keep.x + 9, keep.y + 9}});
  text.add("[[alliance]]\nfrom = 1\ntoward = 0\nset = [\"shared_vision\"]\n");
  std::vector<core::EntityId> army;
  std::vector<core::EntityId> target;
  text.add_units({"pikeman", 0, centre_of({army_cells / 2 + 8, keep.y}), units}, army);
  text.add_units({"worker", 1, centre_of(keep)}, target);
  const Command attack =
      command_of(0, {.verb = core::Verb::attack, .units = army, .target = target.front()});
  const auto direct = [attack](Tick tick, std::vector<Command>& commands) {
    if (tick == 0) commands.push_back(attack);
  };
  return text.setup().map([&](Bytes setup) { return Scene{std::move(setup), direct, 0, 600}; });
}

}  // namespace phalanx::bench
