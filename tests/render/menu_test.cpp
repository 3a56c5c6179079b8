// The menus and dialogs of the real program, under Xvfb.

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>

#include "phalanx/driver/files.hpp"
#include "tests/render/display.hpp"

namespace phalanx::test {
namespace {

/// Places in a window of 1280 by 720.
const std::string play_against_bots = click_at(200, 173);
const std::string start_match = click_at(370, 577);
const std::string agree = click_at(575, 134);

/// The button in this row of the menu within a match, counted from 0.
std::string menu_row(int row) { return click_at(640, 116 + 36 * row); }

TEST_CASE_METHOD(Display, "the menu's skirmish is another map each time") {
  for (const std::size_t matches : {1U, 2U}) {
    Process menu(phalanx({}), folder.path());
    await_window();
    act_until(play_against_bots + start_match, [&] { return has_said(menu, "recording to"); });
    menu.signal(SIGINT);
    menu.wait();
    REQUIRE(replays().size() == matches);
  }
  std::set<Bytes> setups;
  for (const std::string& path : replays())
    setups.insert(driver::open_replay(path).value().contents().header.setup);
  CHECK(setups.size() == 2);
}

TEST_CASE_METHOD(Display, "the menu pauses, and a named save keeps the groups and the camera") {
  Process first(phalanx({"play", "camp.toml", "--trace", "trace"}), folder.path());
  await_match();
  act_until(point_at(1400, 1900, 40) + "click --repeat 2 --delay 10 1", selects(2));
  act("key ctrl+1 key 1 key 1");
  // The camera has gone to the two swordsmen, so the archer is now just below the middle.
  const std::string click_archer = point_at(2048, 2248, 30) + "click 1";
  act_until(click_archer, selects(1));
  const json archer = selection();

  act("key F10");
  REQUIRE(eventually([&] { return stands_still(); }));
  act_until(menu_row(2) + "key k key e key e key p key Return",
            [&] { return has_said(first, "keep.save"); });
  first.signal(SIGINT);
  first.wait();

  std::filesystem::remove(folder / "trace");
  Process second(phalanx({"play", "--load", "phalanx/saves/keep.save", "--trace", "trace"}),
                 folder.path());
  await_match();
  act_until("key 1", selects(2));
  act_until(click_archer, [&] { return selection() == archer; });
}

TEST_CASE_METHOD(Display, "a match is restarted, given up, and watched from its result") {
  Process game(phalanx({"play", "camp.toml", "--trace", "trace"}), folder.path());
  await_match();
  act_until("key Escape key F10" + menu_row(4) + agree, [&] { return replays().size() == 2; });
  const auto is_decided = [](const std::string& path) {
    const auto file = driver::open_replay(path);
    return file && file->contents().outcome.decided;
  };
  act_until("key Escape key F10" + menu_row(5) + agree,
            [&] { return std::ranges::any_of(replays(), is_decided); });
  // Only a replay can be paused at its start and taken over, which makes a third recording.
  act_until(click_at(580, 148) + "key comma" + click_at(10, 542) + click_at(1135, 692),
            [&] { return replays().size() == 3; });
}

TEST_CASE_METHOD(Display, "the options screen writes the settings, and keeps the user's words") {
  std::filesystem::create_directories(folder / "phalanx");
  const std::string path =
      folder.write("phalanx/settings.toml", "# For the night\nvolume = 0 # quiet\n");
  Process menu(phalanx({}), folder.path());
  await_window();
  act_until(click_at(200, 403) + click_at(684, 347),
            [&] { return contents_of(path).find("edge_scroll = false") != std::string::npos; });
  CHECK_THAT(contents_of(path), ContainsSubstring("# For the night\nvolume = 0 # quiet\n"));
}

TEST_CASE_METHOD(Display, "the key for the full screen is remembered after a match") {
  Process game(phalanx({"play", "camp.toml", "--trace", "trace"}), folder.path());
  await_match();
  // The pause tells that the key before it has been taken.
  act("key F12");
  await_window();
  act("key Pause");
  REQUIRE(eventually([&] { return stands_still(); }));
  game.signal(SIGINT);
  game.wait();
  CHECK(contents_of(folder / "phalanx/settings.toml") == "full_screen = true\n");
}

TEST_CASE_METHOD(Display, "on a French keyboard the full stop steps a replay") {
  REQUIRE(Process(here({"setxkbmap", "fr"})).wait().status == 0);
  json_from(run_phalanx({"run", "camp.toml", "--ticks", "20", "--record", "game.phx", "--json"},
                        folder.path()));
  Process viewer(phalanx({"replay", "watch", "game.phx", "--paused", "--json"}), folder.path());
  await_window();
  act("key period key period key period key comma key F10");
  act_until(menu_row(2), [&] { return !viewer.running(); });
  CHECK(json_from(viewer.wait())["ticks"] == 2);
}

TEST_CASE_METHOD(Display, "on a French keyboard the minus recalls no group") {
  REQUIRE(Process(here({"setxkbmap", "fr"})).wait().status == 0);
  Process game(phalanx({"play", "camp.toml", "--trace", "trace"}), folder.path());
  await_match();
  act_until(point_at(1400, 1900, 40) + "click --repeat 2 --delay 10 1", selects(2));
  act("key ctrl+minus");
  act_until(point_at(1500, 2100, 30) + "click 1", selects(1));
  // Had it recalled the swordsmen, adding the worker and the hero would make four.
  act("key minus keydown shift" + point_at(2400, 1650) + "mousedown 1" + point_at(2600, 2200) +
      "mouseup 1 keyup shift");
  REQUIRE(eventually([&] { return selection().size() > 2; }));
  CHECK(selection().size() == 3);
  act_until("key shift+minus", selects(2));
}

TEST_CASE_METHOD(Display, "a guest gives up the seat only after being asked") {
  Process host(phalanx({"host", "camp.toml", "--bind", "127.0.0.1", "--invite-file", "invite",
                        "--headless"}),
               folder.path());
  Process guest(phalanx({"join", invite(), "--bind", "127.0.0.1"}), folder.path());
  await_window();
  REQUIRE(eventually([&] { return has_said(guest, "recording to"); }));

  const bool for_good = GENERATE(false, true);
  act_until(
      "key Escape key F10" + menu_row(5) + (for_good ? click_at(520, 156) : click_at(480, 192)),
      [&] { return !guest.running(); });
  REQUIRE(eventually([&] { return has_said(host, for_good ? " left" : "keeps the seat"); }));
}

TEST_CASE_METHOD(Display, "the lobby's host kicks a guest") {
  Process host(
      phalanx({"host", "camp.toml", "--lobby", "--bind", "127.0.0.1", "--invite-file", "invite"}),
      folder.path());
  Process guest(phalanx({"join", invite(), "--bind", "127.0.0.1", "--headless"}), folder.path());
  await_window();
  REQUIRE(eventually([&] { return has_said(host, "is ready"); }));
  act_until(click_at(861, 154), [&] { return !guest.running(); });
  CHECK(has_said(host, "was kicked"));
}

}  // namespace
}  // namespace phalanx::test
