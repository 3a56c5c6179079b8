#pragma once

#include <span>
#include <vector>

#include "core/state/chunks.hpp"
#include "core/state/prefetch.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

/// As Workers::run, for jobs that are too small for threads unless the match is large.
template <class Job>
void share_out(const World& world, std::uint32_t count, const Job& job) {
  if (world.units.rows() > slots_per_chunk) return world.workers.run(count, job);
  for (std::uint32_t index = 0; index < count; ++index) job(index, 0U);
}

/// Most visits are over in a few instructions, so calls would cost more than the work.
template <class Rows, class Visit>
[[gnu::flatten, gnu::noinline]] void visit_rows(Rows rows, const Visit& visit) {
  for (const std::uint32_t row : rows) visit(row);
}

/// For a list with gaps. `foresee(slot)` should prefetch the wider columns that the visit will
/// read.
template <class Foresee, class Visit>
[[gnu::flatten, gnu::noinline]] void visit_rows(std::span<const Slot> slots, const Foresee& foresee,
                                                const Visit& visit) {
  visit_ahead(slots, foresee, visit);
}

/// Calls `visit(row)` for each row of a table, on any thread. It may write only to that row, and
/// only to columns that no other visit reads.
template <class Visit>
void for_each_row(const World& world, const Table& table, const Visit& visit) {
  world.workers.run(chunk_count(table.rows()), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    visit_rows(rows_of_chunk(table, chunk), visit);
  });
}

template <class Visit>
void for_each_slot(const World& world, const Visit& visit) {
  for_each_row(world, world.units, visit);
}

/// As for_each_slot(), for those that the orders phase found awake.
template <class... Calls>
void for_each_awake(const World& world, const Calls&... calls) {
  world.workers.run(world.awake.chunks(), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    visit_rows(world.awake.of_chunk(chunk), calls...);
  });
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
