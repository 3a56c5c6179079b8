// A group that is ordered as one.

#include <map>

#include "tests/core/compass.hpp"

using namespace phalanx;
using namespace phalanx::test;

namespace {

/// The siege starts in front and the melee behind.
std::string mixed_army(Compass way, int each) {
  return unit("army", "catapult", 0, way(-2100), each) +
         unit("army", "archer", 0, way(-2350, 250), each) +
         unit("army", "swordsman", 0, way(-2600), 2 * each) +
         unit("army", "hero", 0, way(-2500, -300));
}

double mean_ahead(Arena& arena, Compass way, const std::string& type) {
  double sum = 0;
  int count = 0;
  for (const Slot slot : arena.slots("army")) {
    if (arena.units().type[slot] != arena.type(type)) continue;
    sum += way.ahead(arena.units().position[slot]);
    ++count;
  }
  return sum / count;
}

/// From when the first comes near its place to when the last does.
Tick arrival_spread(Arena& arena) {
  std::map<Slot, Tick> arrived;
  const std::vector<Slot> army = arena.slots("army");
  REQUIRE(arena.run_until(
      [&] {
        for (const Slot slot : army) {
          if (arena.units().order[slot] == OrderKind::idle ||
              within(arena.units().position[slot], arena.units().destination[slot], 100_fx)) {
            arrived.try_emplace(slot, arena.tick());
          }
        }
        return arrived.size() == army.size();
      },
      1500));
  Tick first = arena.tick();
  for (const auto& [slot, tick] : arrived) first = std::min(first, tick);
  return arena.tick() - first;
}

}  // namespace

TEST_CASE("A mixed group arrives as one, with melee in front and siege behind") {
  const Compass way{GENERATE(0, 45, 100, 250)};
  const int each = GENERATE(1, 2, 3);
  const Verb verb = each == 3 ? Verb::attack_move : Verb::move;
  CAPTURE(way.degrees, each);
  Arena arena(mixed_army(way, each), field());
  arena.order("army", verb, way(2500));
  arena.step(300);
  CHECK(mean_ahead(arena, way, "swordsman") > mean_ahead(arena, way, "catapult"));
  CHECK(arrival_spread(arena) <= 40);
  // The slowest has about 4,600 to go, at 11.5 a tick.
  CHECK(arena.tick() < 470);
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 200));
  CHECK(mean_ahead(arena, way, "swordsman") > mean_ahead(arena, way, "archer"));
  CHECK(mean_ahead(arena, way, "archer") >= mean_ahead(arena, way, "catapult"));
}

TEST_CASE("A large mixed group that starts back to front arrives within five seconds") {
  const Compass way{GENERATE(0, 45, 100, 250)};
  CAPTURE(way.degrees);
  Arena arena(mixed_army(way, 8), field());
  arena.order("army", Verb::move, way(2500));
  arena.step(300);
  // Not all of its melee get past the siege on the way, so some must wade through at the end.
  CHECK(arrival_spread(arena) <= 100);
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 200));
  CHECK(mean_ahead(arena, way, "swordsman") > mean_ahead(arena, way, "catapult"));
  CHECK(mean_ahead(arena, way, "archer") >= mean_ahead(arena, way, "catapult"));
}

TEST_CASE("A group that runs free, or whose rules say so, goes at each one's speed") {
  const bool by_rule = GENERATE(false, true);
  Arena arena(std::string(by_rule ? "[tuning]\ngroup_pace = false\n" : "") +
                  unit("army", "hawk", 0, Compass{}(-2500)) +
                  unit("army", "worker", 0, Compass{}(-2500)),
              field());
  arena.order("army", {.verb = Verb::move, .at = Compass{}(2500), .run_free = !by_rule});
  CHECK(arrival_spread(arena) > 200);
}

TEST_CASE("Flyers keep the pace of the ground, leg after leg") {
  Arena arena(unit("army", "hawk", 0, Compass{}(-2500), 3) +
                  unit("army", "catapult", 0, Compass{}(-2500), 3),
              field());
  arena.order("army", Verb::move, Compass{}(0));
  arena.order("army", Verb::move, Compass{}(0, 2500), true);
  const std::vector<Slot> army = arena.slots("army");
  double widest = 0;
  REQUIRE(arena.run_until(
      [&] {
        widest = std::max(widest, apart(arena.units().position[army.front()],
                                        arena.units().position[army.back()]));
        return arena.is_idle("army");
      },
      600));
  CHECK(widest < 300);
}

TEST_CASE("A group does not wait for a straggler from across the map") {
  Arena arena(unit("army", "swordsman", 0, Compass{}(1000), 6) +
                  unit("army", "worker", 0, Compass{}(-2900)),
              field());
  arena.order("army", Verb::move, Compass{}(2500));
  arena.step(125);
  CHECK(mean_ahead(arena, {}, "swordsman") > 2400);
}

TEST_CASE("A move with a line forms ranks along it, which face away from where they came") {
  const Compass way{GENERATE(0, 30, 215)};
  const int count = GENERATE(2, 9, 25);
  const int side = GENERATE(1, -1);
  CAPTURE(way.degrees, count, side);
  Arena arena(unit("army", "swordsman", 0, way(-1200), count) +
                  unit("army", "archer", 0, way(-1000, 400), 4),
              field());
  arena.order("army",
              {.verb = Verb::smart, .at = way(0, -400 * side), .line_to = way(0, 400 * side)});
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 500));
  arena.step(20);
  int on_line = 0;
  double widest = 0;
  for (const Slot slot : arena.slots("army")) {
    const Vec2 position = arena.units().position[slot];
    on_line += std::abs(way.ahead(position)) < 36 ? 1 : 0;
    widest = std::max(widest, std::abs(way.aside(position)));
    CHECK(way.ahead(position) < 70);
    CHECK(separation(arena.units().facing[slot], Angle::from_degrees(way.degrees)) < 200);
  }
  CHECK(on_line >= std::min(count, 11));
  CHECK(on_line <= std::min(count, 12));
  CHECK(std::abs(widest - 400) < 60);
  CHECK(mean_ahead(arena, way, "archer") < mean_ahead(arena, way, "swordsman") - 50);
}

TEST_CASE("A line makes way for a friend, whichever way it faces") {
  const Compass way{GENERATE(0, 70, 200)};
  const int turn = GENERATE(0, 90, 180);
  CAPTURE(way.degrees, turn);
  Arena arena(unit("line", "swordsman", 0, way(0), 24) + unit("walker", "worker", 0, way(-900)),
              field());
  arena.order("line", {.verb = Verb::move,
                       .at = way(0, -380),
                       .line_to = way(0, 380),
                       .facing = Angle::from_degrees(way.degrees + turn)});
  arena.step(200);
  arena.order("walker", Verb::move, way(900));
  arena.step();
  // The walk itself takes 190 ticks.
  REQUIRE(arena.run_until([&] { return arena.is_idle("walker"); }, 230));
  CHECK(arena.position("walker") == way(900));
}

TEST_CASE("A facing turns the front of a block, and lasts into a queued hold") {
  const Compass front{GENERATE(90, 180, 300)};
  Arena arena(mixed_army({}, 2), field());
  arena.order(
      "army",
      {.verb = Verb::move, .at = Compass{}(0), .facing = Angle::from_degrees(front.degrees)});
  arena.order("army", {.verb = Verb::hold, .queue = true});
  arena.step(600);
  CHECK(mean_ahead(arena, front, "swordsman") > mean_ahead(arena, front, "catapult") + 50);
  for (const Slot slot : arena.slots("army")) {
    CHECK(arena.units().order[slot] == OrderKind::hold);
    CHECK(separation(arena.units().facing[slot], Angle::from_degrees(front.degrees)) < 200);
  }
}

TEST_CASE("A line that runs into a wall or off the map puts nobody there") {
  Arena arena(unit("army", "swordsman", 0, 400, 1000, 20), {.map = "walls = [[40, 0, 10, 30]]"});
  arena.order("army", {.verb = Verb::move, .at = at(1400, 500), .line_to = at(1400, 9000)});
  CHECK(arena.step_for_refusal() == Refusal::off_map);
  arena.order("army", {.verb = Verb::move, .at = at(1400, 500), .line_to = at(1400, 1500)});
  REQUIRE(arena.run_until([&] { return arena.is_idle("army"); }, 500));
  CHECK(arena.events(EventKind::refused).size() == 1);
  for (const Slot slot : arena.slots("army")) CHECK(arena.units().position[slot].y > 900_fx);
}

TEST_CASE("A line, a facing and running free survive the wire") {
  const Action action{.verb = Verb::patrol,
                      .at = at(5, 6),
                      .line_to = at(-7, 8),
                      .facing = Angle{65535},
                      .run_free = true};
  CHECK(decode_action(encode_action(action)) == action);
}
