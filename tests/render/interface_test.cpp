// The HUD's behaviour, words and settings, with no window.

#include "render/feed/palette.hpp"
#include "render/input/settings_file.hpp"
#include "render/text/reports.hpp"
#include "tests/render/desk.hpp"

namespace phalanx::render {
namespace {

bool overlap(Rect one, Rect other) {
  return glm::all(glm::lessThan(glm::max(one.low, other.low), glm::min(one.high, other.high)));
}

}  // namespace

TEST_CASE_METHOD(Camp, "in a pause the panel, the card and the alliances follow the player") {
  click(hero);
  tick();
  channel.publish(Status{.stage = Status::Stage::paused, .seat = 0});
  look();
  click(worker);
  look();
  CHECK(focus() == worker);
  CHECK(std::ranges::count(controls.card(), "Build", &Choice::label) == 1);
  drag(pixel_at({1300, 1750, 0}), pixel_at({1700, 2200, 0}));
  look();
  const core::TypeId first = news.snapshot->focus->unit.type;
  press(Key::tab);
  controls.set_alliance(1, core::Alliance::shared_vision, true);
  seconds = 60;
  look();
  const EntityId focused = focus();
  CHECK(news.snapshot->focus->unit.type != first);
  CHECK(controls.alliance_toward(1) == core::Alliance::shared_vision);

  tick();
  CHECK(selection().size() == 3);
  CHECK(focus() == focused);
  CHECK(news.snapshot->alliances[1] == core::Alliance::shared_vision);
}

TEST_CASE_METHOD(Camp, "groups and the camera come back from a save's memory") {
  select_squad();
  press('4', with_control);
  send({.wheel = 2}, Input::Kind::wheel, {});
  click(widget(Widget::Kind::minimap).low + 40.0F);
  Bytes saved = encode_memory(controls.memory());

  Camp loaded;
  loaded.controls.recall(decode_memory(saved).value());
  const Camera camera = loaded.controls.stage().camera;
  CHECK(glm::distance(camera.eye(), controls.stage().camera.eye()) < 3);
  loaded.press('4');
  loaded.tick();
  CHECK(loaded.selection() == selection());
  saved.pop_back();
  CHECK_FALSE(decode_memory(saved));
}

TEST_CASE("no two parts of the HUD overlap, in any window and at any scale") {
  Desk desk(R"(
    rules = "massive"
    player = [{}, {}]
    map = { size = [64, 64] }
    unit = [{ type = "hero", owner = 0, at = [1024, 1024], count = 7, items = ["potion"] },
            { type = "worker", owner = 0, at = [1024, 1024], count = 17 }])");
  desk.drag({70, 40}, {1200, 540});
  desk.tick();
  REQUIRE(desk.selection().size() == 24);
  const vec2 window =
      GENERATE(vec2(640, 480), vec2(800, 600), vec2(1100, 600), vec2(1280, 720), vec2(3840, 2160));
  desk.viewport = window / hud_scale(GENERATE(0.0F, 2.0F), 1, window);
  desk.look();
  const std::vector<Widget>& widgets = desk.controls.layout().widgets;
  REQUIRE(std::ranges::count(widgets, Widget::Kind::item, &Widget::kind) == 6);
  for (const Widget& one : widgets) {
    if (one.kind == Widget::Kind::panel) continue;
    CHECK(glm::all(glm::lessThanEqual(one.rect.high, desk.viewport)));
    CHECK(one.rect.size().x >= 18);
    CHECK(std::ranges::count_if(widgets, [&](const Widget& other) {
            return other.kind != Widget::Kind::panel && overlap(one.rect, other.rect);
          }) == 1);
  }
}

TEST_CASE("the HUD's scale follows the display") {
  CHECK(hud_scale(0, 1, {1280, 720}) == 1);
  CHECK(hud_scale(0, 2, {2560, 1440}) == 2);
  CHECK(hud_scale(0, 1, {3840, 2160}) == 2);
  CHECK(hud_scale(1.5F, 2, {3840, 2160}) == 1.5F);
}

TEST_CASE("a player's own mine is in view from the start") {
  const Desk desk;
  const auto seed = GENERATE(1U, 2U, 3U, 4U);
  const auto match = rts_game().create(load_setup("skirmish", {seed, 4}).value(), {}).value();
  for (PlayerId seat = 0; seat < 4; ++seat) {
    const std::array views{core::View(*match, seat)};
    const News news{std::make_shared<Snapshot>(take_snapshot(views, seat, nullptr))};
    Controls controls(desk.settings, desk.models);
    controls.update(news, seed % 2 == 0 ? vec2(800, 600) : vec2(1280, 720), 0, 0);
    const Stage stage = controls.stage();
    const Rect world = controls.layout().world.grown(-40);
    CHECK(std::ranges::count_if(stage.snapshot.figures, [&](const Figure& figure) {
            const Shape shape = stage.looks[figure.type].shape;
            return (shape == Shape::mine || shape == Shape::hall) &&
                   world.contains(stage.camera.project(stage.place_of(figure)));
          }) == 2);
  }
}

TEST_CASE("the camera goes to a hero that the player is given as the match begins") {
  Desk desk(R"(
    player = [{}, {}]
    map = { size = [128, 128] }
    victory = "none"
    trigger = [{ on = "tick", unit = [{ type = "hero", owner = 0, at = [400, 600] }] }])");
  REQUIRE(desk.news.snapshot->figures.empty());
  desk.tick();
  CHECK(glm::distance(vec2(desk.controls.stage().camera.target), {400, 600}) < 50);
}

TEST_CASE("a shortcut on a punctuation mark goes by what the keyboard types") {
  const auto meant = [](Keystroke stroke) {
    stroke = meaning_of(stroke, {});
    return std::tuple(char(stroke.key), stroke.shift, stroke.control);
  };
  // French.
  CHECK(std::get<0>(meant({Key(';'), true, false, ';', '.'})) == '.');
  CHECK(meant({Key('6'), false, false, '-', '-'}) == std::tuple('-', false, false));
  CHECK(meant({Key('6'), false, true, '-'}) == std::tuple('6', false, true));
  CHECK(meant({Key('6'), true, false, '-', '6'}) == std::tuple('6', false, false));
  CHECK(meant({Key('6'), true, true, '-'}) == std::tuple('6', true, false));
  CHECK(meant({Key('1'), false, false, '&', '&'}) == std::tuple('1', false, false));
  // German.
  CHECK(meant({Key('0'), true, false, '0', '='}) == std::tuple('0', true, false));
}

TEST_CASE("changed settings are written into the user's file, and the rest of it stays") {
  const std::string text = GENERATE(
      "", "# Mine\n\nvolume  =  0.3  # für die Nacht\n[shortcuts]\nmenu = 'F9' # near\n",
      "# Mine\r\nshortcuts.menu = 'F9'\r\ncolours = { enemy = '#112233' }\r\n[keys]\r\nfarm = 'Q'",
      "colours = {}\nname = 'Dvořák' # Mine\nkeys = { farm = 'Q', stop = 'X' }\n");
  const Settings before = parse_settings(text, "s").value();
  Settings after = before;
  after.volume = 0.85F;
  after.scale = 1.5F;
  after.full_screen = true;
  after.name = "Łukasz \"L\"";
  after.relation_colours[0] = 0x0000FF;
  after.keys["stop"] = 'Z';
  after.shortcuts.exchange(Shortcut::pause, before.shortcuts.key_of(Shortcut::menu));
  const std::string written = with_changes(text, before, after).value();
  INFO(written);
  CHECK(parse_settings(written, "s").value() == after);
  for (const char* kept : {"# Mine", "# für die Nacht", "# near", "volume  =  ", "farm = 'Q'"}) {
    CHECK((text.find(kept) == std::string::npos) == (written.find(kept) == std::string::npos));
  }
}

TEST_CASE("a settings file that was broken meanwhile is left alone") {
  const test::TempFolder folder;
  SettingsFile file = SettingsFile::open(folder.write("s.toml", "volume = 1")).value();
  folder.write("s.toml", "volume = = 1");
  file.settings.edge_scroll = false;
  CHECK_THAT(file.save().error().message, ContainsSubstring("s.toml"));
  folder.write("s.toml", "volume = 0");
  file.settings.full_screen = true;
  REQUIRE(file.save());
  const Settings read = load_settings(folder / "s.toml").value();
  CHECK((read.volume == 0 && !read.edge_scroll && read.full_screen));
}

TEST_CASE_METHOD(Camp, "the player is told when an ally shares control") {
  const std::shared_ptr<const Snapshot> before = news.snapshot;
  for (const PlayerId from : {PlayerId{0}, PlayerId{1}}) {
    const core::Action grant{.verb = Verb::alliance,
                             .subject = std::uint16_t(1 - from),
                             .set = core::Alliance::passive | core::Alliance::shared_control};
    simulation->step(std::vector<Command>{{from, CommandKind::game, encode_action(grant)}});
  }
  look();
  CHECK(reports_of(news, before.get()).at(0).text ==
        "Player 2 now shares control of their units with you");
  CHECK(reports_of(news, news.snapshot.get()).empty());
}

TEST_CASE_METHOD(Camp, "a ping is sent and shown, and Space goes to an ally's") {
  click(widget(Widget::Kind::minimap).centre(), {.alt = true});
  CHECK(controls.take_requests().at(0).kind == Request::Kind::ping);
  channel.notify({.kind = Notice::Kind::ping, .seat = 1, .place = {500_fx, 900_fx}});
  look();
  CHECK(controls.pings().size() == 2);
  press(Key::space);
  CHECK(controls.stage().camera.target.x == 500);
}

TEST_CASE("a neutral army wears the colour of the player who shares their vision with it") {
  const Desk desk(R"(
    player = [{}, {}]
    map = { size = [32, 32] }
    alliance = [{ from = 1, toward = "extra", set = ["passive", "shared_vision"] }])");
  const std::vector<Seat> seats{{}, {.colour = 5}};
  wear_colours(seats, desk.news.snapshot->armies);
  CHECK(colour_of_owner(core::neutral_extra) == palette[4]);
  CHECK(colour_of_owner(core::neutral_victim) == colour_of_owner(core::neutral_passive));
  wear_colours({});
  CHECK(colour_of_owner(core::neutral_extra) == colour_of_owner(core::neutral_passive));
}

TEST_CASE("a chosen colour is taken from whoever would have had it") {
  const std::vector<Seat> seats{{}, {.colour = 1}, {}};
  CHECK(colours_of(seats) == std::vector<std::size_t>{1, 0, 2});
}

}  // namespace phalanx::render
