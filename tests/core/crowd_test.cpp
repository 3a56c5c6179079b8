#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

#include "bench/scene.hpp"
#include "tests/core/arena.hpp"

using namespace phalanx;
using namespace phalanx::test;

namespace {

/// A swordsman's cooldown is 27 ticks, so each that is in place hits within this many.
constexpr Tick a_full_swing = 30;

std::set<EntityId> strikers_in_next(Arena& arena, Tick ticks) {
  std::set<EntityId> strikers;
  for (Tick tick = 0; tick < ticks; ++tick) {
    arena.step();
    for (const Event& event : arena.world().events) {
      if (event.kind != EventKind::hit) continue;
      strikers.insert(event.source);
      CHECK(arena.gap(slot_of(event.source), slot_of(event.unit)) <= 90.01);
    }
  }
  return strikers;
}

std::vector<Vec2> positions_of(Arena& arena, const std::string& group) {
  std::vector<Vec2> positions;
  for (const Slot slot : arena.slots(group)) positions.push_back(arena.units().position[slot]);
  return positions;
}

/// Twice the time that `count` bodies of radius 16 need at full speed to file through a gap and
/// walk the way.
Tick choke_allowance(int count, int gap_cells, int walk) {
  const double stride = 270.0 / 20;
  return Tick(2 * (count * 32.0 / gap_cells / stride + walk / stride));
}

void require_gathered(Arena& arena, const std::string& group, Vec2 goal, Fixed within_distance) {
  for (const Vec2 position : positions_of(arena, group)) {
    REQUIRE(length(position - goal).floor() <= within_distance.floor());
  }
}

/// Requires that all stand packed toward `goal`: each has one that is nearer within a few bodies,
/// unless it is at the front itself.
void require_packed_toward(Arena& arena, const std::vector<Slot>& army, Vec2 goal, Fixed front) {
  const auto position = [&](Slot slot) { return arena.units().position[slot]; };
  for (const Slot slot : army) {
    REQUIRE(arena.units().pose[slot] == Pose::stand);
    const auto stands_before = [&](Slot other) {
      return within(position(other), position(slot), 80_fx) &&
             length_squared(position(other) - goal) < length_squared(position(slot) - goal);
    };
    REQUIRE((within(position(slot), goal, front) ||
             std::any_of(army.begin(), army.end(), stands_before)));
  }
}

/// A wall across the map from column `x`, with a gap from row 30 on.
std::string wall_with_gap(int x, int thickness, int gap_cells) {
  const std::string columns = std::to_string(thickness);
  return "walls = [[" + std::to_string(x) + ", 0, " + columns + ", 30], [" + std::to_string(x) +
         ", " + std::to_string(30 + gap_cells) + ", " + columns + ", " +
         std::to_string(34 - gap_cells) + "]]";
}

}  // namespace

TEST_CASE("melee attackers surround a target that stands") {
  const int count = GENERATE(4, 12, 24, 50);
  const bool is_hall = GENERATE(false, true);
  // Coming at a corner of the hall, they arrive as one knot.
  const int start = GENERATE(500, 900, 1500);
  CAPTURE(count, is_hall, start);
  Arena arena("[types.hall]\nhp = 1000000\n" + unit("pack", "swordsman", 0, 700, start, count) +
              unit("prey", is_hall ? "hall" : "dummy", 1, 2000, 1024));
  arena.order("pack", Verb::attack, "prey");
  REQUIRE(arena.run_until([&] { return !arena.events(EventKind::hit).empty(); }, 200));
  arena.step(300 - a_full_swing);

  // The bodies that fit halfway between contact and range.
  const double fit = is_hall ? (4 * 384 + 2 * std::numbers::pi * (31 + 45)) / 62
                             : std::numbers::pi / std::asin(31.0 / (63 + 45));
  const std::set<EntityId> strikers = strikers_in_next(arena, a_full_swing);
  CHECK(double(strikers.size()) >= std::min<double>(count, 0.8 * std::floor(fit)));

  std::vector<Vec2> stances;
  for (const EntityId striker : strikers) {
    stances.push_back(arena.units().position[slot_of(striker)]);
    // Each stopped on coming into range, rather than walking up to the target.
    CHECK(arena.gap(slot_of(striker), arena.slot("prey")) > 90 - 14);
  }
  arena.step(100);
  auto stance = stances.begin();
  for (const EntityId striker : strikers)
    CHECK(arena.units().position[slot_of(striker)] == *stance++);
}

TEST_CASE("a waiting attacker fills the gap that a dead striker leaves") {
  Arena arena(unit("pack", "swordsman", 0, 700, 900, GENERATE(24, 50)) +
              unit("prey", "dummy", 1, 2000, 1024));
  arena.order("pack", Verb::attack, "prey");
  arena.step(400);
  for (int round = 0; round < 5; ++round) {
    const std::set<EntityId> before = strikers_in_next(arena, a_full_swing);
    arena.world().blows.push_back(
        {.victim = slot_of(*std::next(before.begin(), round * 2)), .amount = 9999_fx});
    arena.step();
    CHECK(strikers_in_next(arena, 60).size() >= before.size());
  }
}

TEST_CASE("melee attackers keep up with a target that walks") {
  const int count = GENERATE(4, 12, 24, 50);
  CAPTURE(count);
  Arena arena("[types.ox]\nbase = 'dummy'\nspeed = 100\n" +
                  unit("pack", "swordsman", 0, 500, 1024, count) +
                  unit("prey", "ox", 1, 1200, 1024),
              {.size = {160, 64}});
  arena.order("prey", Verb::move, at(4900, 1024));
  arena.order("pack", Verb::attack, "prey");
  arena.step(200);
  CHECK(strikers_in_next(arena, 300).size() >= 4);
}

TEST_CASE("200 units pass a gap four cells wide, and then rest") {
  const int offset = GENERATE(0, 137, -300);
  Arena arena(unit("army", "pikeman", 0, 700, 1024 + offset, 200),
              {.map = wall_with_gap(47, 2, 4)});
  arena.order("army", Verb::move, at(2500, 1024));
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, choke_allowance(200, 4, 1800)));
  require_gathered(arena, "army", at(2500, 1024), 480_fx);
  const std::vector<Vec2> places = positions_of(arena, "army");
  arena.step(200);
  CHECK(positions_of(arena, "army") == places);
}

TEST_CASE("two allied groups of 100 swap ends through one corridor") {
  const int width = GENERATE(3, 4, 6);
  const int offset = GENERATE(0, 150);
  CAPTURE(width, offset);
  Arena arena(unit("west", "pikeman", 0, 600, 1024 + offset, 100) +
                  unit("east", "pikeman", 1, 2984, 1024, 100) + alliance(0, 1, "'passive'") +
                  alliance(1, 0, "'passive'"),
              {.size = {112, 64}, .map = wall_with_gap(48, 16, width)});
  arena.order("west", Verb::move, at(2984, 1024));
  arena.order("east", Verb::move, at(600, 1024));
  REQUIRE(arena.run_until([&] { return arena.is_idle("west") && arena.is_idle("east"); },
                          choke_allowance(200, width, 2384)));
  require_gathered(arena, "west", at(2984, 1024), 500_fx);
  require_gathered(arena, "east", at(600, 1024), 500_fx);
}

TEST_CASE("a group passes through idle friends parked in a gap") {
  Arena arena(
      unit("army", "pikeman", 0, 600, 1024, 50) + unit("idlers", "pikeman", 0, 1536, 1024, 24),
      {.map = wall_with_gap(44, 8, 4)});
  arena.order("army", Verb::move, at(2500, 1024));
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, choke_allowance(50, 4, 1900)));
  require_gathered(arena, "army", at(2500, 1024), 300_fx);
}

TEST_CASE("a stream in the open does not carry off a friend who stands in it") {
  for (int offset = -60; offset <= 60; offset += 12) {
    CAPTURE(offset);
    Arena arena(unit("army", "pikeman", 0, 700, 500, 100) +
                    unit("idler", "pikeman", 0, 1660, 1000 + offset),
                {.map = "walls = [[47, 0, 2, 32]]"});
    const Vec2 post = positions_of(arena, "idler").front();
    arena.order("army", Verb::move, at(2700, 400));
    arena.step();
    REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 400));
    CHECK(length(positions_of(arena, "idler").front() - post).floor() <= 200);
  }
}

TEST_CASE("a crowd does not arch over a gap that only one can pass") {
  Arena arena(unit("army", "swordsman", 0, 700, 1100, 40),
              {.map = wall_with_gap(47, 4, GENERATE(2, 3))});
  arena.order("army", Verb::move, at(2500, 1024));
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 700));
  require_gathered(arena, "army", at(2500, 1024), 450_fx);
}

TEST_CASE("enemies and holding friends are never pushed") {
  const int owner = GENERATE(0, 1);
  Arena arena("[types.post]\nbase = 'pikeman'\nweapons = []\n" +
                  unit("army", "post", 0, 600, 1150, 30) +
                  unit("guards", "post", owner, 1536, 1150, 5),
              {.map = wall_with_gap(44, 8, 12)});
  if (owner == 0) arena.order("guards", {.verb = Verb::hold});
  const std::vector<Vec2> posts = positions_of(arena, "guards");
  arena.order("army", Verb::move, at(2500, 1150));
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 400));
  require_gathered(arena, "army", at(2500, 1150), 250_fx);
  CHECK(positions_of(arena, "guards") == posts);
}

TEST_CASE("a group move gives each unit its own place") {
  Arena arena(unit("army", "swordsman", 0, 600, 600, 30) +
              unit("army", "pikeman", 0, 600, 1400, 30));
  arena.order("army", Verb::move, at(2300, 1024));
  arena.step();
  std::set<std::pair<int, int>> places;
  for (const Slot slot : arena.slots("army")) {
    places.emplace(arena.units().destination[slot].x.raw, arena.units().destination[slot].y.raw);
  }
  CHECK(places.size() == 60);
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 250));
  require_gathered(arena, "army", at(2300, 1024), 400_fx);
}

TEST_CASE("1,000 units sent at a walled-in target stop at the nearest point, on a few searches") {
  const bench::Scene siege = bench::make_scene("siege", {.units = 1000}).value();
  Arena arena(siege.setup);
  std::vector<Command> commands;
  siege.direct(0, commands);
  arena.send(commands.at(0));
  arena.step(700);
  std::vector<Slot> army(1000);
  std::iota(army.begin(), army.end(), 1);
  // The wall's outer face is 320 from the target.
  require_packed_toward(arena, army, arena.units().position[1001], 400_fx);
  CHECK(*arena.world().match.searches <= 4);
  CHECK(arena.match().router().search_work() < 1000);
}

TEST_CASE("1,000 units sent into a closed yard come to rest outside it") {
  Arena arena(
      unit("army", "pikeman", 0, 900, 1500, 1000),
      {.size = {128, 96},
       .map = "walls = [[80, 40, 16, 1], [80, 55, 16, 1], [80, 40, 1, 16], [95, 40, 1, 16]]"});
  arena.order("army", Verb::move, at(2816, 1536));
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 700));
  arena.step();
  require_packed_toward(arena, arena.slots("army"), at(2816, 1536), 340_fx);
  CHECK(*arena.world().match.searches <= 32);
}

TEST_CASE("100 attackers chase 20 runners on a bounded number of searches") {
  const bench::Scene chase = bench::make_scene("chase", {.units = 120}).value();
  Arena arena(chase.setup);
  std::uint32_t searches = 0;
  while (arena.tick() < 600) {
    std::vector<Command> commands;
    chase.direct(arena.tick(), commands);
    for (const Command& command : commands) arena.send(command);
    arena.step();
    REQUIRE(*arena.world().match.searches - searches <= 16);
    searches = *arena.world().match.searches;
  }
  // Planning every 400 ms would take 7,500 for the attackers alone.
  CHECK(searches < 1000);
  CHECK(searches > 50);
  std::set<EntityId> caught;
  for (const LoggedEvent& hit : arena.events(EventKind::hit)) caught.insert(hit.unit);
  CHECK(caught.size() == 20);
}

TEST_CASE("no arch over a gap that only just fits stands for long") {
  const int width = GENERATE(2, 3);
  const int start = GENERATE(range(0, 14));
  CAPTURE(width, start);
  Arena arena(unit("army", "swordsman", 0, 700 + start * 37 % 150, 1000 + start * 53 % 170, 40),
              {.map = wall_with_gap(47, 4, width)});
  arena.order("army", Verb::move, at(2500, 1024));
  arena.step();
  // In single file, with no waiting, they would take about 300 ticks.
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 1000));
  require_gathered(arena, "army", at(2500, 1024), 500_fx);
}
