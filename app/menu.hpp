#pragma once

#include <functional>
#include <string>
#include <vector>

namespace phalanx::app {

/// Shows the menu until the person quits, and has `run` carry out each choice as a command line.
/// Gives the exit status.
int run_menu(const std::function<int(std::vector<std::string>)>& run);

}  // namespace phalanx::app
