#pragma once

#include <vector>

#include "core/movement/placement.hpp"
#include "core/movement/right_of_way.hpp"

namespace phalanx::core {

/// The movement phase.
///
/// Bodies move one after another, each checked against where the others are now, so no overlap can
/// arise and none needs resolving. Threads share the work by bands of the map: first the even
/// bands, then the odd. A band is wider than anything can reach, and the bands do not depend on the
/// thread count, so neither does the result.
class Movement {
 public:
  explicit Movement(World& world);

  void run();
  /// Builds the grid, having first found room for those that wait for it.
  void place_and_sort();

 private:
  /// Apart in memory, since each belongs to another thread.
  struct alignas(64) Scratch {
    Neighbours neighbours;
    Usher usher;
  };

  void sweep(std::int32_t band, Scratch& scratch);
  void move(Body body, Scratch& scratch);
  void spread_flyer(Body body);
  void update_poses();

  World& world_;
  Placement placement_;
  std::vector<Scratch> scratch_;
};

}  // namespace phalanx::core
