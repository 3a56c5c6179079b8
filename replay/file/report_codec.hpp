#pragma once

#include "phalanx/replay/desync.hpp"

namespace phalanx::replay {

/// The form that files hold and peers send.
Bytes encode_report(const DesyncReport& report);
/// Bad input fails the reader.
DesyncReport decode_report(ByteReader& in);
/// None unless `bytes` are exactly one report.
std::optional<DesyncReport> decode_report(ByteView bytes);

}  // namespace phalanx::replay
