#include "render/input/controls.hpp"

#include <catch2/catch.hpp>

#include "phalanx/core/game.hpp"
#include "render/sound/tones.hpp"
#include "tests/render/camp.hpp"
#include "tests/support/temp_folder.hpp"

namespace phalanx::render {
namespace {

using core::EntityId;
using core::Verb;
using Ids = std::vector<EntityId>;

constexpr Input with_shift{.shift = true};
constexpr Input with_control{.control = true};
constexpr Input with_right{.button = MouseButton::right};

/// A player's hands on a real match, with no window between them.
struct Desk {
  explicit Desk(const std::string& scenario = test::camp_scenario) {
    const test::TempFolder folder;
    const Result<Bytes> setup = load_setup(folder.write("camp.toml", scenario));
    INFO((setup ? "" : setup.error().message));
    REQUIRE(setup);
    simulation = rts_game().create(*setup, {}).value();
    feed.watch(0, 2);
    channel.publish(Status{.stage = Status::Stage::playing, .seat = 0});
    look();
  }

  void look() {
    feed.show(*simulation, {}, true);
    news = channel.take_news();
    controls.update(news, {1280, 720}, 0, seconds);
  }

  /// Runs a tick with what the controls have asked for, and gives that.
  std::vector<core::Action> tick() {
    std::vector<core::Action> actions;
    std::vector<Command> commands;
    for (const Request& request : controls.take_requests()) {
      actions.push_back(request.action);
      commands.push_back({0, CommandKind::game, encode_action(request.action)});
    }
    simulation->step(commands);
    feed.note_step(*simulation);
    look();
    return actions;
  }

  core::Action only_action() {
    const std::vector<core::Action> actions = tick();
    REQUIRE(actions.size() == 1);
    return actions.front();
  }

  void send(Input input, Input::Kind kind, vec2 pixel) {
    input.kind = kind;
    input.pixel = pixel;
    input.seconds = seconds;
    controls.handle(input);
  }
  void drag(vec2 from, vec2 to, Input input = {}) {
    send(input, Input::Kind::press, from);
    send(input, Input::Kind::motion, to);
    send(input, Input::Kind::release, to);
  }
  void click(vec2 pixel, Input input = {}) { drag(pixel, pixel, input); }
  void click(EntityId id, Input input = {}) { click(pixel_of(id), input); }
  void press(Key key, Input input = {}) {
    input.key = key;
    send(input, Input::Kind::key, {});
  }
  void press(char key, Input input = {}) { press(Key(key), input); }

  [[nodiscard]] vec2 pixel_at(vec3 point) const { return controls.stage().camera.project(point); }
  [[nodiscard]] vec2 pixel_of(EntityId id) const {
    const Figure& figure = *news.snapshot->find(id);
    return pixel_at({figure.x, figure.y, figure.z + 30});
  }
  [[nodiscard]] Rect widget(Widget::Kind kind, std::size_t index = 0) const {
    for (const Widget& each : controls.layout().widgets) {
      if (each.kind == kind && each.index == index) return each.rect;
    }
    FAIL("the HUD has no such part");
    return {};
  }
  /// In the scenario's order.
  [[nodiscard]] EntityId unit(std::size_t index) const { return news.snapshot->figures[index].id; }
  [[nodiscard]] const Ids& selection() const { return news.snapshot->selection; }
  [[nodiscard]] EntityId focus() const { return news.snapshot->focus->unit.id; }

  std::unique_ptr<Simulation> simulation;
  Channel channel;
  Feed feed{channel};
  News news;
  Models models;
  Controls controls{Settings(), models};
  double seconds = 0;
};

struct Camp : Desk {
  void select_squad() {
    drag(pixel_at({1300, 1750, 0}), pixel_at({1700, 2200, 0}));
    tick();
    REQUIRE(selection().size() == 3);
  }

  EntityId hall = unit(0), left = unit(1), right = unit(2), archer = unit(3), worker = unit(4),
           hero = unit(5), hare = unit(6);
};

std::string army_of(int count) {
  return "rules = 'massive'\nplayer = [{}, {}]\n[map]\nsize = [256, 256]\nfog = false\n"
         "[[unit]]\ntype = 'pikeman'\nowner = 0\nat = [4096, 4096]\ncount = " +
         std::to_string(count);
}

}  // namespace

TEST_CASE_METHOD(Camp, "a selection shows at once, and then yields to the simulation") {
  click(left);
  REQUIRE(controls.highlights().selection.size() == 1);
  CHECK(controls.highlights().selection[0] == left);
  tick();
  click(hare, with_shift);
  CHECK(controls.highlights().selection.size() == 2);
  tick();
  CHECK(controls.highlights().selection.size() == 1);
}

TEST_CASE_METHOD(Camp, "a second click selects the type in view, if nothing comes between") {
  click(left);
  Ids expected{left};
  SECTION("in time") {
    seconds = 0.5;
    expected = {left, right};
  }
  SECTION("too late") { seconds = 0.51; }
  SECTION("the ground between") { click(pixel_at({1500, 1600, 0})); }
  SECTION("the HUD between") { click(vec2(500, 700)); }
  SECTION("a drag between") { drag({600, 60}, {640, 80}); }
  click(left);
  tick();
  CHECK(selection() == expected);
}

TEST_CASE_METHOD(Camp, "Shift toggles and adds, and Ctrl takes the type") {
  click(archer);
  click(left, {.shift = true, .control = true});
  tick();
  CHECK_THAT(selection(), Catch::UnorderedEquals(Ids{archer, left, right}));
  click(left, with_shift);
  drag(pixel_of(worker) - 30.0F, pixel_of(worker) + 30.0F, with_shift);
  tick();
  CHECK_THAT(selection(), Catch::UnorderedEquals(Ids{archer, right, worker}));
  click(right, with_control);
  tick();
  CHECK(selection() == Ids{right, left});
}

TEST_CASE_METHOD(Camp, "Tab and portraits move the focus, and the focused portrait shrinks") {
  select_squad();
  const Ids members = selection();
  const float focused_width = widget(Widget::Kind::portrait, 0).size().x;
  press(Key::tab);
  tick();
  CHECK(focus() != members[0]);
  CHECK(widget(Widget::Kind::portrait, 0).size().x < focused_width);
  click(widget(Widget::Kind::portrait, 0).centre());
  tick();
  CHECK(focus() == members[0]);
  CHECK(selection() == members);
  click(widget(Widget::Kind::portrait, 0).centre());
  tick();
  CHECK(selection() == Ids{members[0]});
}

TEST_CASE_METHOD(Camp, "an armed command takes a portrait only if it wants a unit") {
  select_squad();
  const Ids members = selection();
  press('P');
  click(widget(Widget::Kind::portrait, 1).centre());
  CHECK(tick().empty());
  press(Key::escape);
  CHECK_FALSE(controls.armed());
  press('M');
  click(widget(Widget::Kind::portrait, 1).centre());
  CHECK(only_action() == core::Action{.verb = Verb::follow, .target = members[1]});
  press('A');
  click(hare, with_control);
  CHECK(only_action() == core::Action{.verb = Verb::attack, .target = hare});
  CHECK(selection() == members);
}

TEST_CASE_METHOD(Camp,
                 "orders go to the ground under the pointer or the minimap, and Shift queues") {
  click(left);
  press('A');
  click(pixel_at({1500, 1600, 0}));
  const core::Action order = tick().at(1);
  CHECK(order.verb == Verb::attack_move);
  CHECK(glm::distance(to_floats(*order.at), {1500, 1600}) < 1);
  click(widget(Widget::Kind::minimap).centre(), {.button = MouseButton::right, .shift = true});
  tick();
  REQUIRE(news.snapshot->focus->waypoints.size() == 2);
  CHECK(glm::distance(to_floats(news.snapshot->focus->waypoints[1].point), {2048, 2048}) < 1);
  press('H');
  CHECK(only_action().verb == Verb::hold);
}

TEST_CASE_METHOD(Camp, "a foreign unit takes no orders, and a producer is rallied") {
  click(hare);
  tick();
  press('S');
  click(vec2(600, 100), with_right);
  CHECK(tick().empty());
  click(hall);
  tick();
  click(vec2(600, 100), with_right);
  press('W');
  tick();
  CHECK(news.snapshot->focus->rally);
  CHECK(news.snapshot->focus->queue.size() == 1);
  click(widget(Widget::Kind::job).centre());
  tick();
  CHECK(news.snapshot->focus->queue.empty());
}

TEST_CASE_METHOD(Camp, "the preview of a building agrees with the game on where it fits") {
  press(Key::f8);
  tick();
  REQUIRE(selection() == Ids{worker});
  press('B');
  press('F');
  int free = 0;
  for (int x = 100; x < 1200; x += 11) {
    send({}, Input::Kind::motion, {x, 330});
    const Highlights::Site site = controls.highlights().site.value();
    const Vec2 centre{to_fixed(site.centre.x), to_fixed(site.centre.y)};
    CHECK(site.free == core::View(*simulation, 0).could_build(site.type, centre));
    free += site.free ? 1 : 0;
  }
  CHECK((free > 0 && free < 100));
  click(vec2(900, 330));
  CHECK(only_action().verb == Verb::build);
  CHECK_FALSE(controls.armed());
}

TEST_CASE_METHOD(Camp, "control groups are set, added to, recalled and centred on") {
  click(left);
  press('1', with_control);
  click(right);
  press('1', with_shift);
  press(Key::f1);
  tick();
  CHECK(selection() == Ids{hero});
  press('1');
  tick();
  CHECK(selection() == Ids{left, right});
  seconds = 0.6;
  press('1');
  CHECK(controls.stage().camera.target.x == 2048);
  seconds = 1;
  press('1');
  CHECK(controls.stage().camera.target.x == 1500);
}

TEST_CASE("the nearest figure along the ray is picked, whichever comes first") {
  const Desk desk;
  const Stage real = desk.controls.stage();
  Snapshot snapshot = real.snapshot;
  const Figure behind = *snapshot.find(desk.unit(1));
  Figure ahead = *snapshot.find(desk.unit(2));
  ahead.x = behind.x;
  ahead.y = behind.y + 40;
  const vec2 pixel = desk.pixel_at({behind.x, behind.y, 20});
  const Stage stage{snapshot, real.looks, real.camera};
  snapshot.figures = GENERATE_COPY(std::vector{behind, ahead}, std::vector{ahead, behind});
  CHECK(stage.pick(pixel)->id == ahead.id);
  for (Figure& figure : snapshot.figures) figure.selectable = figure.id != ahead.id;
  CHECK(stage.pick(pixel)->id == behind.id);
  CHECK(stage.pick(pixel + vec2(60, 0)) == nullptr);
}

TEST_CASE("a huge selection is grouped by type, and distant or unseen units cost no models") {
  Desk desk(army_of(3000));
  Director director(10000);
  const auto models = [&] {
    const Frame& frame = director.prepare(desk.controls.stage(), {}, 0);
    return std::pair(frame.models[std::size_t(Shape::pikeman)].size(), frame.dots.size());
  };
  desk.send({.wheel = 100}, Input::Kind::wheel, {});
  CHECK((models().first > 0 && models().first < 1500));
  desk.send({.wheel = -100}, Input::Kind::wheel, {});
  CHECK(models() == std::pair<std::size_t, std::size_t>(0, 3000));
  desk.drag({1, 40}, {1279, 540});
  desk.tick();
  REQUIRE(desk.news.snapshot->portraits.size() == 1);
  CHECK(desk.news.snapshot->portraits[0].count == 3000);
}

TEST_CASE("settings rebind keys and colours, and a mistake is named with its line") {
  const Result<Settings> settings =
      parse_settings("volume = 0\n[keys]\nATTACK = 'q'\n[colours]\nenemy = '#ff00aa'", "s");
  REQUIRE(settings);
  CHECK(settings->relation_colours[2] == 0xFF00AA);
  Camp camp;
  camp.select_squad();
  const std::vector<Choice> card = card_of(*camp.news.snapshot, *settings, false);
  CHECK(std::ranges::find(card, "Attack", &Choice::label)->key == 'Q');
  const std::string line =
      GENERATE("volume = 2", "speed = 1", "keys.stop = 'F1'", "colours.enemy = 'red'", "[");
  CHECK_THAT(parse_settings("\n" + line, "s").error().message, Catch::StartsWith("s:2: "));
}

TEST_CASE("every tone is short and audible, and fades to silence") {
  for (std::size_t tone = 0; tone < std::size_t(Tone::count); ++tone) {
    const std::vector<std::int16_t> samples = synthesise(Tone(tone));
    CHECK(samples.size() < samples_per_second / 2);
    CHECK(std::ranges::max(samples) > 4000);
    CHECK(std::abs(samples.back()) < 50);
  }
}

}  // namespace phalanx::render
