#pragma once

#include "core/economy/harvest.hpp"
#include "core/movement/movement.hpp"

namespace phalanx::core {

/// The economy phase. Its work grows with those who work, queue and trade, never with the armies.
class Economy {
 public:
  Economy(World& world, Movement& movement) : world_(world), movement_(movement), harvest_(world) {}

  void run();

 private:
  void work(Slot actor);

  World& world_;
  Movement& movement_;
  Harvest harvest_;
};

}  // namespace phalanx::core
