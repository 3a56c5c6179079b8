// The real program in a real window, under Xvfb, with clicks and keys from xdotool.

#include <fmt/core.h>

#include <csignal>
#include <filesystem>
#include <set>
#include <sstream>

#include "render/scene/camera.hpp"
#include "tests/e2e/program.hpp"
#include "tests/render/camp.hpp"

namespace phalanx::test {
namespace {

using nlohmann::json;
using Words = std::vector<std::string>;

/// A display of our own, and a folder with the camp in it.
struct Display {
  Display() {
    REQUIRE(eventually(
        [&] { return contents_of(folder / "display").ends_with('\n') || !server.running(); }));
    INFO(server.err());
    REQUIRE(server.running());
    name = ":" + std::to_string(std::stoi(contents_of(folder / "display")));
    folder.write("camp.toml", camp_scenario);
  }
  ~Display() {
    server.signal(SIGTERM);
    server.wait();
  }

  [[nodiscard]] Words here(Words words) const {
    words.insert(words.begin(), {"env", "DISPLAY=" + name, "XDG_CONFIG_HOME=" + folder.path(),
                                 "XDG_DATA_HOME=" + folder.path()});
    return words;
  }
  [[nodiscard]] Words phalanx(Words words) const { return here(phalanx_command(std::move(words))); }

  void act(const std::string& gestures) const {
    Words words{"xdotool"};
    std::istringstream text(gestures);
    for (std::string word; text >> word;) words.push_back(word);
    const Finished done = Process(here(words)).wait();
    INFO(done.err);
    REQUIRE(done.status == 0);
  }

  /// Repeats the gestures until they have had their effect, as a person would on a slow machine.
  void act_until(const std::string& gestures, const std::function<bool()>& done) const {
    INFO(gestures);
    REQUIRE(eventually(
        [&] {
          act(gestures);
          return eventually(done, std::chrono::seconds(3));
        },
        std::chrono::seconds(60)));
  }

  void await_window() const {
    act("search --sync --onlyvisible --name Phalanx windowmove 0 0 windowfocus");
  }

  /// The last whole line of the trace.
  [[nodiscard]] json state() const {
    std::string trace = contents_of(folder / "trace");
    trace.resize(trace.rfind('\n') + 1);
    if (trace.empty()) return {{"tick", 0}};
    return json::parse(trace.substr(trace.rfind('\n', trace.size() - 2) + 1));
  }

  /// What has been recorded unasked.
  [[nodiscard]] Words replays() const {
    Words paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "phalanx/replays")) {
      paths.push_back(entry.path());
    }
    return paths;
  }

  TempFolder folder;
  Process server{
      {"sh", "-c", "exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x720x24 3>display"},
      folder.path()};
  std::string name;
};

std::string point_at(float x, float y, float z = 0) {
  const render::vec3 pixel = render::Camera{.target = {2048, 2048, 0}}.project({x, y, z});
  return fmt::format(" mousemove {} {} ", int(pixel.x), int(pixel.y));
}

}  // namespace

TEST_CASE("without a display, one line points to --headless") {
  const std::string display = GENERATE("DISPLAY=", "DISPLAY=nonsense");
  Words words = GENERATE(Words{"play"}, Words{"host", "skirmish", "--bind", "127.0.0.1"});
  words.insert(words.begin(), {"env", display, "WAYLAND_DISPLAY=", PHALANX_PROGRAM});
  require_refusal(Process(words).wait(), "--headless");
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
  await_window();
  REQUIRE(eventually([&] { return state()["tick"] > 1; }));
  const auto player = [&] { return state()["players"][0]; };
  const auto selects = [&](std::size_t count) {
    return [&, count] { return player()["selection"].size() == count; };
  };
  const auto any_unit = [&](const std::function<bool(const json&)>& wanted) {
    const json units = state()["units"];
    return std::any_of(units.begin(), units.end(), wanted);
  };

  act_until(point_at(1400, 1900, 40) + "click --repeat 2 --delay 10 1", selects(2));
  act_until(point_at(1300, 1750) + "mousedown 1" + point_at(1700, 2200) + "mouseup 1", selects(3));
  const json squad = player()["selection"];
  act("key ctrl+1 key Tab");
  REQUIRE(eventually([&] { return player()["focus"] != squad[0]; }));
  act("mousemove 336 618 click 1");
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
  act_until("mousemove 104 100 sleep 0.2 click 1", [&] { return !viewer.running(); });
  const json watched = json_from(viewer.wait());
  CHECK(watched["ticks"] == 501);
  CHECK(watched["hash"] == run({"run", "skirmish", "--ticks", "501", "--json"})["hash"]);
}

TEST_CASE_METHOD(Display, "a windowed and a headless peer end with one hash, and a picture") {
  Process host(
      phalanx({"host", "skirmish", "--bind", "127.0.0.1", "--invite-file", "invite", "--bot",
               "--ticks", "200", "--speed", "8", "--screenshot", "last.png", "--json"}),
      folder.path());
  REQUIRE(eventually([&] { return contents_of(folder / "invite").ends_with('\n'); }));
  std::string invite = contents_of(folder / "invite");
  invite.pop_back();
  const json guest = json_from(run_phalanx({"join", invite, "--bind", "127.0.0.1", "--bot",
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
