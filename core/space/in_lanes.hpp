#pragma once

// Passes over every row of a chunk, at the cost of a fraction of a step each.

#include <algorithm>
#include <bit>
#include <cstdint>

#include <array>
#include "core/space/lanes.hpp"
#include "core/state/chunks.hpp"

namespace phalanx::core {

template <class Work>
[[gnu::flatten]] PHALANX_AVX2 void with_avx2(const Work& work) {
  work();
}

/// Runs `work`, compiled for the widest vectors that the match may use.
template <class Work>
[[gnu::flatten]] void with_vectors(const Workers& workers, const Work& work) {
  if (workers.use_avx2()) {
    with_avx2(work);
  } else {
    work();
  }
}

/// Calls `visit(row)` for many rows at once, in the lanes of a vector. It must have no branches,
/// capture by value, and read nothing that the visit of another row writes.
template <class Visit>
void in_lanes(const Workers& workers, RowRange rows, const Visit& visit) {
  with_vectors(workers, [&] {
    // No store can change a copy, so its pointers stay in registers.
    const Visit copy = visit;
    const std::size_t first = rows.first;
    const std::size_t end = first + rows.count;
#pragma omp simd
    for (std::size_t row = first; row < end; ++row) copy(row);
  });
}

/// As && and ||, without the branches.
template <class... Tests>
constexpr bool all_of(Tests... tests) {
  return (static_cast<unsigned>(tests) & ...) != 0;
}

template <class... Tests>
constexpr bool any_of(Tests... tests) {
  return (static_cast<unsigned>(tests) | ...) != 0;
}

constexpr std::uint8_t mask_of(bool test) { return test ? UINT8_MAX : 0; }

/// A byte for each row of a chunk.
using Marks = std::array<std::uint8_t, slots_per_chunk>;

/// Writes the rows whose mark has a bit set, in ascending order, and gives their number.
inline std::uint32_t list_marked(RowRange rows, const Marks& marks, int bit,
                                 std::uint32_t* listed) {
  std::uint32_t count = 0;
  for (std::uint32_t base = 0; base < rows.count; base += 64) {
    std::uint64_t marked = 0;
    for (std::uint32_t eighth = 0; eighth < 64; eighth += 8) {
      std::uint64_t word = 0;
      for (std::uint32_t byte = 0; byte < 8; ++byte)
        word |= std::uint64_t{(marks.data() + base + eighth)[byte]} << 8 * byte;
      // The product gathers one bit of each byte in its top byte.
      marked |= (word >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56 << eighth;
    }
    marked &= ~std::uint64_t{0} >> (64 - std::min(rows.count - base, 64U));
    for (; marked != 0; marked &= marked - 1)
      listed[count++] = rows.first + base + static_cast<std::uint32_t>(std::countr_zero(marked));
  }
  return count;
}

}  // namespace phalanx::core
