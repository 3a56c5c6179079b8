// 64 allied groups cross a map full of obstacles and chokes, each to a new goal every five seconds.

#include "bench/scenario_text.hpp"
#include "core/content/source_files.hpp"
#include "phalanx/sim/random.hpp"

namespace phalanx::bench {
namespace {

constexpr std::uint32_t march_groups = 64;
constexpr Tick ticks_between_goals = 100;

/// Rooms whose walls each have one gap, with boulders strewn about them.
std::vector<core::CellBox> rooms_and_boulders(std::int32_t side, Random& random) {
  constexpr std::int32_t room = 96;
  std::vector<core::CellBox> walls;
  for (std::int32_t line = room; line + 2 < side; line += room) {
    for (std::int32_t start = 0; start < side; start += room) {
      const std::int32_t end = std::min(start + room, side) - 1;
      for (const bool upright : {false, true}) {
        const std::int32_t gap = start + random.between(8, room - 40);
        for (const auto& [first, last] :
             {std::pair{start, std::min(gap, end)}, std::pair{gap + random.between(8, 28), end}}) {
          if (first > last) continue;
          walls.push_back(upright ? core::CellBox{line, first, line + 1, last}
                                  : core::CellBox{first, line, last, line + 1});
        }
      }
    }
  }
  for (std::int32_t boulder = 0; boulder < side * side / 600; ++boulder) {
    const std::int32_t x = random.between(0, side - 10);
    const std::int32_t y = random.between(0, side - 10);
    walls.push_back({x, y, x + random.between(1, 8), y + random.between(1, 8)});
  }
  return walls;
}

/// Draws points until one lies in open ground, where a group has room.
Vec2 open_point(const core::Terrain& terrain, Random& random) {
  core::Cell cell;
  for (int attempt = 0; attempt < 10'000; ++attempt) {
    cell = {random.between(0, terrain.width() - 1), random.between(0, terrain.height() - 1)};
    bool open = true;
    for (std::int32_t y = cell.y - 3; y <= cell.y + 3; ++y) {
      for (std::int32_t x = cell.x - 3; x <= cell.x + 3; ++x) {
        open = open && terrain.contains({core::cell_size * x, core::cell_size * y}) &&
               terrain.walkable({x, y});
      }
    }
    if (open) break;
  }
  return {core::cell_size * cell.x, core::cell_size * cell.y};
}

/// Of many open points, the one farthest from all that are `taken`.
Vec2 remote_point(const core::Terrain& terrain, const std::vector<Vec2>& taken, Random& random) {
  Vec2 best;
  std::int64_t best_room = -1;
  for (int attempt = 0; attempt < 32; ++attempt) {
    const Vec2 point = open_point(terrain, random);
    std::int64_t room = INT64_MAX;
    for (const Vec2 other : taken) room = std::min(room, length_squared(point - other));
    if (room <= best_room) continue;
    best = point;
    best_room = room;
  }
  return best;
}

Result<core::Terrain> add_march_map(ScenarioText& text, const SceneOptions& options,
                                    std::uint32_t units, Random& random) {
  if (!options.map_path.empty()) {
    text.add_map_file(options.map_path);
    return core::read_source(options.map_path).and_then(core::map_of);
  }
  const std::int32_t side =
      std::clamp(static_cast<std::int32_t>(square_side(units)) * 4, 256, core::max_map_cells);
  const std::vector<core::CellBox> walls = rooms_and_boulders(side, random);
  text.add_map({side, side}, walls);
  core::Terrain terrain(side, side);
  for (const core::CellBox wall : walls) terrain.paint(wall, core::Surface::wall);
  return terrain;
}

}  // namespace

Result<Scene> march_scene(const SceneOptions& options) {
  const std::uint32_t units = options.units.value_or(10'000);
  Random random(options.seed);
  ScenarioText text("march", options.seed, 1);
  Result<core::Terrain> terrain = add_march_map(text, options, units, random);
  if (!terrain) return fail(terrain.error());

  std::vector<std::vector<core::EntityId>> groups(march_groups);
  std::vector<Vec2> camps;
  for (std::uint32_t group = 0; group < march_groups; ++group) {
    camps.push_back(remote_point(*terrain, camps, random));
    text.add_units({.type = "pikeman", .at = camps.back(), .count = (units + group) / march_groups},
                   groups[group]);
  }
  const auto direct = [groups, map = std::move(*terrain), seed = options.seed](
                          Tick tick, std::vector<Command>& commands) {
    for (std::uint32_t group = 0; group < march_groups; ++group) {
      const Tick turn = group * ticks_between_goals / march_groups;
      if (tick % ticks_between_goals != turn || groups[group].empty()) continue;
      Random goals = Random::keyed(seed, tick, group, 0);
      commands.push_back(command_of(
          0, {.verb = core::Verb::move, .units = groups[group], .at = open_point(map, goals)}));
    }
  };
  return text.setup().map(
      [&](Bytes setup) { return Scene{std::move(setup), direct, ticks_between_goals}; });
}

}  // namespace phalanx::bench
