#pragma once

#include <optional>
#include <vector>

#include "core/state/world.hpp"

namespace phalanx::core {

/// Finds the nearest free place for units that appear, land or turn solid.
class Placement {
 public:
  explicit Placement(World& world) : world_(world) {}

  /// Tries all that the grid lists as waiting. True if any found room.
  bool place_waiting();

 private:
  /// A search in widening rings. The next unit that wants the same spot carries on from here.
  struct Search {
    Vec2 centre;
    Fixed radius;
    bool solid = false;
    std::int32_t ring = 0;
    std::int32_t turn = 0;
    std::int32_t rings_without_room = 0;
  };

  /// A body placed in this pass, which the grid does not know of yet.
  struct Newcomer {
    Vec2 position;
    Fixed radius;
    /// The previous one in its bucket, plus one.
    std::uint32_t previous;
  };

  std::optional<Vec2> find_room(Search& search) const;
  [[nodiscard]] bool has_room(Vec2 position, Fixed radius, bool solid) const;
  [[nodiscard]] std::size_t bucket_of(std::int32_t column, std::int32_t row) const;

  World& world_;
  std::vector<Newcomer> newcomers_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace phalanx::core
