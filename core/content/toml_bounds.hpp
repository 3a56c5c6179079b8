#pragma once

#include <string_view>

namespace phalanx::core {

/// Throws a ContentError for TOML that is too deep or holds too much. The parser would run out of
/// stack or memory first, so this looks at the bare text.
void check_toml_bounds(std::string_view file, std::string_view text);

}  // namespace phalanx::core
