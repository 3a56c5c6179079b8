#include "app/windowed.hpp"

#include <thread>

#include "app/file_options.hpp"
#include "app/interruption.hpp"
#include "app/output_paths.hpp"

namespace phalanx::app {

void add_window_options(CommandLine& command, WindowOptions& options) {
  command.text("--screenshot", options.screenshot_path, "Save the last frame as a PNG");
  command.text("--settings", options.settings_path,
               "Keys and colours (~/.config/phalanx/settings.toml)");
  command.flag("--frame-times", options.frame_times, "Tell the frame rate at the end");
}

Result<std::shared_ptr<render::Window>> open_window(const WindowOptions& options, bool force) {
  static std::weak_ptr<render::Window> opened;
  const Result<void> writable = check_output_paths({options.screenshot_path}, overwrite_if(force));
  if (!writable) return fail(writable.error());
  if (std::shared_ptr<render::Window> window = opened.lock()) return window;
  return render::Window::open(options.settings_path)
      .map([](std::shared_ptr<render::Window> window) {
        opened = window;
        return window;
      });
}

Result<Exit> with_window(const WindowOptions& options, bool force, bool brief,
                         const std::function<Result<Exit>(render::Channel&)>& match) {
  const auto window = open_window(options, force);
  if (!window) return fail(window.error());

  catch_interruptions();
  render::Channel channel;
  Result<Exit> status;
  std::thread player([&] {
    status = match(channel);
    if (!status) channel.notify({status.error().message, true});
    channel.finish();
    // The last state stays on show, and an interruption must still end the program.
    while (!channel.closed() && !interrupted()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    channel.close();
  });
  const render::Shown shown = (*window)->show(channel, {brief, !options.screenshot_path.empty()});
  player.join();

  if (options.frame_times) {
    say(fmt::format("{:.1f} frames a second; {:.2f} ms of CPU to prepare each",
                    double(shown.frames) / shown.seconds,
                    shown.preparing_seconds * 1000 / double(shown.frames)));
  }
  if (!status || options.screenshot_path.empty()) return status;
  return replay::write_file(options.screenshot_path, shown.png, overwrite_if(force)).map([&] {
    return *status;
  });
}

}  // namespace phalanx::app
