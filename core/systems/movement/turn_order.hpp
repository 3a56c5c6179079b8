#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/systems/movement/turns.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

/// In squares of the grid. Bodies of the largest radius and stride reach less than half as far.
inline constexpr std::int32_t tile_height = 8;
inline constexpr std::int32_t tile_width = 32;

/// The order in which the bodies of one tile have their turns.
class TurnOrder {
 public:
  TurnOrder(const World& world, const Turns& turns) : world_(world), turns_(turns) {}

  /// Valid until the next call.
  std::span<const Body> list(CellBox squares);

 private:
  struct Ranked {
    Body body;
    std::uint32_t rank;
  };

  std::span<Body> list_due(CellBox squares);
  /// Sorts each stream roughly from front to back, so that few must wait for the one ahead to go.
  void put_leaders_first(std::span<Body> bodies, Vec2 corner);
  void foresee_bodies(CellBox squares) const;
  void foresee_thinkers(std::span<const Body> bodies) const;

  const World& world_;
  const Turns& turns_;
  std::vector<Body> bodies_;
  std::vector<Ranked> ranked_;
};

}  // namespace phalanx::core
