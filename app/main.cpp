#include <csignal>

#include "app/subcommands.hpp"

int main(int argc, char** argv) {
  using namespace phalanx::app;
  // A file that outgrows its limit is then a failed write, as on a full disk, and not our end.
  std::signal(SIGXFSZ, SIG_IGN);
  return CommandLine::run(argc, argv, "phalanx " PHALANX_VERSION, [](CommandLine& program) {
    add_run(program);
    add_replay(program);
    add_check(program);
    add_bench(program);
    add_host(program);
    add_join(program);
    add_lan(program);
    add_relay(program);
    add_demo(program);
  });
}
