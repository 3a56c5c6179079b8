#pragma once

#include <vector>

#include "core/systems/movement/neighbours.hpp"
#include "core/systems/movement/turn_order.hpp"
#include "core/systems/movement/turns.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

/// The part of the map that one thread is moving, and its working space. One unit's step can set
/// off another's, and that one a third; the tile says how far such a chain may go.
class alignas(64) Tile {
 public:
  Tile(const World& world, Units& units, Intents& intents, SpatialGrid& grid, Turns& turns)
      : world_(world),
        units_(units),
        intents_(intents),
        grid_(grid),
        turns_(turns),
        stack_(longest_chain, Neighbours(world.grid, world.workers.use_avx2())) {}

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Units& units() const { return units_; }
  [[nodiscard]] Intents& intents() const { return intents_; }

  [[nodiscard]] Turns& turns() const { return turns_; }

  /// Bodies outside these bounds might touch those that another thread is moving.
  void confine(Vec2 least, Vec2 most) {
    least_ = least;
    most_ = most;
  }
  /// Whether a chain may go on to this body.
  [[nodiscard]] bool can_reach(Body body) const {
    const Vec2 at = world_.grid.position(body);
    return !turns_.has(body, Turn::in_hand) && depth_ < longest_chain && at.x >= least_.x &&
           at.x <= most_.x && at.y >= least_.y && at.y <= most_.y;
  }

  TurnOrder& order() { return order_; }

  Neighbours& push() { return stack_[depth_++]; }
  void pop() { --depth_; }

  void move(Body body, Vec2 position) {
    move_in_grid(body, position);
    units_.position[world_.grid.slot[body]] = position;
  }
  /// The unit's own position must follow after the sweep.
  void move_in_grid(Body body, Vec2 position) {
    grid_.place(body, position);
    ++moves_;
  }
  /// Changes whenever a body moves.
  [[nodiscard]] std::uint32_t moves() const { return moves_; }

 private:
  static constexpr std::size_t longest_chain = 32;

  const World& world_;
  Units& units_;
  Intents& intents_;
  SpatialGrid& grid_;
  Turns& turns_;
  Vec2 least_;
  Vec2 most_;
  TurnOrder order_{world_, turns_};
  std::vector<Neighbours> stack_;
  std::size_t depth_ = 0;
  std::uint32_t moves_ = 0;
};

}  // namespace phalanx::core
