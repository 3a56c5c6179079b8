// The real program in a real window, under Xvfb, with clicks and keys from xdotool.

#include <fmt/format.h>

#include <set>

#include "tests/render/display.hpp"

namespace phalanx::test {
namespace {}  // namespace

TEST_CASE("without a display, one line points to --headless") {
  const std::string display = GENERATE("DISPLAY=", "DISPLAY=nonsense");
  Words words = GENERATE(Words{"play"}, Words{"host", "skirmish", "--bind", "127.0.0.1"});
  words.insert(words.begin(), {"env", display, "WAYLAND_DISPLAY=", PHALANX_PROGRAM});
  require_refusal(Process(words).wait(), "--headless");
}

TEST_CASE_METHOD(Display, "without OpenGL 3.3, one line points to --headless") {
  require_refusal(Process(here({"MESA_GL_VERSION_OVERRIDE=3.0", PHALANX_PROGRAM, "play"})).wait(),
                  "no OpenGL 3.3; use --headless");
}

TEST_CASE_METHOD(Display, "the menu starts a match, and afterwards offers its save") {
  Process menu(phalanx({}), folder.path());
  await_window();
  const auto has_saved = [&] {
    std::error_code ignored;
    return !std::filesystem::is_empty(folder / "phalanx/saves", ignored) && !ignored;
  };
  act_until("mousemove 200 127 sleep 0.2 click 1", [&] { return has_said(menu, "tutorial.phx"); });
  act_until("key Escape key F10 mousemove 640 188 sleep 1 click 1 sleep 1 key Return", has_saved);
  // Leave, then "Load a saved match" and the first in its list. Each click is idle on the other
  // screen.
  act_until("key Escape key F10" + click_at(640, 332) + click_at(575, 134) + click_at(200, 357) +
                click_at(500, 60),
            [&] { return replays().size() >= 2; });
  menu.signal(SIGINT);
  CHECK(menu.wait().status == 0);
  const Words paths = replays();
  CHECK(std::ranges::any_of(paths, [](const std::string& path) {
    return json_from(run_phalanx({"replay", "info", path, "--json"}))["first_tick"] > 0;
  }));
}

TEST_CASE_METHOD(Display, "a guest in a window hears its selection, and chats") {
  folder.write("sound.conf",
               "[general]\ndrivers = wave\nsample-type = int16\n[wave]\nfile = sound.wav");
  Process host(phalanx({"host", "camp.toml", "--bind", "127.0.0.1", "--invite-file", "invite",
                        "--headless", "--json"}),
               folder.path());
  Process guest(here({"ALSOFT_CONF=" + folder / "sound.conf", PHALANX_PROGRAM, "join", invite(),
                      "--bind", "127.0.0.1", "--json"}),
                folder.path());
  await_window();
  REQUIRE(eventually([&] { return has_said(guest, "recording to"); }));
  constexpr std::size_t wave_header_bytes = 100;
  act_until("mousemove 640 380 click 1", [&] {
    const std::string sound = contents_of(folder / "sound.wav");
    const auto is_loud = [](char byte) { return std::abs(static_cast<signed char>(byte)) > 16; };
    return sound.size() > wave_header_bytes &&
           std::any_of(sound.begin() + wave_header_bytes, sound.end(), is_loud);
  });
  act_until("key Escape key Return sleep 1 key g key x key BackSpace key g sleep 1 key Return",
            [&] { return has_said(host, ": gg"); });
}

TEST_CASE_METHOD(Display, "the lobby's Start begins the match") {
  Process host(phalanx({"host", "camp.toml", "--players", "1", "--lobby", "--bind", "127.0.0.1",
                        "--ticks", "5", "--json"}),
               folder.path());
  await_window();
  act_until("mousemove 370 70 sleep 0.2 click 1", [&] { return !host.running(); });
  CHECK(json_from(host.wait())["ticks"] == 5);
}

TEST_CASE_METHOD(Display, "each match in a window leaves a replay of its own") {
  std::set<json> played;
  for (const char* ticks : {"2", "3"}) {
    played.insert(json_from(Process(phalanx({"play", "--ticks", ticks, "--json"})).wait())["hash"]);
  }
  std::set<json> recorded;
  for (const std::string& path : replays()) {
    recorded.insert(json_from(run_phalanx({"replay", "verify", path, "--json"}))["hash"]);
  }
  CHECK(recorded == played);
}

TEST_CASE_METHOD(Display, "clicks and keys select, order and build") {
  Process game(phalanx({"play", "camp.toml", "--trace", "trace", "--record", "game.phx", "--json"}),
               folder.path());
  await_match();
  const auto player = [&] { return state()["players"][0]; };
  const auto any_unit = [&](const std::function<bool(const json&)>& wanted) {
    const json units = state()["units"];
    return std::any_of(units.begin(), units.end(), wanted);
  };

  act_until(point_at(1400, 1900, 40) + "click --repeat 2 --delay 10 1", selects(2));
  act_until(point_at(1300, 1750) + "mousedown 1" + point_at(1700, 2200) + "mouseup 1", selects(3));
  const json squad = player()["selection"];
  act("key ctrl+1 key Tab");
  REQUIRE(eventually([&] { return player()["focus"] != squad[0]; }));
  act("mousemove 338 620 click 1");
  REQUIRE(eventually([&] { return player()["focus"] == squad[0]; }));
  act_until("click 1", selects(1));
  act_until("key 1", selects(3));
  CHECK(player()["selection"] == squad);

  act(point_at(1500, 1500) + "click 3 keydown shift" + point_at(2000, 1500) +
      "click 3 keyup shift");
  REQUIRE(eventually([&] {
    return any_unit([](const json& unit) { return unit["type"] == "archer" && unit["x"] > 1800; });
  }));
  act_until(point_at(2500, 2100, 30) + "click 1", selects(1));
  act_until("key Escape key b key f" + point_at(2700, 2100) + "click 1",
            [&] { return any_unit([](const json& unit) { return unit["type"] == "farm"; }); });

  game.signal(SIGINT);
  const json played = json_from(game.wait());
  CHECK(json_from(run_phalanx({"replay", "verify", "game.phx", "--json"}, folder.path()))["hash"] ==
        played["hash"]);
}

TEST_CASE_METHOD(Display, "a replay is scrubbed both ways to the states of straight play") {
  const auto run = [&](const Words& words) { return json_from(run_phalanx(words, folder.path())); };
  run({"run", "skirmish", "--ticks", "1280", "--record", "game.phx", "--json"});
  Process viewer(phalanx({"replay", "watch", "game.phx", "--paused", "--json"}), folder.path());
  await_window();
  // A pixel of the timeline is a tick, and F10 opens the menu, whose last button leaves.
  act("mousemove 900 542 mousedown 1 mousemove 500 542 mouseup 1 key period key period key comma "
      "key F10");
  act_until("mousemove 640 188 sleep 0.2 click 1", [&] { return !viewer.running(); });
  const json watched = json_from(viewer.wait());
  CHECK(watched["ticks"] == 501);
  CHECK(watched["hash"] == run({"run", "skirmish", "--ticks", "501", "--json"})["hash"]);
}

TEST_CASE_METHOD(Display, "a windowed and a headless peer end with one hash, and a picture") {
  Process host(
      phalanx({"host", "skirmish", "--bind", "127.0.0.1", "--invite-file", "invite", "--bot",
               "--ticks", "200", "--speed", "8", "--screenshot", "last.png", "--json"}),
      folder.path());
  const json guest = json_from(run_phalanx({"join", invite(), "--bind", "127.0.0.1", "--bot",
                                            "--headless", "--json", "--timeout", "120"}));
  CHECK(guest["ticks"] == 200);
  CHECK(json_from(host.wait())["hash"] == guest["hash"]);
  CHECK(json_from(run_phalanx({"replay", "verify", replays().at(0), "--json"}))["hash"] ==
        guest["hash"]);
  const std::string picture = contents_of(folder / "last.png");
  CHECK(picture.starts_with("\x89PNG"));
  // An empty frame would pack into far less.
  CHECK(picture.size() > 100'000);
}

}  // namespace phalanx::test
