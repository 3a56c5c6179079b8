// Skills, autocast, statuses, cargo and the result's figures, with no window.

#include <algorithm>
#include <string>

#include "render/sound/tones.hpp"
#include "tests/render/desk.hpp"

namespace phalanx::render {
namespace {

/// An open field with these entries of the list of units.
std::string field_with(const std::string& units) {
  return "rules = 'classic'\nplayer = [{}, {}]\nmap = { size = [64, 64], fog = false }\nunit = [" +
         units + "]";
}

void pass_ticks(Desk& desk, int ticks) {
  for (int step = 0; step < ticks; ++step) desk.tick();
}

TEST_CASE_METHOD(Camp, "a skill point is spent from the card, and a status then has an icon") {
  click(hero);
  tick();
  REQUIRE(news.snapshot->focus->skill_points == 1);
  press('O');
  CHECK_THAT(tip("Rally banner"), ContainsSubstring("1 skill point"));
  CHECK_THAT(tip("Rally banner"),
             ContainsSubstring("Heartens the friends nearby. Those near it get +"));
  click(button("Rally banner"));
  pass_ticks(*this, 40);
  CHECK(news.snapshot->focus->skill_points == 0);
  // With nothing left to spend, the card has gone back to the orders.
  CHECK(choice("Attack").key == 'A');
  REQUIRE_FALSE(news.snapshot->focus->statuses.empty());
  CHECK(controls.layout().at(widget(Widget::Kind::status).centre())->kind == Widget::Kind::status);
  CHECK_FALSE(
      Tips(*news.snapshot, news.status).of_status(news.snapshot->focus->statuses[0]).lines.empty());
}

TEST_CASE("a right-click on a spell turns its autocast on and off") {
  Desk desk(field_with("{ type = 'herbalist', owner = 0, at = [1024, 1024] }"));
  desk.click(desk.unit(0));
  desk.tick();
  const bool first = desk.choice("Soothe").button.autocast.value();
  for (const bool expected : {!first, first}) {
    desk.click(desk.button("Soothe"), with_right);
    desk.tick();
    CHECK(desk.choice("Soothe").button.autocast == expected);
  }
}

TEST_CASE("a passenger has a picture in its carrier's panel, and a click on it lets it out") {
  Desk desk(
      field_with("{ type = 'guard_tower', owner = 0, at = [1024, 1024] }, { type = 'archer', owner "
                 "= 0, at = [800, 1100] }"));
  const EntityId tower = desk.unit(0);
  const EntityId archer = desk.unit(1);
  desk.click(archer);
  desk.tick();
  desk.click(tower, with_right);
  pass_ticks(desk, 60);
  REQUIRE(desk.news.snapshot->find(archer) == nullptr);
  desk.click(tower);
  desk.tick();
  desk.click(desk.widget(Widget::Kind::passenger).centre());
  pass_ticks(desk, 20);
  CHECK(desk.news.snapshot->focus->passengers.empty());
  CHECK(desk.news.snapshot->find(archer) != nullptr);
}

TEST_CASE("a boat has a shape and a sound of its own, and so has a spell") {
  const Camp camp;
  const core::Catalogue& catalogue = camp.news.snapshot->land->catalogue;
  const auto boat = core::TypeId(std::ranges::find(catalogue.types, "boat", &core::TypeInfo::name) -
                                 catalogue.types.begin());
  CHECK(camp.controls.stage().looks[boat].shape == Shape::boat);
  CHECK(tone_for({.event = {.kind = core::EventKind::cue}, .type = boat}, catalogue) ==
        Tone::splash);
  CHECK(tone_for({.event = {.kind = core::EventKind::cast, .detail = 1}}, catalogue) ==
        Tone::spell);
}

TEST_CASE("a kill counts for the killer's owner") {
  Desk desk(
      field_with("{ type = 'ogre', owner = 0, at = [900, 1024] }, { type = 'worker', owner = 1, at "
                 "= [1024, 1024] }"));
  pass_ticks(desk, 600);
  std::string kills;
  for (const auto& [player, name, value] : desk.simulation->statistics()) {
    if (name == "kills") kills += std::to_string(value);
  }
  CHECK(kills == "10");
}

}  // namespace
}  // namespace phalanx::render
