#include "app/menu.hpp"

#include "app/command_line.hpp"
#include "app/interruption.hpp"
#include "app/user_files.hpp"
#include "app/windowed.hpp"

namespace phalanx::app {
namespace {

std::vector<std::string> command_for(const render::MenuChoice& choice) {
  using Kind = render::MenuChoice::Kind;
  const std::string players = std::to_string(choice.players);
  switch (choice.kind) {
    case Kind::host:
      return {"host", choice.subject, "--players", players, "--lobby", "--name", choice.name};
    case Kind::join:
      return {"join",      "--identity", user_identity_path(), "--name",
              choice.name, "--",         choice.subject};
    case Kind::watch: return {"replay", "watch", choice.subject};
    case Kind::load: return {"play", "--load", choice.subject};
    default: return {"play", choice.subject, "--players", players};
  }
}

}  // namespace

int run_menu(const std::function<int(std::vector<std::string>)>& run) {
  // Held throughout, so that each match shows in the menu's own window.
  const auto window = open_window({}, false);
  if (!window) {
    say("phalanx: " + window.error().message);
    return static_cast<int>(Exit::bad_input);
  }
  render::MenuOffer offer{.withdrawn = interrupted};
  while (!interrupted()) {
    offer.replays = user_paths(UserFile::replay);
    offer.saves = user_paths(UserFile::save);
    const render::MenuChoice choice = (*window)->ask(offer);
    if (choice.kind == render::MenuChoice::Kind::quit) break;
    offer.message = run(command_for(choice)) == 0 ? "" : last_said();
  }
  return static_cast<int>(Exit::fine);
}

}  // namespace phalanx::app
