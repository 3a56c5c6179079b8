#pragma once

#include "render/dialogs/game_menu.hpp"
#include "render/dialogs/lobby.hpp"
#include "render/dialogs/messages.hpp"

namespace phalanx::render {

/// All that is not the world or the console. It decides which dialogs are open.
class Dialogs {
 public:
  /// Both must outlive it.
  Dialogs(SettingsFile& file, Controls& controls)
      : shortcuts_(file.settings.shortcuts), controls_(controls), menu_(file) {}

  /// True if it was a key for a dialog.
  bool take(const Context& context, const Input& input);
  void draw(const Context& context);

 private:
  enum class Panel : std::uint8_t { none, alliances, graphs };

  void toggle(Panel panel) { panel_ = panel_ == panel ? Panel::none : panel; }
  void toggle_menu(const Context& context);
  void draw_buttons(const Context& context);
  void draw_hindrances(const Context& context);

  const Shortcuts& shortcuts_;
  Controls& controls_;
  GameMenu menu_;
  Messages messages_;
  Lobby lobby_;
  Panel panel_ = Panel::none;
  bool result_dismissed_ = false;
  /// As it last was before the match was decided.
  std::string objective_;
};

void draw_alliances(const Context& context, Controls& controls);
/// An onlooker's buttons, in the place of the command card.
void draw_viewer(const Context& context);
/// Side by side, with a line at the tick `now` if there is one.
void draw_graphs(const History& history, const Status& status, std::optional<Tick> now);
/// False once it is dismissed. `last_words` are what the game said as it ended, if anything.
bool draw_result(const Context& context, std::string_view last_words);

}  // namespace phalanx::render
