#include "tests/core/town.hpp"

namespace phalanx::test {
namespace {

const Stage foggy_field{.size = {160, 64}, .fog = true, .players = 3};

std::optional<Button> button_for(const View& view, EntityId unit, Verb verb,
                                 std::uint16_t subject = 0) {
  for (const Button& button : view.command_card(unit)) {
    if (button.action.verb == verb && button.action.subject == subject) return button;
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("a view lists what is in sight, with its relation, and nothing else") {
  Town town(unit("own", "worker", 0, 300, 300) + unit("ally", "hare", 2, 500, 300) +
                unit("foe", "dummy", 1, 300, 700) + unit("ghost", "shade", 1, 400, 500) +
                unit("far", "dummy", 1, 4000, 300) + alliance(0, 2, "'passive'"),
            {}, foggy_field);
  town.step(2);
  const View view = town.view();
  std::vector<std::pair<EntityId, Relation>> listed;
  for (const UnitView& unit : view.units()) listed.emplace_back(unit.id, unit.relation);
  CHECK(listed == decltype(listed){{town.id("own"), Relation::friendly},
                                   {town.id("ally"), Relation::neutral},
                                   {town.id("foe"), Relation::enemy}});
  for (const EntityId id : {town.id("ghost"), town.id("far"), EntityId{999}, EntityId::none}) {
    CHECK_FALSE(view.info(id));
    CHECK(view.command_card(id).empty());
  }
}

TEST_CASE("a view tells where a spell fell only if the player sees that place") {
  const int aim = GENERATE(1100, 1900);
  Town town("[types.worker]\nsight = 600\n" + unit("own", "worker", 0, 800, 300) +
                unit("caster", "hero", 1, 1300, 300),
            {}, foggy_field);
  town.order("caster", {.verb = Verb::stance, .subject = std::uint16_t(Stance::hold_fire)});
  town.order("caster",
             {.verb = Verb::cast, .at = at(aim, 300), .subject = town.ability("firestorm")});
  REQUIRE(town.run_until([&] { return !town.events(EventKind::cast).empty(); }, 40));
  const auto point_told = [&](PlayerId player) {
    const std::vector<EventView> events = town.view(player).events();
    const auto cast = std::ranges::find(events, EventKind::cast,
                                        [](const EventView& seen) { return seen.event.kind; });
    REQUIRE(cast != events.end());
    return cast->event.point;
  };
  CHECK(point_told(1) == at(aim, 300));
  CHECK(point_told(0) == (aim == 1100 ? std::optional(at(aim, 300)) : std::nullopt));
}

TEST_CASE("a foreign unit can be inspected, but shows no card, queue or orders") {
  Town town(unit("hall", "hall", 1, 512, 512) + unit("hand", "worker", 1, 900, 512));
  town.ask("hall", {.verb = Verb::train, .subject = town.type("worker")}, 1);
  town.ask("hall", {.verb = Verb::rally, .at = at(9, 9)}, 1);
  town.order("hand", Verb::move, at(2000, 512));
  town.order("hand", Verb::patrol, at(2000, 1500), true);
  town.step();
  const InfoPanel hall = *town.view(0).info(town.id("hall"));
  CHECK(hall.unit.max_hp == 1500_fx);
  CHECK(hall.queue.empty());
  CHECK_FALSE(hall.rally);
  CHECK(town.view(0).command_card(town.id("hall")).empty());
  CHECK(town.view(0).info(town.id("hand"))->waypoints.empty());
  CHECK(town.view(0).info(town.id("hand"))->unit.order.kind == OrderKind::idle);

  CHECK(town.info("hall").queue.at(0).ticks.total == 280);
  const std::vector<OrderView> waypoints = town.info("hand").waypoints;
  REQUIRE(waypoints.size() == 2);
  CHECK(waypoints[1].kind == OrderKind::patrol);
  CHECK(waypoints[1].point == at(2000, 1500));
}

TEST_CASE("a button on the card says what the command would meet") {
  Town town(unit("barracks", "barracks", 0, 512, 512) + unit("hero", "hero", 0, 900, 512),
            {100, 0});
  const EntityId barracks = town.id("barracks");
  CHECK_FALSE(button_for(town.view(), barracks, Verb::cancel));
  for (const auto& [type, refusal] : {std::pair("archer", Refusal::missing_requirement),
                                      {"swordsman", Refusal::no_gold},
                                      {"pikeman", Refusal::none}}) {
    const Button button = button_for(town.view(), barracks, Verb::train, town.type(type)).value();
    CHECK(button.refusal == refusal);
    CHECK(town.ask("barracks", button.action) == refusal);
  }
  CHECK(button_for(town.view(), barracks, Verb::cancel));

  town.ask("hero", {.verb = Verb::cast, .at = at(1200, 512), .subject = town.ability("firestorm")});
  const Button spell =
      button_for(town.view(), town.id("hero"), Verb::cast, town.ability("firestorm")).value();
  CHECK(spell.refusal == Refusal::not_ready);
  CHECK(spell.ready_at == town.tick() - 1 + 200);
}

TEST_CASE("a view gives the ordered selection, its subgroup, idle workers and heroes") {
  Town town(unit("hands", "worker", 0, 500, 500, 2) + unit("busy", "worker", 0, 700, 500) +
            unit("hero", "hero", 0, 900, 500) + unit("theirs", "hero", 1, 2900, 1900));
  town.order("busy", Verb::move, at(700, 1500));
  town.send(0, {.verb = Verb::select, .at = at(0, 0), .corner = at(1000, 1000)});
  town.send(0, {.verb = Verb::focus});
  town.step();
  const View view = town.view();
  CHECK(view.selection().front() == town.id("hero"));
  CHECK(view.focus() == town.id("hands"));
  CHECK(view.subgroup().size() == 3);
  CHECK(view.idle_workers() == town.ids("hands"));
  CHECK(view.heroes().size() == 1);
  CHECK(view.events().back().event.detail == std::uint16_t(Cue::subgroup));
  CHECK(town.view(1).events().empty());
}

TEST_CASE("a view shows neither events nor shots in the fog, and none of another's business") {
  Town town(unit("own", "worker", 0, 300, 300) + unit("hall", "hall", 1, 700, 700) +
                unit("bow", "archer", 1, 4000, 500) + unit("prey", "hare", 2, 4300, 500),
            Town::rich, foggy_field);
  town.ask("hall", {.verb = Verb::train, .subject = town.type("worker")}, 1);
  town.send(1, {.verb = Verb::stop});
  std::size_t events = 0;
  std::size_t shots = 0;
  while (town.events(EventKind::trained).empty()) {
    town.step();
    REQUIRE(town.view(0).events().empty());
    REQUIRE(town.view(0).projectiles().empty());
    events += town.view(1).events().size();
    shots += town.view(1).projectiles().size();
  }
  CHECK(events == 4);  // The refusal, the hit, the death and the new worker.
  CHECK(shots > 0);
}

TEST_CASE("a view remembers buildings and ground, and judges a site by what it knows") {
  Town town(unit("scout", "hawk", 0, 3000, 500) + unit("farm", "farm", 1, 4032, 512) +
                unit("unseen", "farm", 1, 4992, 1920),
            {}, {.size = {160, 64}, .map = "water = [[0, 0, 4, 4]]", .fog = true});
  const View view = town.view();
  const TypeId farm = town.type("farm");
  CHECK(view.remembered_buildings().empty());
  CHECK(view.visibility_at(at(4032, 512)) == Visibility::visible);
  town.order("scout", Verb::move, at(500, 500));
  town.step(200);
  town.slay("farm");
  CHECK(view.events().empty());
  CHECK(view.remembered_buildings().at(0).position == at(4032, 512));
  CHECK(view.visibility_at(at(4032, 512)) == Visibility::explored);
  CHECK(view.visibility_at(at(4992, 1920)) == Visibility::unexplored);
  CHECK_FALSE(view.could_build(farm, at(4032, 512)));
  CHECK(view.could_build(farm, at(4992, 1920)));
  CHECK(view.terrain_at(at(64, 64)).surface == Surface::water);
  CHECK_FALSE(view.could_build(farm, at(128, 128)));
  CHECK_FALSE(view.could_build(farm, at(-500, 128)));
  CHECK_FALSE(view.could_build(town.type("worker"), at(800, 800)));
}

}  // namespace phalanx::test
