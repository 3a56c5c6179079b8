// Nobody is stuck in silence.

#include <set>

#include "tests/core/compass.hpp"

using namespace phalanx;
using namespace phalanx::test;

namespace {

/// A wall across the map, four cells thick, with a gap of four cells that begins `aside` cells off.
std::string wall_with_gap(Compass way, int aside) {
  return boxes("walls", {way.box(-2, -96, 2, aside), way.box(-2, aside + 4, 2, 96)});
}

}  // namespace

TEST_CASE("An attacker goes to the nearest place from which it can strike") {
  const std::string type = GENERATE("archer", "mystic", "catapult");
  const Compass way{GENERATE(0, 90, 180)};
  const int count = GENERATE(1, 5);
  CAPTURE(type, way.degrees, count);
  Arena arena(unit("mine", type, 0, way(-1500), count) + unit("post", "dummy", 1, way(200)),
              field(boxes("water", {way.box(-4, -96, 4, 80)})));
  arena.order("mine", Verb::attack, "post");
  arena.step(200);
  for (const EntityId id : arena.ids("mine")) CHECK_FALSE(arena.hits_by(id).empty());
  for (const Slot slot : arena.slots("mine")) CHECK(way.ahead(arena.units().position[slot]) < 0);
}

TEST_CASE("An order that no way leads to ends with a reason") {
  const Verb verb = GENERATE(Verb::move, Verb::attack_move, Verb::attack, Verb::follow, Verb::cast,
                             Verb::attack_ground);
  const Compass way{GENERATE(0, 270)};
  const int count = GENERATE(1, 9);
  CAPTURE(verb, way.degrees, count);
  Arena arena(unit("mine", verb == Verb::attack_ground ? "catapult" : "hero", 0, way(-900), count) +
                  unit("post", "dummy", verb == Verb::follow ? 0 : 1, way(1600)),
              field(boxes("water", {way.box(-4, -96, 4, 96)})));
  arena.order("mine", {.verb = verb,
                       .target = arena.id("post"),
                       .at = way(1600),
                       .subject = arena.ability("firestorm")});
  arena.step();
  REQUIRE(arena.run_until([&] { return arena.is_idle("mine"); }, 400));
  CHECK(refusals(arena, Refusal::unreachable) == unsigned(count));
}

TEST_CASE("A patrol that cannot reach its end says so once, and turns where it must") {
  Arena arena(unit("mine", "swordsman", 0, Compass{}(-900)),
              field(boxes("water", {Compass{}.box(-4, -96, 4, 96)})));
  arena.order("mine", Verb::patrol, Compass{}(900));
  arena.step(500);
  CHECK(refusals(arena, Refusal::unreachable) == 1);
  CHECK(arena.run_until([&] { return arena.position("mine") == Compass{}(-900); }, 150));
}

TEST_CASE("A march is not drawn off by what lies a long way round") {
  const std::string lure = GENERATE("farm", "frail", "tower");
  const Compass way{GENERATE(0, 90)};
  const int count = GENERATE(1, 12);
  const int ford = GENERATE(30, 80, 96);
  CAPTURE(lure, way.degrees, count, ford);
  Arena arena("[types.swordsman]\nhp = 9000\n[types.frail]\nbase = 'dummy'\nhp = 100\n" +
                  unit("mine", "swordsman", 0, way(-300, -1200), count) +
                  unit("lure", lure, 1, way(256)),
              field(boxes("water", {way.box(-4, -ford, 4, 96)})));
  arena.order("mine", Verb::attack_move, way(-300, 2000));
  arena.step();
  REQUIRE(arena.run_until([&] { return arena.is_idle("mine"); }, ford == 30 ? 3000 : 300));
  require_near(arena, "mine", way(-300, 2000), 300);
}

TEST_CASE("Artillery with its back to the wall drives aside to fire") {
  const Compass way{GENERATE(0, 90, 180, 270)};
  const std::string behind = GENERATE("farm", "wall", "men", "corner");
  const Verb verb = GENERATE(Verb::attack, Verb::attack_ground, Verb::stop);
  CAPTURE(way.degrees, behind, verb);
  std::string entries = unit("gun", "catapult", 0, way(0)) + unit("target", "farm", 1, way(192));
  std::string map;
  if (behind == "farm") entries += unit("own", "farm", 0, way(-128));
  if (behind == "wall") map = boxes("walls", {way.box(-4, -30, -2, 30)});
  if (behind == "corner") map = boxes("walls", {way.box(-4, -30, -2, 30), way.box(-4, 2, 30, 4)});
  for (int aside = -128; behind == "men" && aside <= 128; aside += 64)
    entries += unit("own", "dummy", 0, way(-70, aside));
  Arena arena(entries, field(map));
  const std::vector<EntityId> target = arena.ids("target");
  arena.order("gun", {.verb = verb, .target = target[0], .at = way(192)});
  CHECK(arena.run_until([&] { return hits_on(arena, target) > 0; }, 200));
}

TEST_CASE("Artillery with nowhere to back off to says so") {
  const Compass way;
  Arena arena(unit("gun", "catapult", 0, way(0)) + unit("target", "farm", 1, way(192)),
              field(boxes("walls", {way.box(-4, -4, -2, 4), way.box(-4, -4, 10, -2),
                                    way.box(-4, 2, 10, 4)})));
  arena.order("gun", Verb::attack, "target");
  arena.step(100);
  CHECK(refusals(arena, Refusal::too_close) == 1);
  CHECK(arena.is_idle("gun"));
}

TEST_CASE("Attackers break through the enemy buildings that bar their way, and no others") {
  const Verb verb = GENERATE(Verb::attack_move, Verb::attack, Verb::move);
  const Compass way{GENERATE(0, 270)};
  const int aside = GENERATE(-2, 36);
  const int count = GENERATE(2, 10);
  CAPTURE(verb, way.degrees, aside, count);
  const std::string type = aside < 0 ? "pikeman" : "swordsman";
  Arena arena("[types.farm]\nhp = 100\n[types.frail]\nbase = 'dummy'\nhp = 100\n" +
                  unit("mine", type, 0, way(-1000), count) +
                  unit("plug", "farm", 1, way(0, aside * 32 + 64)) +
                  unit("aside", "farm", 1, way(-128, -1100)) + unit("post", "frail", 1, way(1200)),
              field(wall_with_gap(way, aside)));
  arena.order("mine", {.verb = verb, .target = arena.id("post"), .at = way(1400)});
  arena.step();
  REQUIRE(arena.run_until([&] { return arena.is_idle("mine"); }, 1200));
  if (verb == Verb::move) {
    CHECK(refusals(arena, Refusal::unreachable) == unsigned(count));
    return;
  }
  CHECK(arena.slots("post").empty());
  CHECK(arena.slots("aside").size() == 1);
  CHECK(arena.events(EventKind::refused).empty());
}

TEST_CASE("Attackers leave a barrier alone once the target behind it is dead") {
  const Compass way{GENERATE(0, 270)};
  const std::string type = GENERATE("swordsman", "pikeman");
  CAPTURE(way.degrees, type);
  Arena arena("[types.farm]\nhp = 9000\n[types.frail]\nbase = 'dummy'\nhp = 20\n" +
                  unit("mine", type, 0, way(-600), 3) +
                  unit("plug", "farm", 1, way(0, 36 * 32 + 64)) +
                  unit("post", "frail", 1, way(700)) + unit("hawk", "hawk", 0, way(700, 400)),
              field(wall_with_gap(way, 36)));
  arena.order("hawk", {.verb = Verb::stance, .subject = std::uint16_t(Stance::hold_fire)});
  arena.order("mine", {.verb = Verb::attack, .target = arena.id("post")});
  const Slot first = arena.slots("mine").front();
  REQUIRE(arena.run_until([&] { return arena.units().target[first] == arena.id("plug"); }, 600));
  arena.order("hawk", {.verb = Verb::attack, .target = arena.id("post")});
  REQUIRE(arena.run_until([&] { return arena.slots("post").empty(); }, 200));
  arena.step(40);
  for (const Slot slot : arena.slots("mine")) CHECK(arena.units().order[slot] != OrderKind::attack);
}

TEST_CASE("Attackers cut through a wall of buildings that is two deep") {
  const Compass way;
  std::string entries = "[types.farm]\nhp = 60\n" + unit("mine", "swordsman", 0, way(-1200), 4) +
                        unit("post", "hall", 1, way(0));
  for (int x = -4; x < 4; ++x) {
    for (int y = -4; y < 4; ++y) {
      if (x < -2 || x > 1 || y < -2 || y > 1)
        entries += unit("wall", "farm", 1, way(x * 128 + 64, y * 128 + 64));
    }
  }
  Arena arena(entries, field());
  const std::size_t standing = arena.slots("wall").size();
  arena.order("mine", Verb::attack, "post");
  REQUIRE(arena.run_until([&] { return hits_on(arena, arena.ids("post")) > 0; }, 900));
  CHECK(standing - arena.slots("wall").size() <= 5);
  CHECK(arena.events(EventKind::refused).empty());
}

TEST_CASE("Workers choose the depot that is nearest by the way that they must walk") {
  const Compass way{GENERATE(0, 90, 180)};
  const std::string barrier = GENERATE("walls", "water");
  const int end = GENERATE(60, 96);
  CAPTURE(way.degrees, barrier, end);
  Town town(unit("home", "hall", 0, way(-1400)) + unit("beyond", "hall", 0, way(320)) +
                unit("source", "mine", neutral_passive, way(-256)) +
                unit("crew", "worker", 0, way(-550), 3),
            {}, field(boxes(barrier, {way.box(-1, -96, 1, end)})));
  town.order("crew", Verb::harvest, "source");
  town.step(600);
  CHECK(town.events(EventKind::gathered).size() >= 8);
  for (const LoggedEvent& delivery : town.events(EventKind::gathered))
    CHECK(delivery.source == town.id("home"));
}

TEST_CASE("A builder steps off, and a recruit comes out, on their own side of a wall or a cliff") {
  const Compass way{GENERATE(0, 90, 180, 270)};
  const std::string barrier = GENERATE("walls", "water");
  const std::string type = GENERATE("pikeman", "swordsman");
  CAPTURE(way.degrees, barrier, type);
  Town town("[types.barracks]\ntime = 2\n[types." + type + "]\ntime = 1\n" +
                unit("builder", "worker", 0, way(-40)) + unit("food", "farm", 0, way(-2000)),
            Town::rich, field(boxes(barrier, {way.box(0, -96, 1, 96)})));
  town.order("builder", {.verb = Verb::build, .at = way(-128), .subject = town.type("barracks")});
  const EntityId barracks = town.await(EventKind::built, 200).unit;
  CHECK(way.ahead(town.position("builder")) < 0);
  town.send(0, {.verb = Verb::rally, .units = {{barracks}}, .at = way(600)});
  town.send(0, {.verb = Verb::train, .units = {{barracks}}, .subject = town.type(type)});
  CHECK(way.ahead(town.units().position[slot_of(town.await(EventKind::trained).unit)]) < 0);
}

TEST_CASE("A route leads to an unseen building, and round it once it is seen") {
  const Compass way{GENERATE(0, 90)};
  const int count = GENERATE(1, 8);
  Arena arena(unit("mine", "worker", 0, way(-2400), count) + unit("unseen", "farm", 1, way(0)),
              field(boxes("walls", {way.box(-2, -96, 2, -2), way.box(-2, 2, 2, 60)}), true));
  arena.order("mine", Verb::move, way(600));
  arena.step(120);
  CHECK(std::abs(way.aside(arena.position("mine"))) < 150);
  REQUIRE(arena.run_until([&] { return arena.is_idle("mine"); }, 900));
  require_near(arena, "mine", way(600), 200);
}

TEST_CASE(
    "Ranged ranks spread along the front until all of a dozen, and most of a host, can shoot") {
  const std::string type = GENERATE("archer", "mystic");
  const std::string target = GENERATE("dummy", "hall");
  const Verb verb = GENERATE(Verb::attack, Verb::attack_move);
  const int count = GENERATE(12, 36);
  CAPTURE(type, target, verb, count);
  const Compass way{count * 5};
  Arena arena("[types.hall]\nhp = 1000000\n" + unit("mine", type, 0, way(-1400), count) +
                  unit("post", target, 1, way(0)),
              field());
  arena.order("mine", {.verb = verb, .target = arena.id("post"), .at = way(0)});
  arena.step(count == 12 ? 150 : 260);
  std::set<EntityId> shooters;
  for (const LoggedEvent& hit : arena.events(EventKind::hit)) shooters.insert(hit.source);
  // A single rank round the target would hold 20 of the 36 by now.
  CHECK(shooters.size() >= (count == 12 ? 12U : 27U));
}
