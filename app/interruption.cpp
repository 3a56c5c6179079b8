#include "app/interruption.hpp"

#include <csignal>
#include <initializer_list>

namespace phalanx::app {
namespace {

volatile std::sig_atomic_t signalled = 0;

}  // namespace

void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int number) {
      signalled = 1;
      std::signal(number, SIG_DFL);
    });
  }
}

bool interrupted() { return signalled != 0; }

}  // namespace phalanx::app
