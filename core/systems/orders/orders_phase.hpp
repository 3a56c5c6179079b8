#pragma once

#include "core/space/regions.hpp"
#include "core/systems/orders/rousing.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {

/// The orders phase: gives every unit its intent, and moves those that are done to their next
/// order.
class OrdersPhase {
 public:
  explicit OrdersPhase(World& world) : world_(world) {}

  void run();
  /// After the state has been replaced.
  void rebuild_caches() { rousing_.rebuild_caches(); }

 private:
  /// The last answer of this tick about a barrier. Those of a group ask one after another.
  struct Breach {
    Slot asker = 0;
    Region region = 0;
    Vec2 goal;
    Slot barrier = 0;
  };

  void end_order(Slot slot);
  /// For one that can get no nearer. False if there is no building for it to break through.
  bool turn_on_barrier(Slot slot);

  World& world_;
  Rousing rousing_{world_, world_.units, world_.intents, world_.awake, world_.marchers};
  /// Those that are done with their order, or in place to act on it.
  SlotList noted_;
  Breach last_breach_;
};

}  // namespace phalanx::core
