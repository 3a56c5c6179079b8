#include "app/subcommands.hpp"

int main(int argc, char** argv) {
  using namespace phalanx::app;
  return CommandLine::run(argc, argv, "phalanx " PHALANX_VERSION, [](CommandLine& /*program*/) {});
}
