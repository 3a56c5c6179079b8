#pragma once

#include "app/command_line.hpp"

namespace phalanx::app {

// Each adds one subcommand, from the file of its name.
void add_bench(CommandLine& program);
void add_check(CommandLine& program);
void add_demo(CommandLine& program);
void add_host(CommandLine& program);
void add_join(CommandLine& program);
void add_lan(CommandLine& program);
void add_play(CommandLine& program);
void add_print(CommandLine& program);
void add_relay(CommandLine& program);
void add_replay(CommandLine& program);
void add_run(CommandLine& program);
void add_validate(CommandLine& program);

}  // namespace phalanx::app
