#pragma once

#include <cstdint>
#include <vector>

#include <array>
#include "core/world/world.hpp"

namespace phalanx::core {

/// Finds out who is awake in this tick, and who marches on in a nap. A sleeper's intent follows
/// from its state, and is written only once: when its nap begins, or after a load.
class Rousing {
 public:
  Rousing(const World& world, Units& units, Intents& intents, SlotsByChunk& awake,
          SlotsByChunk& marchers)
      : world_(world), units_(units), intents_(intents), awake_(awake), marchers_(marchers) {}

  /// After the state has been replaced.
  void rebuild_caches() { has_intents_ = false; }
  /// Comes before any chunk of a tick.
  void prepare();
  /// Any thread.
  void list_awake(std::uint32_t chunk);

 private:
  /// For each row of a chunk, the id of the one whose moving would end its wait.
  using Watches = std::array<std::uint32_t, slots_per_chunk>;

  void write_intent(Slot slot);
  void note_still(std::uint32_t chunk);
  void find_watched(RowRange rows, Watches& watches) const;

  const World& world_;
  Units& units_;
  Intents& intents_;
  SlotsByChunk& awake_;
  SlotsByChunk& marchers_;
  bool has_intents_ = false;
  /// By slot: the id of one that gives its watchers no cause to wake, or none.
  std::vector<EntityId> still_;
};

}  // namespace phalanx::core
