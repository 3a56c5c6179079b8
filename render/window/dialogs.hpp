#pragma once

#include <array>
#include <deque>

#include "phalanx/render/window.hpp"
#include "render/feed/snapshot.hpp"

namespace phalanx::render {

/// All that is not the world or the console: messages, chat, the lobby, the replay's buttons.
class Dialogs {
 public:
  explicit Dialogs(Channel& channel) : channel_(channel) {}

  void draw(const News& news, double seconds);
  void open_chat() { chatting_ = true; }
  void toggle_menu() { toggle(Panel::menu); }
  void toggle_alliances() { toggle(Panel::alliances); }
  [[nodiscard]] bool wants_to_leave() const { return leaving_; }

 private:
  enum class Panel : std::uint8_t { none, menu, alliances, graphs };
  struct Message {
    Notice notice;
    double since = 0;
  };

  void toggle(Panel panel) { panel_ = panel_ == panel ? Panel::none : panel; }
  /// A button that sends `request`.
  bool offer(const char* name, const Request& request);
  void offer_to_leave();
  void draw_messages(const News& news, double seconds);
  void draw_chat();
  void draw_lobby(const Status& status);
  void draw_seat(const Status& status, PlayerId seat);
  void draw_buttons(const Status& status);
  void draw_menu(const Status& status);
  void draw_alliances(const Snapshot& snapshot, const Status& status);
  void draw_replay_controls(const Snapshot& snapshot, const Status& status);
  void draw_hindrances(const Status& status);
  void draw_result(const Snapshot& snapshot, const Status& status);

  Channel& channel_;
  Panel panel_ = Panel::none;
  std::deque<Message> messages_;
  std::array<char, 400> typed_{};
  bool chatting_ = false;
  bool result_dismissed_ = false;
  bool leaving_ = false;
};

/// The first screen.
class Menu {
 public:
  /// Draws one frame, and gives the choice once it is made.
  std::optional<MenuChoice> draw(const MenuOffer& listed);

 private:
  std::array<char, 1024> invite_{};
  int players_ = 2;
};

}  // namespace phalanx::render
