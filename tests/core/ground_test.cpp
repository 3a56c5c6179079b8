#include <fmt/format.h>
#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "core/effects/lifecycle.hpp"
#include "core/query/ways.hpp"
#include "core/space/clearance.hpp"
#include "tests/core/arena.hpp"

using namespace phalanx;
using namespace phalanx::test;

namespace {

std::string group(const std::string& name, const std::string& type, int x, int y, int count,
                  int columns, int spacing, const std::string& owner = "0") {
  return fmt::format(
      "\n[[unit]]\nname = '{}'\ntype = '{}'\nowner = {}\nat = [{}, {}]\ncount = {}\ncolumns = "
      "{}\nspacing = [{}, {}]\n",
      name, type, owner, x, y, count, columns, spacing, spacing);
}

/// Labels each open node by a plain flood.
std::vector<int> flooded_regions(const Ground& ground, Nodes nodes, int side) {
  std::vector<int> labels(to_size(side * side));
  int next = 0;
  for (int first = 0; first < side * side; ++first) {
    ++next;
    for (std::vector<Cell> todo{{first % side, first / side}}; !todo.empty();) {
      const Cell node = todo.back();
      todo.pop_back();
      if (!ground.fits(nodes.centre_of(node), nodes.radius()) ||
          labels[node.y * side + node.x] != 0)
        continue;
      labels[node.y * side + node.x] = next;
      for (int way = 0; way < 4; ++way)
        todo.push_back({node.x + compass[way].x, node.y + compass[way].y});
    }
  }
  return labels;
}

}  // namespace

TEST_CASE("regions that are kept up to date agree with a fresh flood") {
  constexpr int side = 90;
  const int size = GENERATE(1, 2, 3);
  Random random(size);
  SectorCache sectors;
  Ground ground(Terrain(side, side), MovementClass::ground, sectors);
  for (int round = 0; round < 150; ++round) {
    for (int change = random.between(1, 4); change > 0; --change) {
      const Cell at{random.between(0, side - 1), random.between(0, side - 1)};
      const Cell span =
          random.percent(50) ? Cell{random.between(0, 40), 0} : Cell{0, random.between(0, 40)};
      const bool blocked = random.percent(45);
      ground.set_blocked(
          ground.blocked().clip(
              CellBox{at.x, at.y, at.x + span.x, at.y + span.y}.grown(blocked ? 0 : 1)),
          blocked);
    }
    const Clearance& clearance = ground.clearance(Nodes{size}.radius());
    const std::vector<int> expected = flooded_regions(ground, {size}, side);
    std::map<int, Region> forward{{0, 0}};
    std::map<Region, int> backward{{0, 0}};
    bool agree = true;
    for (int node = 0; node < side * side; ++node) {
      const Region region = clearance.regions().at({node % side, node / side});
      agree = agree && forward.emplace(expected[node], region).first->second == region &&
              backward.emplace(region, expected[node]).first->second == expected[node];
    }
    REQUIRE(agree);
  }
}

TEST_CASE("a footprint costs the regions the same on any size of map, also beside a long wall") {
  const auto work_on = [](int side) {
    Terrain terrain(side, side);
    terrain.paint({40, 0, 41, side - 5}, Surface::wall);
    SectorCache sectors;
    Ground ground(terrain, MovementClass::ground, sectors);
    const std::uint64_t before = ground.clearance(16_fx).regions().work();
    for (int y = 0; y < 100; y += 5) {
      ground.set_blocked({42, y, 45, y + 3}, true);
      std::ignore = ground.clearance(16_fx);
    }
    return ground.clearance(16_fx).regions().work() - before;
  };
  CHECK(work_on(1024) == work_on(128));
}

TEST_CASE("routes that a change does not touch are kept") {
  Arena arena(unit("walker", "pikeman", 0, 300, 300) +
                  group("wood", "tree", 2560, 1600, 30, 6, 64, "'passive'"),
              {.map = "walls = [[47, 0, 2, 30]]"});
  arena.order("walker", Verb::move, at(2700, 300));
  for (int tick = 0; tick < 25; ++tick) {
    arena.step(2);
    kill(arena.world(), arena.slots("wood").front());
    if (tick % 5 == 0) spawn(arena.world(), arena.type("farm"), 0, at(200 + tick * 40, 1800));
  }
  CHECK(*arena.world().match.searches == 1);
  CHECK(arena.run_until([&] { return arena.position("walker") == at(2700, 300); }, 300));
}

TEST_CASE(
    "2,000 units with goals of their own set off at once and all get routes, while trees fall") {
  std::string walls;
  std::vector<Vec2> places;
  for (int index = 0; index < 2000; ++index) {
    const int x = 130 + index % 50 * 7;
    const int y = 10 + index / 50 * 7;
    walls += fmt::format("[{0}, {1}, 1, 4], [{0}, {1}, 4, 1], [{0}, {2}, 4, 1],", x, y, y + 3);
    places.push_back(at((x + 2) * 32, (y + 2) * 32));
  }
  Arena arena(group("army", "pikeman", 300, 300, 2000, 25, 120) +
                  group("wood", "tree", 320, 11008, 200, 50, 64, "'passive'"),
              {.size = {512, 384}, .map = "walls = [" + walls + "]"});
  const std::vector<Slot> army = arena.slots("army");
  const std::vector<Vec2> starts(arena.units().position.values().begin(),
                                 arena.units().position.values().end());
  arena.order("army", {.verb = Verb::move, .places = places});
  arena.step();
  CHECK(std::ranges::count_if(
            army, [&](Slot slot) { return arena.units().position[slot] != starts[slot]; }) > 1900);
  const auto waits = [&](Slot slot) {
    return arena.units().leg[slot] == Leg::pending && arena.units().route_age[slot] > 20;
  };
  for (int tick = 0; tick < 40; ++tick) {
    kill(arena.world(), arena.slots("wood").back());
    arena.step();
  }
  CHECK(std::ranges::none_of(
      army, [&](Slot slot) { return within(arena.units().position[slot], starts[slot], 64_fx); }));
  CHECK(arena.run_until([&] { return std::ranges::none_of(army, waits); }, 160));
  CHECK(arena.world().routes.rows() > 1024);
}

TEST_CASE("a route ends where the job can be done") {
  const int ford = GENERATE(0, 4);
  Arena arena(
      unit("archer", "archer", 0, 500, 300) + unit("prey", "dummy", 1, 1800, 300),
      {.map = fmt::format("water = [[44, 0, 6, {}]]\nwalls = [[28, 4, 2, 12]]", 64 - ford)});
  arena.order("archer", Verb::attack, "prey");
  REQUIRE(arena.run_until([&] { return !arena.events(EventKind::hit).empty(); }, 130));
  CHECK(arena.position("archer").x < 1408_fx);
}

TEST_CASE("reach is judged by ways that exist") {
  Arena arena(unit("walker", "pikeman", 0, 1200, 300) + unit("across", "dummy", 1, 1800, 300) +
                  unit("round", "dummy", 1, 600, 300),
              {.map = "water = [[44, 0, 6, 64]]\nwalls = [[28, 0, 2, 40]]"});
  const World& world = arena.world();
  const Slot walker = arena.slot("walker");
  CHECK_FALSE(can_reach(world, walker, arena.slot("across"), 90_fx));
  CHECK(can_reach(world, walker, arena.slot("across"), 400_fx));
  CHECK_FALSE(walking_distance(world, walker, {at(1800, 300)}));
  CHECK(real(walking_distance(world, walker, {at(600, 300)}).value()) == Approx(2160).margin(60));
}

TEST_CASE("each movement class keeps to its own ground") {
  const auto [movement, start, least, most] =
      GENERATE(std::tuple{"ground", 500, 900, 1024}, std::tuple{"water", 1100, 1900, 2048},
               std::tuple{"amphibious", 500, 2300, 2400}, std::tuple{"air", 500, 2899, 2900});
  Arena arena(fmt::format("[types.mover]\nbase = 'pikeman'\nmovement = '{}'\n", movement) +
                  unit("mover", "mover", 0, start, 1000),
              {.map = "water = [[32, 0, 32, 64]]\nwalls = [[75, 0, 2, 64], [46, 20, 3, 24]]"});
  arena.order("mover", Verb::move, at(2900, 1000));
  arena.step();
  REQUIRE(arena.run_until([&] { return arena.is_idle("mover"); }, 300));
  CHECK(arena.position("mover").x.floor() >= least);
  CHECK(arena.position("mover").x.floor() <= most);
}

TEST_CASE("a route ignores a building until its owner has seen it") {
  const int sight = GENERATE(500, 0);
  Arena arena(fmt::format("[types.pikeman]\nweapons = []\nsight = {}\n", sight) +
                  unit("walker", "pikeman", 0, 300, 448) + unit("plug", "farm", 1, 1536, 448),
              {.map = "walls = [[46, 0, 4, 12], [46, 16, 4, 36]]", .fog = true});
  arena.order("walker", Verb::move, at(2700, 448));
  arena.step(30);
  CHECK(arena.position("walker").y == 448_fx);
  Arena cold = arena.reloaded();
  for (int tick = 0; tick < 450; ++tick) {
    arena.step();
    cold.step();
  }
  CHECK(arena.position("walker") == at(2700, 448));
  CHECK(cold.match().hash() == arena.match().hash());
}

TEST_CASE("a walker goes round a gap that holding friends have plugged") {
  const int count = GENERATE(1, 6);
  Arena arena(
      unit("army", "pikeman", 0, 700, 1024, count) + group("plug", "pikeman", 1520, 976, 4, 1, 32),
      {.map = "walls = [[47, 0, 2, 30], [47, 34, 2, 10], [47, 48, 2, 16]]"});
  arena.order("plug", {.verb = Verb::hold});
  arena.order("army", Verb::move, at(2400, 1024));
  arena.step();
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 400));
  for (const Slot slot : arena.slots("army")) CHECK(arena.units().position[slot].x > 2200_fx);
}

TEST_CASE("a group rounds a corner as a wide column") {
  Arena arena(unit("army", "pikeman", 0, 700, 500, 100), {.map = "walls = [[47, 0, 2, 32]]"});
  arena.order("army", Verb::move, at(2400, 500));
  Fixed lowest;
  arena.step();
  REQUIRE(arena.run_until(
      [&] {
        for (const Slot slot : arena.slots("army"))
          lowest = std::max(lowest, arena.units().position[slot].y);
        return arena.is_idle("army");
      },
      260));
  CHECK(lowest > 1024_fx + 250_fx);
}

TEST_CASE("finding room costs what the crowd is, not what it is times those who wait") {
  const auto work_for = [](int count) {
    Arena arena(unit("army", "pikeman", 0, 4000, 4000, count), {.size = {256, 256}});
    const std::uint64_t before = arena.match().placement().work();
    std::vector<Slot> wolves;
    for (const Slot slot : arena.slots("army"))
      wolves.push_back(spawn(arena.world(), arena.type("wolf"), 0, arena.units().position[slot]));
    arena.step();
    CHECK(std::ranges::all_of(wolves, [&](Slot slot) { return arena.units().can_act(slot); }));
    return arena.match().placement().work() - before;
  };
  CHECK(work_for(3000) < 12 * work_for(300));
}

TEST_CASE("a unit that must find room stays on its own side of a wall") {
  Arena arena(unit("crowd", "dummy", 0, 1300, 1000, 40), {.map = "walls = [[47, 0, 1, 64]]"});
  for (int count = 0; count < 20; ++count) {
    const Slot slot = spawn(arena.world(), arena.type("swordsman"), 0, at(1490, 1000));
    arena.step();
    REQUIRE(arena.units().can_act(slot));
    CHECK(arena.units().position[slot].x < 1504_fx);
  }
}

TEST_CASE("slots that wear out do not count toward the limit on entities") {
  Arena arena("[tuning]\nentity_limit = 2\n" + unit("keeper", "dummy", 0, 300, 300));
  for (std::uint32_t count = 0; count < 3 * last_generation; ++count) {
    const Slot slot = spawn(arena.world(), arena.type("hare"), 0, at(900, 900));
    REQUIRE(slot != 0);
    remove_entity(arena.world(), slot);
  }
  CHECK(spawn(arena.world(), arena.type("hare"), 0, at(900, 900)) != 0);
  CHECK(spawn(arena.world(), arena.type("hare"), 0, at(900, 900)) == 0);
}

TEST_CASE("a clone, and a copy into one, play on as their original does") {
  Arena arena(unit("army", "pikeman", 0, 700, 500, 30) +
                  unit("foe", "swordsman", 1, 2400, 500, 10) + unit("farm", "farm", 1, 1536, 1200),
              {.map = "walls = [[47, 0, 2, 32]]", .fog = true});
  arena.order("army", Verb::attack_move, at(2400, 500));
  arena.step(10);
  const std::unique_ptr<Simulation> clone = arena.match().clone({});
  for (int round = 0; round < 3; ++round) {
    for (int tick = 0; tick < 60; ++tick) {
      arena.step();
      clone->step({});
      REQUIRE(clone->hash() == arena.match().hash());
    }
    for (int tick = 0; tick < 100; ++tick) clone->step({});
    REQUIRE(clone->copy_from(arena.match()));
  }
}
