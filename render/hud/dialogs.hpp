#pragma once

#include "render/hud/messages.hpp"
#include "render/input/controls.hpp"

namespace phalanx::render {

/// All that is not the world or the console. It decides which dialogs are open.
class Dialogs {
 public:
  Dialogs(Channel& channel, const Shortcuts& shortcuts)
      : channel_(channel), shortcuts_(shortcuts) {}

  /// True if it was a key that opens or closes one.
  bool take(const Input& input);
  void draw(const News& news, double seconds);

 private:
  enum class Panel : std::uint8_t { none, menu, alliances, graphs };

  void toggle(Panel panel) { panel_ = panel_ == panel ? Panel::none : panel; }
  void draw_buttons(const Status& status);
  void draw_menu(const Status& status);
  void draw_hindrances(const Status& status);

  Channel& channel_;
  Shortcuts shortcuts_;
  Messages messages_;
  Panel panel_ = Panel::none;
  bool result_dismissed_ = false;
};

void draw_lobby(Channel& channel, const Status& status);
void draw_alliances(Channel& channel, const Snapshot& snapshot, const Status& status);
/// An onlooker's buttons, in the place of the command card.
void draw_viewer(Channel& channel, const Snapshot& snapshot, const Status& status);
void draw_graphs(const Snapshot& snapshot, const Status& status);
/// False once it is dismissed.
bool draw_result(Channel& channel, const Snapshot& snapshot, const Status& status);

}  // namespace phalanx::render
