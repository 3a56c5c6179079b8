#include "app/menu.hpp"

#include <algorithm>
#include <filesystem>

#include "app/command_line.hpp"
#include "app/interruption.hpp"
#include "phalanx/render/window.hpp"
#include "phalanx/replay/replay.hpp"

namespace phalanx::app {
namespace {

/// Our files in the current folder.
std::vector<std::string> files_here() {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(".", ignored)) {
    if (entry.is_regular_file(ignored) && replay::Replay::recognises(entry.path())) {
      names.push_back(entry.path().filename());
    }
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> command_for(const render::MenuChoice& choice) {
  using Kind = render::MenuChoice::Kind;
  const std::string players = std::to_string(choice.players);
  switch (choice.kind) {
    case Kind::host: return {"host", choice.subject, "--players", players, "--lobby"};
    case Kind::join: return {"join", choice.subject};
    case Kind::watch: return {"replay", "watch", "./" + choice.subject};
    case Kind::load: return {"play", "--load", "./" + choice.subject};
    default: return {"play", choice.subject, "--players", players};
  }
}

}  // namespace

int run_menu(const std::function<int(std::vector<std::string>)>& run) {
  std::string message;
  while (!interrupted()) {
    auto window = render::Window::open({});
    if (!window) {
      say("phalanx: " + window.error().message);
      return static_cast<int>(Exit::bad_input);
    }
    const render::MenuChoice choice = (*window)->ask(files_here(), message);
    if (choice.kind == render::MenuChoice::Kind::quit) break;
    window->reset();
    message = run(command_for(choice)) == 0 ? "" : last_said();
  }
  return static_cast<int>(Exit::fine);
}

}  // namespace phalanx::app
