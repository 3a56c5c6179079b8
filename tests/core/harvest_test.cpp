#include <set>

#include "core/effects/lifecycle.hpp"
#include "tests/core/town.hpp"

namespace phalanx::test {
namespace {

std::string mining_camp(int workers) {
  return unit("hall", "hall", 0, 512, 512) + unit("mine", "mine", neutral_passive, 1280, 512) +
         unit("hands", "worker", 0, 900, 512, workers);
}

std::string lumber_camp(int workers) {
  return unit("hall", "hall", 0, 512, 512) + unit("hands", "worker", 0, 850, 512, workers) +
         unit("wood", "tree", neutral_passive, 1120, 416, 12) + "columns = 3\nspacing = [64, 64]\n";
}

}  // namespace

TEST_CASE("a worker carries ten gold a trip, is hidden in the mine, and keeps at it") {
  Town town(mining_camp(1), {});
  town.order("hands", Verb::smart, "mine");
  town.send(0, {.verb = Verb::select, .units = town.ids("hands")});
  REQUIRE(town.run_until([&] { return town.info("hands").unit.hidden; }, 100));
  CHECK(town.view().selection().empty());
  CHECK_FALSE(town.view(1).info(town.id("hands")));
  CHECK(town.ask("hands", {.verb = Verb::stop}) == Refusal::not_controlled);
  town.await(EventKind::gathered);
  CHECK(town.gap("hands", "hall") <= 48);
  CHECK(town.funds() == Price{10, 0});
  town.await(EventKind::gathered);
  CHECK(town.funds() == Price{20, 0});
  CHECK(town.info("mine").deposit == 11980);
}

TEST_CASE("a woodcutter at the mouth of a lane lets a soldier out, and then cuts on") {
  const int tree_x = GENERATE(1056, 1088);
  const int worker_y = GENERATE(600, 740, 820);
  const std::string type = GENERATE("swordsman", "archer");
  CAPTURE(tree_x, worker_y, type);
  Town town(unit("soldier", type, 0, 1250, 800) + unit("hall", "hall", 0, 400, 800) +
                unit("hands", "worker", 0, 900, worker_y) +
                unit("wood", "tree", neutral_passive, tree_x, 896) +
                unit("edge", "tree", neutral_passive, tree_x - 64, 960) +
                unit("edge", "tree", neutral_passive, tree_x - 128, 960) +
                unit("edge", "tree", neutral_passive, tree_x - 192, 960),
            {}, {.map = "walls = [[32, 16, 12, 8], [35, 27, 9, 4], [43, 24, 1, 3]]"});
  town.order("hands", Verb::harvest, "wood");
  town.step(50);
  town.order("soldier", Verb::move, at(1200, 300));
  town.step();
  REQUIRE(town.run_until([&] { return town.is_idle("soldier"); }, 120));
  CHECK(town.units().position[town.slot("soldier")] == at(1200, 300));
  town.await(EventKind::gathered);
}

TEST_CASE("one worker is inside a mine at a time, and each gets its turn") {
  Town town(mining_camp(12), {});
  town.order("hands", Verb::harvest, "mine");
  std::ptrdiff_t most_inside = 0;
  for (int tick = 0; tick < 700; ++tick) {
    town.step();
    const std::vector<UnitView> units = town.view().units();
    most_inside = std::max(most_inside, std::count_if(units.begin(), units.end(),
                                                      [](const UnitView& u) { return u.hidden; }));
  }
  CHECK(most_inside == 1);
  std::set<EntityId> bringers;
  for (const LoggedEvent& event : town.events(EventKind::gathered)) bringers.insert(event.unit);
  CHECK(bringers.size() == 12);

  // They have been standing in each other. The arena requires that they part as they turn solid.
  for (int round = 0; round < 30; ++round) {
    town.order("hands", {.verb = Verb::stop});
    town.step();
  }
  CHECK(town.view().idle_workers().size() == 12);
}

TEST_CASE("a gold run passes through bodies that would stop any other walk") {
  Town town(unit("hall", "hall", 0, 512, 512) + unit("mine", "mine", neutral_passive, 1600, 512) +
                unit("hands", "worker", 0, 800, 512) + unit("plug", "dummy", 0, 1056, 512),
            {}, {.map = "walls = [[32, 0, 2, 15], [32, 17, 2, 47]]"});
  town.order("hands", Verb::move, at(1300, 512));
  town.step(100);
  CHECK(town.position("hands").x < 1056_fx);
  town.order("hands", Verb::harvest, "mine");
  town.await(EventKind::gathered, 300);
}

TEST_CASE("a mine gives exactly what it holds, and collapses") {
  Town town("[types.mine]\ndeposit = 35\n" + mining_camp(3), {});
  town.order("hands", Verb::harvest, "mine");
  town.step(500);
  CHECK(town.funds().gold == 35);
  CHECK(town.slots("mine").empty());
  CHECK(town.view().idle_workers().size() == 3);
}

TEST_CASE("trees fall, and workers go on to those behind them until the wood is gone") {
  Town town("[economy]\nchopping_time = 0.5\n" + lumber_camp(6), {});
  town.order("hands", Verb::smart, "wood");
  REQUIRE(
      town.run_until([&] { return town.slots("wood").empty() && town.is_idle("hands"); }, 4000));
  CHECK(town.funds() == Price{0, 12 * 50});
}

TEST_CASE("a worker sent to a tree that it cannot reach takes one that it can") {
  Town town(unit("hall", "hall", 0, 512, 512) + unit("hands", "worker", 0, 850, 512) +
                unit("wood", "tree", neutral_passive, 1120, 416, 49) +
                "columns = 7\nspacing = [64, 64]\n",
            {});
  town.order("hands", {.verb = Verb::harvest, .target = town.ids("wood")[24]});
  town.await(EventKind::gathered, 600);
}

TEST_CASE("a load goes to the nearest depot that takes it") {
  Town town(mining_camp(1) + unit("mill", "mill", 0, 1280, 900) +
            unit("foreign", "hall", 1, 1700, 512) +
            unit("tree", "tree", neutral_passive, 1056, 1056));
  town.order("hands", Verb::harvest, "mine");
  CHECK(town.await(EventKind::gathered).source == town.id("hall"));
  town.order("hands", Verb::harvest, "tree");
  CHECK(town.await(EventKind::gathered).source == town.id("mill"));
}

TEST_CASE("a load is kept through other orders, and a right-click on the hall returns it") {
  Town town(mining_camp(1), {});
  CHECK(town.ask("hands", {.verb = Verb::return_load}) == Refusal::no_load);
  town.order("hands", Verb::harvest, "mine");
  REQUIRE(town.run_until([&] { return town.info("hands").unit.carries.has_value(); }, 200));
  town.order("hands", Verb::move, at(900, 900));
  town.step(100);
  REQUIRE(town.info("hands").unit.carries == Resource::gold);
  SECTION("with a depot") {
    town.order("hands", Verb::smart, "hall");
    town.order("hands", Verb::move, at(300, 1000), true);
    town.await(EventKind::gathered);
    CHECK(town.order_of("hands") == OrderKind::move);
  }
  SECTION("without one") {
    town.slay("hall");
    CHECK(town.ask("hands", {.verb = Verb::return_load}) == Refusal::no_depot);
    CHECK(town.info("hands").unit.carries == Resource::gold);
  }
}

TEST_CASE("a miner comes out when its mine is destroyed") {
  Town town(mining_camp(1), {});
  town.order("hands", Verb::harvest, "mine");
  REQUIRE(town.run_until([&] { return town.info("hands").unit.hidden; }, 100));
  kill(town.world(), town.slot("mine"));
  town.step(4);
  CHECK(town.view().idle_workers() == town.ids("hands"));
}

TEST_CASE("a building is paid for on arrival, starts at a tenth, and blocks its footprint") {
  Town town(unit("hand", "worker", 0, 300, 512) + unit("loafer", "swordsman", 0, 1024, 512));
  CHECK(
      town.ask("hand", {.verb = Verb::build, .at = at(1030, 500), .subject = town.type("farm")}) ==
      Refusal::none);
  CHECK(town.funds() == Town::rich);
  const LoggedEvent founded = town.await(EventKind::founded);
  CHECK(town.funds() == Price{4920, 4980});
  const InfoPanel farm = *town.view().info(founded.unit);
  CHECK(farm.unit.position == at(1024, 512));
  CHECK(farm.unit.hp == 50_fx);
  CHECK_FALSE(town.world().ground.fits(at(1024, 512), 16_fx));
  CHECK(town.gap(town.slot("loafer"), slot_of(founded.unit)) >= 0);
  CHECK(town.view().purse().food.supply == 0);
  CHECK(town.await(EventKind::built).tick == founded.tick + 600);
  CHECK(town.view().info(founded.unit)->unit.hp == 500_fx);
  CHECK(town.view().purse().food.supply == 8);
  town.step(2);
  CHECK(town.is_idle("hand"));
}

TEST_CASE("a site is checked on arrival, and a refusal costs nothing") {
  const auto [entries, building, funds,
              reason] = GENERATE(table<std::string, std::string, Price, Refusal>({
      {unit("x", "dummy", 1, 1024, 512), "farm", Town::rich, Refusal::site_blocked},
      {unit("x", "tree", neutral_passive, 1056, 544), "farm", Town::rich, Refusal::site_blocked},
      {"", "farm", {79, 20}, Refusal::no_gold},
      {"", "farm", {80, 19}, Refusal::no_lumber},
      {"", "tower", Town::rich, Refusal::missing_requirement},
      {"[tuning]\nentity_limit = 1\n", "farm", Town::rich, Refusal::no_room},
  }));
  Town town(entries + unit("hand", "worker", 0, 300, 512), funds);
  CHECK(town.ask("hand",
                 {.verb = Verb::build, .at = at(1024, 512), .subject = town.type(building)}) ==
        Refusal::none);
  CHECK(town.await_refusal() == reason);
  CHECK(town.funds() == funds);
  CHECK(town.is_idle("hand"));
}

TEST_CASE(
    "a building grows only with a worker at it, faster with more, and cancels for three quarters") {
  Town town(unit("hand", "worker", 0, 800, 512) + unit("help", "worker", 0, 1200, 512, 2) +
            unit("mill", "mill", 0, 300, 300) + unit("foe", "dummy", 1, 1024, 900));
  town.ask("hand", {.verb = Verb::build, .at = at(1024, 512), .subject = town.type("tower")});
  const EntityId tower = town.await(EventKind::founded).unit;
  const auto work_in_100_ticks = [&] {
    town.step(60);
    const std::int64_t before = town.view().info(tower)->construction.done;
    town.step(100);
    return town.view().info(tower)->construction.done - before;
  };
  CHECK(work_in_100_ticks() == 100);
  town.order("help", {.verb = Verb::smart, .target = tower});
  CHECK(work_in_100_ticks() == 200);
  town.order("help", {.verb = Verb::stop});
  town.order("hand", {.verb = Verb::stop});
  CHECK(work_in_100_ticks() == 0);
  CHECK(town.hits_by(tower).empty());

  town.send(0, {.verb = Verb::cancel, .units = {{tower}}});
  town.step();
  CHECK(town.funds() == Price{5000 - 110 + 82, 5000 - 70 + 52});
  CHECK(town.world().ground.fits(at(1024, 512), 16_fx));
}

TEST_CASE("a worker at work makes way for a friend, and goes back to it") {
  Town town(unit("farm", "farm", 0, 1024, 512) + "hp = 1\n" + unit("hand", "worker", 0, 1024, 608) +
                unit("man", "swordsman", 0, 700, 608),
            Town::rich, {.map = "walls = [[30, 0, 4, 14], [30, 20, 4, 44]]"});
  town.order("hand", Verb::repair, "farm");
  town.order("man", Verb::move, at(1600, 608));
  town.step(300);
  CHECK(town.position("man") == at(1600, 608));
  const Fixed hp = town.info("farm").unit.hp;
  town.step(10);
  CHECK(town.info("farm").unit.hp > hp);
}

TEST_CASE("a worker that cannot get past a body gives up within ten seconds, and says why") {
  Town town(unit("hand", "worker", 0, 900, 512) + unit("plug", "dummy", 0, 1056, 512), Town::rich,
            {.map = "walls = [[32, 0, 2, 15], [32, 17, 2, 47]]"});
  town.ask("hand", {.verb = Verb::build, .at = at(1600, 512), .subject = town.type("farm")});
  CHECK(town.await_refusal() == Refusal::unreachable);
  CHECK(town.tick() <= 200);
}

TEST_CASE("a full repair costs 35% of the price and takes one and a half times the build time") {
  const std::string ruin =
      unit("hand", "worker", 0, 900, 512) + unit("farm", "farm", 0, 1024, 512) + "hp = 1\n";
  SECTION("with the money") {
    Town town(ruin);
    town.order("hand", Verb::smart, "farm");
    REQUIRE(town.run_until([&] { return town.info("farm").unit.hp == 500_fx; }, 1000));
    CHECK(town.tick() == Approx(900).margin(10));
    CHECK(town.funds() == Price{5000 - 28, 5000 - 7});
    CHECK(town.ask("hand", {.verb = Verb::repair, .target = town.id("farm")}) ==
          Refusal::not_needed);
  }
  SECTION("until it runs out") {
    Town town(ruin, {14, 100});
    town.order("hand", Verb::repair, "farm");
    CHECK(town.await_refusal() == Refusal::no_gold);
    CHECK(real(town.info("farm").unit.hp) == Approx(260).margin(10));
  }
}

TEST_CASE("workers repair machines, but neither people nor enemies") {
  Town town(unit("hand", "worker", 0, 900, 512) + unit("engine", "catapult", 0, 1024, 512) +
            "hp = 100\n" + unit("man", "swordsman", 0, 900, 700) + "hp = 100\n" +
            unit("foreign", "farm", 1, 2800, 1800) + "hp = 100\n");
  for (const char* name : {"man", "foreign"}) {
    CHECK(town.ask("hand", {.verb = Verb::repair, .target = town.id(name)}) ==
          Refusal::wrong_target);
  }
  CHECK(town.ask("man", {.verb = Verb::repair, .target = town.id("engine")}) ==
        Refusal::cannot_work);
  town.order("hand", Verb::smart, "engine");
  town.step(100);
  CHECK(town.info("engine").unit.hp > 120_fx);
}

}  // namespace phalanx::test
