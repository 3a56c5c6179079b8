// One unbroken mass: squads of every arm, with each of eight players beside the others.

#include "bench/scenario_text.hpp"
#include "phalanx/sim/random.hpp"

namespace phalanx::bench {
namespace {

constexpr PlayerId brawl_players = 8;
constexpr std::uint32_t squad_side = 5;
constexpr Fixed squad_spacing = 72_fx;
constexpr std::string_view squad_types[] = {"swordsman", "swordsman", "swordsman", "pikeman",
                                            "pikeman",   "archer",    "archer",    "archer",
                                            "hawk",      "catapult"};

}  // namespace

Result<Scene> brawl_scene(const SceneOptions& options) {
  constexpr std::uint32_t squad_size = squad_side * squad_side;
  const std::uint32_t units = options.units.value_or(10'000);
  const std::uint32_t squads = (units + squad_size - 1) / squad_size;
  const Fixed pitch = squad_spacing * std::int32_t{squad_side};
  const Block layout{
      .at = {512_fx, 512_fx}, .columns = square_side(squads), .spacing = {pitch, pitch}};
  const Fixed side = pitch * static_cast<std::int32_t>(layout.columns) + 1024_fx;

  ScenarioText text("brawl", options.seed, brawl_players);
  text.add_map(core::cell_at({side, side}));
  Random random(options.seed);
  std::vector<core::EntityId> ids;
  for (std::uint32_t squad = 0; squad < squads; ++squad) {
    const std::uint32_t owner = squad % layout.columns + 3 * (squad / layout.columns);
    text.add_units({squad_types[random.below(std::size(squad_types))],
                    static_cast<PlayerId>(owner % brawl_players),
                    layout.position(squad),
                    std::min(units - squad * squad_size, squad_size),
                    squad_side,
                    {squad_spacing, squad_spacing}},
                   ids);
  }
  // Nobody needs an order: everyone starts within sight of an enemy.
  return text.setup().map(
      [](Bytes setup) { return Scene{std::move(setup), [](Tick, std::vector<Command>&) {}, 40}; });
}

}  // namespace phalanx::bench
