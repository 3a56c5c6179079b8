#pragma once

#include <csignal>
#include <filesystem>
#include <sstream>

#include <fmt/format.h>
#include <functional>
#include "render/scene/camera.hpp"
#include "tests/e2e/program.hpp"
#include "tests/render/camp.hpp"

namespace phalanx::test {

using nlohmann::json;
using Words = std::vector<std::string>;

inline std::string click_at(int x, int y) {
  return fmt::format(" mousemove {} {} sleep 0.5 click 1 sleep 0.5 ", x, y);
}

/// The gesture that points at a place in the camp, while the camera looks at its hall.
inline std::string point_at(float x, float y, float z = 0) {
  const render::vec3 pixel = render::Camera{.target = {2048, 2048, 0}}.project({x, y, z});
  return fmt::format(" mousemove {} {} ", int(pixel.x), int(pixel.y));
}

inline bool has_said(const Process& process, const char* words) {
  return process.err().find(words) != std::string::npos;
}

/// A display of our own, and a folder with the camp in it.
struct Display {
  explicit Display(const std::string& server_options = {})
      : server({"sh", "-c",
                "exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x720x24 " +
                    server_options + " 3>display"},
               folder.path()) {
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
    words.insert(words.begin(),
                 {"env", "DISPLAY=" + name, "XDG_CONFIG_HOME=" + folder.path(),
                  "XDG_DATA_HOME=" + folder.path(), "XDG_CACHE_HOME=" + folder.path()});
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

  /// For a match that writes the trace.
  void await_match() const {
    await_window();
    REQUIRE(eventually([&] { return state()["tick"] > 1; }));
  }

  [[nodiscard]] json selection() const { return state()["players"][0]["selection"]; }
  [[nodiscard]] std::function<bool()> selects(std::size_t count) const {
    return [this, count] { return selection().size() == count; };
  }

  [[nodiscard]] bool stands_still() const {
    const json tick = state()["tick"];
    return !eventually([&] { return state()["tick"] != tick; }, std::chrono::seconds(2));
  }

  /// Once the host has written it to the file "invite".
  [[nodiscard]] std::string invite() const {
    REQUIRE(eventually([&] { return contents_of(folder / "invite").ends_with('\n'); }));
    const std::string line = contents_of(folder / "invite");
    return line.substr(0, line.size() - 1);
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
  Process server;
  std::string name;
};

}  // namespace phalanx::test
