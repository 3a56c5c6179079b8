#pragma once

#include <algorithm>
#include <vector>

#include "core/state/world.hpp"

namespace phalanx::core {

/// Large enough that a small match never wakes a second thread.
inline constexpr std::uint32_t slots_per_chunk = 1024;

inline std::uint32_t chunk_count(std::uint32_t rows) {
  return (rows + slots_per_chunk - 1) / slots_per_chunk;
}

/// Calls `visit(row)` for each row of a table, on any thread. It may write only to that row, and
/// only to columns that no other visit reads.
template <class Visit>
void for_each_row(World& world, const Table& table, const Visit& visit) {
  const std::uint32_t rows = table.rows();
  world.workers.run(chunk_count(rows), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    const std::uint32_t end = std::min(rows, (chunk + 1) * slots_per_chunk);
    for (std::uint32_t row = chunk * slots_per_chunk; row < end; ++row) visit(row);
  });
}

template <class Visit>
void for_each_slot(World& world, const Visit& visit) {
  for_each_row(world, world.units, visit);
}

/// The way from a parallel pass to serial work: any thread adds the slot that it is visiting, and
/// they come back in ascending order, whoever added them.
class SlotList {
 public:
  void reset(const World& world) {
    chunks_.resize(chunk_count(world.units.rows()));
    for (Chunk& chunk : chunks_) {
      chunk.slots.clear();
      chunk.slots.reserve(slots_per_chunk);
    }
  }

  void add(Slot slot) { chunks_[slot / slots_per_chunk].slots.push_back(slot); }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Chunk& chunk : chunks_) {
      for (const Slot slot : chunk.slots) visit(slot);
    }
  }

 private:
  /// Each has a cache line of its own, since neighbouring chunks run on different threads.
  struct alignas(64) Chunk {
    std::vector<Slot> slots;
  };

  std::vector<Chunk> chunks_;
};

}  // namespace phalanx::core
