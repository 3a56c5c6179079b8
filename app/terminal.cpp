#include "app/terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "phalanx/sim/text.hpp"

namespace phalanx::app {
namespace {

constexpr std::chrono::milliseconds progress_interval{100};

thread_local std::string last_line;
std::atomic<bool> progress_shown = false;

void erase_progress() {
  if (progress_shown.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace

void say(const std::string& message) {
  erase_progress();
  last_line = printable(message);
  std::fputs((last_line + "\n").c_str(), stderr);
}

std::string last_said() { return last_line; }

void print_line(const std::string& line) {
  erase_progress();
  std::puts(printable(line).c_str());
}

Result<void> print_file(std::string_view text) {
  erase_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return {};
  }
  return fail("cannot write to standard output", ErrorKind::io);
}

bool shows_progress() {
  static const bool shows = [] {
    const char* kind = std::getenv("TERM");
    return ::isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
  }();
  return shows;
}

void show_progress(const std::string& line) {
  thread_local std::chrono::steady_clock::time_point next_drawing;
  const auto now = std::chrono::steady_clock::now();
  if (!shows_progress() || (progress_shown.exchange(true) && now < next_drawing)) return;
  next_drawing = now + progress_interval;
  // With wrapping off, since a line that has wrapped cannot be redrawn.
  std::fputs(("\r\x1b[K\x1b[?7l" + printable(line) + "\x1b[?7h").c_str(), stderr);
}

}  // namespace phalanx::app
