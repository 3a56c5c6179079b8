#include <algorithm>

#include "bench/scene.hpp"
#include "core/query/sight.hpp"
#include "tests/core/arena.hpp"

using namespace phalanx;
using namespace phalanx::test;

namespace {

/// What each unit meant to do in the match's next step, and who was awake for it.
struct Decisions {
  Intents intents;
  std::vector<bool> awake;
};

Decisions step_and_note(Match& match, std::span<const Command> commands) {
  Decisions decisions;
  match.observe_phases([&](std::string_view phase) {
    if (phase != "orders") return;
    const World& world = match.world();
    decisions = {world.intents, std::vector<bool>(world.units.rows())};
    for (std::uint32_t chunk = 0; chunk < world.awake.chunks(); ++chunk) {
      for (const Slot slot : world.awake.of_chunk(chunk)) decisions.awake[slot] = true;
    }
  });
  match.step(commands);
  match.observe_phases({});
  return decisions;
}

std::size_t count_awake(Arena& arena) {
  return std::ranges::count(step_and_note(arena.match(), {}).awake, true);
}

}  // namespace

TEST_CASE("those who nap would have decided the same with a full look") {
  const bench::Scene scene =
      bench::make_scene(GENERATE("war", "clash", "brawl", "march"), {.units = 2000}).value();
  Arena arena(scene.setup);
  Match& match = arena.match();
  int sleepers = 0;
  for (std::vector<Command> commands; match.tick() < 400; commands.clear()) {
    scene.direct(match.tick(), commands);
    if (match.tick() % 7 != 0) {
      match.step(commands);
      continue;
    }
    const std::unique_ptr<Simulation> copy = match.clone({});
    Match& watchful = dynamic_cast<Match&>(*copy);
    const World& world = watchful.world();
    std::vector<bool> target_in_sight(world.units.rows());
    for (Slot slot = 1; slot < world.units.rows(); ++slot) {
      target_in_sight[slot] =
          world.units.target[slot] == EntityId::none ||
          can_see(world, world.units.owner[slot], world.units.find(world.units.target[slot]));
      watchful.world().units.wake(slot);
    }
    const Decisions full = step_and_note(watchful, commands);
    const Decisions napping = step_and_note(match, commands);
    for (Slot slot = 1; slot < target_in_sight.size(); ++slot) {
      if (napping.awake[slot] || !full.awake[slot] || !target_in_sight[slot]) continue;
      ++sleepers;
      const Intent& asleep = napping.intents[slot];
      const Intent& awake = full.intents[slot];
      CAPTURE(match.tick(), slot, asleep.aim, awake.aim);
      if (asleep.aim == Aim::doze) {
        // Its enemy may have come within reach. The next test bounds how late it sees that.
        REQUIRE((awake.moves() || world.units.order[slot] != OrderKind::move));
      } else {
        REQUIRE((awake.aim == Aim::strike ? Aim::face : awake.aim) == asleep.aim);
        REQUIRE((awake.quarry == asleep.quarry || asleep.aim == Aim::act));
        REQUIRE(world.units.swing_since[slot] == match.world().units.swing_since[slot]);
        // One that marches looks round without waking. A test below bounds how late it does.
        REQUIRE((!awake.looks || asleep.aim == Aim::travel));
      }
    }
  }
  CHECK(sleepers > 2000);
}

TEST_CASE(
    "one that naps in a press strikes an enemy that comes within reach as soon as any would") {
  Arena arena(
      "[types.biter]\nhp = 9000\nspeed = 270\nradius = 16\nacquisition = 2000\nweapons = [{ damage "
      "= 1, cooldown = 1, range = 40 }]\n"
      "[types.visitor]\nbase = 'dummy'\nspeed = 270\nradius = 16\nweapons = [{ damage = 1, "
      "cooldown = 60, range = 40 }]\n" +
      unit("press", "biter", 0, 1000, 1000, 150) + unit("bait", "visitor", 1, 1500, 1000) +
      unit("visitor", "visitor", 1, 3000, 1900));
  arena.order("bait", {.verb = Verb::hold});
  arena.order("visitor", {.verb = Verb::hold});
  arena.step(GENERATE(200, 207, 215, 222));
  CHECK(count_awake(arena) < 75);

  arena.order("visitor", Verb::move, arena.position("bait"));
  const auto is_near = [&](Slot slot) { return arena.gap(slot, arena.slot("visitor")) <= 40; };
  REQUIRE(arena.run_until([&] { return std::ranges::any_of(arena.slots("press"), is_near); }, 400));
  const auto is_after_it = [&](Slot slot) {
    return arena.units().target[slot] == arena.id("visitor");
  };
  CHECK(arena.run_until([&] { return std::ranges::any_of(arena.slots("press"), is_after_it); }, 6));
}

TEST_CASE("a fighter that naps through its cooldown wakes as soon as its target moves or dies") {
  Arena arena(
      "[types.slow]\nhp = 100\nspeed = 270\nweapons = [{ damage = 1, cooldown = 5, range = 60 }]\n"
      "[types.runner]\nbase = 'dummy'\nspeed = 100\n" +
      unit("fighter", "slow", 0, 500, 500) + unit("victim", "runner", 1, 560, 500));
  arena.order("victim", {.verb = Verb::hold});
  arena.step(40);
  REQUIRE(arena.units().nap[arena.slot("fighter")] == Nap::fighting);
  arena.order("victim", Verb::move, at(2000, 500));
  REQUIRE(
      arena.run_until([&] { return arena.units().pose[arena.slot("victim")] == Pose::walk; }, 10));
  CHECK(step_and_note(arena.match(), {}).awake[arena.slot("fighter")]);
}

TEST_CASE("an army at rest is awake only to look for enemies") {
  Arena arena(unit("army", "swordsman", 0, 1500, 1000, 384));
  arena.step(20);
  std::size_t turns = 0;
  for (int tick = 0; tick < 6; ++tick) turns += count_awake(arena);
  CHECK(turns == 384);
}

TEST_CASE("an army on the march thinks only now and then, and loses no ground by it") {
  Arena arena(unit("army", "swordsman", 0, 500, 1000, 96));
  arena.order("army", Verb::move, at(2800, 1000));
  arena.step(30);
  Arena watchful = arena.reloaded();
  const auto mean_x = [](Arena& of) {
    double sum = 0;
    for (const Slot slot : of.slots("army")) sum += of.units().position[slot].x.floor();
    return sum / 96;
  };
  const double start = mean_x(arena);
  std::size_t turns = 0;
  for (int tick = 0; tick < 60; ++tick) {
    turns += count_awake(arena);
    for (const Slot slot : watchful.slots("army")) watchful.units().wake(slot);
    watchful.step();
  }
  CHECK(turns < 96 * 60 / 4);
  CHECK(mean_x(arena) - start > 0.99 * (mean_x(watchful) - start));
}

TEST_CASE("one that marches in a nap obeys a new order in the next tick") {
  Arena arena(unit("walker", "swordsman", 0, 500, 1000));
  arena.order("walker", Verb::move, at(2800, 1000));
  arena.step(GENERATE(20, 21, 22, 23, 24, 25));
  const Vec2 place = arena.position("walker");
  arena.order("walker", {.verb = Verb::stop});
  arena.step(3);
  CHECK(arena.position("walker") == place);
}

TEST_CASE("the ranks behind a front that does not move come to rest, whoever ordered them") {
  std::string entries = "[types.swordsman]\nhp = 100000\n";
  const std::vector<std::string> groups{"a", "b", "c", "d"};
  for (int index = 0; index < 4; ++index)
    entries += unit(groups[to_size(index)], "swordsman", 0, 700, 300 + 480 * index, 150);
  for (int y = 32; y < 2048; y += 64) entries += unit("wall", "swordsman", 1, 2400, y);
  Arena arena(entries);
  arena.order("wall", {.verb = Verb::hold});
  for (const std::string& group : groups) arena.order(group, Verb::attack_move, at(2900, 1024));
  arena.step(300);
  std::size_t turns = 0;
  for (int tick = 0; tick < 30; ++tick) turns += count_awake(arena);
  CHECK(turns < 600 * 30 / 4);
}

TEST_CASE("one that marches in a nap sees an enemy within 300 ms") {
  Arena arena(unit("walker", "swordsman", 0, 300, 1000) +
              unit("foe", "dummy", 1, 1800 + 14 * GENERATE(range(0, 12)), 1100));
  arena.order("walker", Verb::attack_move, at(3000, 1000));
  const Slot walker = arena.slot("walker");
  const double acquisition = arena.world().type_of(walker).acquisition.floor();
  REQUIRE(arena.run_until([&] { return arena.gap(walker, arena.slot("foe")) < acquisition; }, 200));
  CHECK(arena.run_until([&] { return arena.units().target[walker] == arena.id("foe"); }, 6));
}
