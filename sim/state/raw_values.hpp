#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "phalanx/sim/bytes.hpp"

namespace phalanx {

inline constexpr bool native_is_little_endian = std::endian::native == std::endian::little;

inline bool all_zero(ByteView bytes) {
  // Comparing the bytes with themselves, one apart, runs at the speed of the library's memcmp.
  return bytes.empty() ||
         (bytes[0] == 0 && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0);
}

/// Turns native integers of `width` bytes into little-endian ones, or back.
inline void swap_if_big_endian(std::span<std::uint8_t> bytes, std::size_t width) {
  if (native_is_little_endian) return;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    std::reverse(bytes.data() + at, bytes.data() + at + width);
  }
}

}  // namespace phalanx
