#include "app/interruption.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <initializer_list>

namespace phalanx::app {
namespace {

constexpr std::time_t never = -1;
std::atomic<std::time_t> first_signal_second = never;

void note_signal(int number) {
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC, &now);
  std::time_t first = never;
  // One Ctrl-C may come twice, from the terminal and from a wrapper that passes it on.
  if (first_signal_second.compare_exchange_strong(first, now.tv_sec) || now.tv_sec - first < 2) {
    return;
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note_signal);
}

bool interrupted() { return first_signal_second != never; }

}  // namespace phalanx::app
