#pragma once

namespace phalanx::app {

/// From now on the first SIGINT or SIGTERM only asks to end in good order. Another, two
/// seconds later, ends the program.
void catch_interruptions();
bool interrupted();

}  // namespace phalanx::app
