#pragma once

#include "app/command_line.hpp"

namespace phalanx::app {

// Each adds one subcommand, from the file of its name.

}  // namespace phalanx::app
