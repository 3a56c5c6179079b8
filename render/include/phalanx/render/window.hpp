#pragma once

#include <memory>
#include <string>
#include <vector>

#include "phalanx/render/channel.hpp"

namespace phalanx::render {

/// Whether the client is built, and the environment names a display.
bool has_display();

struct ShowOptions {
  /// Otherwise the last state stays on show until the window is closed.
  bool close_when_finished = false;
  bool take_screenshot = false;
};

struct Shown {
  /// The last frame, if it was asked for.
  Bytes png;
  std::uint64_t frames = 0;
  double seconds = 0;
  /// The CPU time that went into choosing what to draw, over all frames.
  double preparing_seconds = 0;
};

/// What the menu lists.
struct MenuOffer {
  /// Paths, in the order in which to show them.
  std::vector<std::string> replays;
  std::vector<std::string> saves;
  /// How the last choice went wrong, if it did.
  std::string message;
};

struct MenuChoice {
  enum class Kind : std::uint8_t { quit, play, host, join, watch, load };

  Kind kind = Kind::quit;
  /// A scenario, an invite or a file.
  std::string subject;
  int players = 2;
};

/// At most one at a time, on the program's main thread.
class Window {
 public:
  /// Without a path, settings come from the user's configuration folder, if it has any.
  static Result<std::unique_ptr<Window>> open(const std::string& settings_path);
  virtual ~Window() = default;

  /// Draws the match and takes input until it is time to close.
  virtual Shown show(Channel& channel, ShowOptions options) = 0;
  /// Shows the menu until the person chooses, or closes the window.
  virtual MenuChoice ask(const MenuOffer& offer) = 0;
};

}  // namespace phalanx::render
