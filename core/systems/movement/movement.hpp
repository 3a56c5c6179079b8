#pragma once

#include <vector>

#include "core/systems/movement/tile.hpp"

namespace phalanx::core {

/// The movement phase.
///
/// Bodies move one after another, each checked against where the others are now, so no overlap can
/// arise and none needs resolving. Threads share the work by tiles of the map, in four rounds
/// so that no two that touch are moved at once. A tile is wider than anything can reach, and the
/// tiles do not depend on the thread count, so neither does the result.
class Movement {
 public:
  Movement(const World& world, Units& units, Intents& intents, SpatialGrid& grid);

  /// The grid must be this tick's.
  void run();

 private:
  // These prefetch what the passes by slot read.
  void foresee_plan(Slot slot) const;
  void foresee_thought(Slot slot) const;
  void foresee_outcome(Slot slot) const;

  /// Any thread. Does all that concerns no other body, and notes what is left for the sweep.
  void prepare(Slot slot);
  void sweep(Cell corner, Tile& tile);
  void move(Body body, Tile& tile);

  /// Any thread. Turns one that stands toward what it is busy with, and sets its pose.
  void settle(Slot slot);
  void settle_marcher(Slot slot);

  const World& world_;
  Units& units_;
  Intents& intents_;
  Turns turns_;
  /// One for each thread.
  std::vector<Tile> tiles_;
};

}  // namespace phalanx::core
