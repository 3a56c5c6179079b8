#pragma once

// All that the program writes to stdout and stderr. Whatever users, files or peers put into a line
// stays plain text.

#include <string>
#include <string_view>

#include "phalanx/sim/result.hpp"

namespace phalanx::app {

/// Writes one line to stderr.
void say(const std::string& message);
/// The latest of those lines, for someone who has no terminal to read it in.
std::string last_said();

/// Writes one line to stdout.
void print_line(const std::string& line);
/// Writes a whole file to stdout, as it is.
Result<void> print_file(std::string_view text);

/// Whether stderr is a terminal that can redraw a line.
bool shows_progress();
/// On such a terminal, and at most ten times a second. The next output of any kind replaces it.
void show_progress(const std::string& line);

}  // namespace phalanx::app
