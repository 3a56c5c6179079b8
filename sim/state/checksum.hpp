#pragma once

#include <cstddef>
#include <cstdint>

namespace phalanx {

/// The same value as checksum(), for processors with AVX2.
std::uint64_t checksum_avx2(const void* data, std::size_t size, std::uint64_t seed);

}  // namespace phalanx
