// What the HUD puts on the screen, under Xvfb.

#include <string>

#include "phalanx/render/window.hpp"
#include "render/gui/paint.hpp"
#include "render/text/words.hpp"
#include "tests/render/desk.hpp"
#include "tests/render/display.hpp"

namespace phalanx::test {
namespace {

using render::Rect;

/// A display whose pixels can be read at any time.
struct WatchedDisplay : Display {
  WatchedDisplay() : Display("-fbdir .") {}

  /// How many pixels of `area` are close to `colour`.
  [[nodiscard]] int count(Rect area, render::Rgb colour) const {
    constexpr std::size_t width = 1280;
    constexpr std::size_t height = 720;
    // The file ends with the pixels, each as blue, green, red and a spare byte.
    const std::string file = contents_of(folder / "Xvfb_screen0");
    REQUIRE(file.size() > width * height * 4);
    const glm::vec3 wanted(colour & 0xFF, colour >> 8 & 0xFF, colour >> 16);
    int found = 0;
    for (auto y = std::size_t(area.low.y); y < std::size_t(area.high.y); ++y) {
      for (auto x = std::size_t(area.low.x); x < std::size_t(area.high.x); ++x) {
        const std::size_t at = file.size() - ((height - y) * width - x) * 4;
        const glm::vec3 pixel{std::uint8_t(file[at]), std::uint8_t(file[at + 1]),
                              std::uint8_t(file[at + 2])};
        if (glm::distance(pixel, wanted) < 40) ++found;
      }
    }
    return found;
  }

  /// Whether at least a short word in this colour comes to stand there.
  [[nodiscard]] bool comes_to_show(Rect area, render::Rgb colour) const {
    return eventually([&] { return count(area, colour) > 30; });
  }
};

}  // namespace

TEST_CASE_METHOD(WatchedDisplay, "a pause is still told while the Allies panel is open") {
  constexpr Rect beside_the_clock{{660, 0}, {780, 26}};
  constexpr Rect allies_heading{{320, 96}, {600, 124}};
  Process game(phalanx({"play", "camp.toml", "--trace", "trace"}), folder.path());
  await_match();
  act("key F11");
  REQUIRE(comes_to_show(allies_heading, render::gold_ink));
  CHECK(count(beside_the_clock, render::gold_ink) == 0);
  act("key Pause");
  CHECK(comes_to_show(beside_the_clock, render::gold_ink));
}

TEST_CASE_METHOD(WatchedDisplay, "the panel shows a farm's health, and none for a shop") {
  constexpr Rect title{{305, 558}, {400, 586}};
  constexpr Rect below_the_face{{178, 678}, {294, 700}};
  const std::string type = GENERATE("farm", "shop");
  folder.write("one.toml", fmt::format(R"(
    player = [{{}}]
    map = {{ size = [32, 32], fog = false }}
    unit = [{{ name = "it", type = "{}", owner = "passive", at = [512, 512] }}]
    command = [{{ tick = 1, player = 0, order = "select", units = "it" }}]
    victory = "none")",
                                       type));
  Process game(phalanx({"play", "one.toml"}), folder.path());
  await_window();
  REQUIRE(comes_to_show(title, render::gold_ink));
  if (type == "farm") {
    CHECK(comes_to_show(below_the_face, 0x2A8A36));
  } else {
    // The picture may have been only half copied to the screen.
    act("sleep 1");
    CHECK(count(below_the_face, 0x2A8A36) == 0);
  }
}

TEST_CASE_METHOD(WatchedDisplay, "the result shows what the game said as it ended") {
  // No button of the result reaches so far to the right.
  constexpr Rect end_of_the_words{{780, 132}, {920, 156}};
  folder.write("end.toml", R"(
    player = [{}]
    map = { size = [32, 32] }
    unit = [{ type = "farm", owner = 0, at = [512, 512] }]
    [[trigger]]
    on = "tick"
    tick = 5
    text = "Well fought. You are ready for a skirmish against an easy bot, or even for two of them."
    winners = [0])");
  Process game(phalanx({"play", "end.toml"}), folder.path());
  await_window();
  CHECK(comes_to_show(end_of_the_words, render::ink));
}

TEST_CASE_METHOD(Display, "no word on a button is cut short, even in a narrow window") {
  ::setenv("DISPLAY", name.c_str(), 1);
  ::setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  const auto window = render::Window::open(folder.write("settings.toml", "volume = 0"));
  REQUIRE(window);
  render::Desk desk;
  // A frame has to be drawn for the fonts to be loaded.
  desk.channel.finish();
  (*window)->show(desk.channel, {.close_when_finished = true});
  desk.viewport = {800, 600};
  desk.look();
  const float room = desk.controls.layout().card_cell(0).size().x - 3;
  const auto check_titles = [&](const auto& things) {
    for (const auto& thing : things) {
      // A button drops the first words of a long title.
      const std::string title = render::title_of(thing);
      CAPTURE(title);
      CHECK(render::fits_within(title.substr(title.rfind(' ') + 1), room, render::Type::minor));
    }
  };
  const core::Catalogue& catalogue = desk.news.snapshot->land->catalogue;
  check_titles(catalogue.types);
  check_titles(catalogue.abilities);
  check_titles(catalogue.research_info);
  CHECK_FALSE(render::fits_within("Counterweighted", room, render::Type::minor));
}

}  // namespace phalanx::test
