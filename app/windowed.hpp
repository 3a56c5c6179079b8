#pragma once

// What the subcommands with a window share.

#include <string>

#include "app/command_line.hpp"
#include "phalanx/render/window.hpp"

namespace phalanx::app {

struct WindowOptions {
  std::string screenshot_path;
  std::string settings_path;
  bool frame_times = false;
};

void add_window_options(CommandLine& command, WindowOptions& options);

/// The program's one window, which stays open for as long as anyone holds it. It checks first that
/// the screenshot could be written.
Result<std::shared_ptr<render::Window>> open_window(const WindowOptions& options, bool force);

/// Opens the window, and runs `match` beside it on another thread. `match` must return soon after
/// the channel is closed. If `brief`, the window closes when it returns.
Result<Exit> with_window(const WindowOptions& options, bool force, bool brief,
                         const std::function<Result<Exit>(render::Channel&)>& match);

}  // namespace phalanx::app
