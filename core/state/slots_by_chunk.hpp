#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/state/chunks.hpp"
#include "core/state/units.hpp"

namespace phalanx::core {

/// Some of the living units, by chunk and in ascending order.
class SlotsByChunk {
 public:
  void make_room(const Units& units) {
    slots_.resize(units.rows());
    counts_.resize(chunk_count(units.rows()));
  }

  /// Where to write a chunk's slots, before saying how many they are.
  Slot* room_for(std::uint32_t chunk) { return &slots_[std::size_t{chunk} * slots_per_chunk]; }
  void set_count(std::uint32_t chunk, std::uint32_t count) { counts_[chunk] = count; }

  [[nodiscard]] std::uint32_t chunks() const { return static_cast<std::uint32_t>(counts_.size()); }
  [[nodiscard]] std::span<const Slot> of_chunk(std::uint32_t chunk) const {
    return {&slots_[std::size_t{chunk} * slots_per_chunk], counts_[chunk]};
  }

 private:
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace phalanx::core
