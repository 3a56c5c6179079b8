#pragma once

#include "phalanx/replay/desync.hpp"

namespace phalanx::replay {

/// The form that files hold, also fit to send. Reading bad input fails the reader.
void write_report(ByteWriter& out, const DesyncReport& report);
DesyncReport read_report(ByteReader& in);

}  // namespace phalanx::replay
