#pragma once

#include <array>

#include <algorithm>
#include "core/query/targets.hpp"
#include "core/space/lanes.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

struct Choice {
  Slot slot = 0;
  Worth worth = Worth::none;
};

/// Finds the enemy that is worth most to a unit; of equals the nearest, then the lowest slot.
///
/// It reads the grid's rows from its own outward, and in each only the squares that hold an enemy
/// and lie nearer than the nearest threat so far. A host in plain view costs little more than one
/// enemy.
class EnemySearch {
 public:
  EnemySearch(const World& world, TargetJudge& judge, Slot seeker);

  /// Leaves out what the unit would have to turn to.
  void look_only_ahead() { only_ahead_ = true; }
  /// Leaves out what is farther off than this.
  void look_only_within(Fixed range) { range_ = std::min(range_, range); }

  /// `present`, which may be beyond the judge's range, unless there is a better one.
  Choice best(Choice present);

 private:
  struct Lead {
    std::int64_t squared;
    Slot slot;
  };

  /// The least distance to a body sorted into a row of squares, squared.
  [[nodiscard]] std::int64_t least_squared(std::int32_t row) const;
  /// The box round the squares of all blocks that are worth a look.
  [[nodiscard]] CellBox hostile_ground(Fixed reach) const;
  /// False if the row, and so any beyond it, is too far.
  bool search_row(std::int32_t row, const CellBox& squares);

  void search_stretch(SpatialGrid::Stretch bodies);
  [[nodiscard]] bool has_friend_round(Cell square) const;
  /// Considers the enemies of a short stretch, the nearest first, for as long as they can be
  /// better.
  void sift(SpatialGrid::Stretch bodies);
  PHALANX_AVX2 void sift_avx2(SpatialGrid::Stretch bodies);
  /// No body whose key is this or more is within the bound.
  [[nodiscard]] std::uint32_t key_limit() const;
  void consider(Body body);
  void take(Lead lead, Worth worth);

  const World& world_;
  const SpatialGrid& grid_;
  TargetJudge& judge_;
  Slot seeker_;
  Vec2 position_;
  Vec2 in_grid_;
  OwnerSet enemies_;
  Fixed range_ = judge_.range();
  bool only_ahead_ = false;
  Lead best_{INT64_MAX, 0};
  Worth worth_ = Worth::none;
  /// Nothing farther, squared, can be better.
  std::int64_t bound_ = 0;
};

}  // namespace phalanx::core
