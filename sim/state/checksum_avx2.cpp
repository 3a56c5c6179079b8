// Compiled for AVX2. It includes nothing with inline functions that other files share, because
// the linker could pick this file's copy for a processor without AVX2.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "sim/state/checksum.hpp"

namespace phalanx {

std::uint64_t checksum_avx2(const void* data, std::size_t size, std::uint64_t seed) {
  return XXH3_64bits_withSeed(data, size, seed);
}

}  // namespace phalanx
