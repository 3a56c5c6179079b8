#pragma once

// Reading and showing text that comes from outside.

#include <cstddef>
#include <string>
#include <string_view>

#include "phalanx/sim/bytes.hpp"
#include "phalanx/sim/result.hpp"

namespace phalanx {

/// Text that is safe to show on one line of a terminal or log: control characters, direction
/// overrides and invalid UTF-8 become visible escapes such as `\x1b`.
std::string printable(std::string_view text);

/// A whole file, or the reason why not. One larger than `most_bytes` is refused.
Result<Bytes> read_file(const std::string& path, std::size_t most_bytes);

}  // namespace phalanx
