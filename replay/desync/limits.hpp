#pragma once

#include <cstddef>

namespace phalanx::replay {

/// As many differences as a report lists. More would tell a person nothing new.
inline constexpr std::size_t most_differences = 32;

}  // namespace phalanx::replay
