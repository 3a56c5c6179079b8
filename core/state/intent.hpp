#pragma once

#include <vector>

#include "core/state/units.hpp"
#include "phalanx/core/event.hpp"

namespace phalanx::core {

enum class Aim : std::uint8_t {
  /// Stands, and makes way for friends.
  rest,
  /// Stands its ground.
  stand,
  /// Stands, and turns toward the goal.
  face,
  /// As face, and swings when it can.
  strike,
  /// As face, and is in place to do what its order says.
  act,
  /// Walks to the goal.
  travel,
  /// Walks until the quarry is within reach.
  chase,
  /// Would walk, but naps until there is room.
  doze,
};

/// What a unit's order asks of it in this tick. The orders phase writes it anew each time.
struct Intent {
  Vec2 goal;
  Slot quarry = 0;
  Fixed reach;
  /// Toward the waypoint. The routes phase fills it in.
  Angle course;
  /// The longest step, raw, that its party's pace allows. Zero for its own.
  std::uint16_t pace = 0;
  Aim aim = Aim::stand;
  /// Whether it looks for an enemy in this tick.
  bool looks = false;
  /// Why its order has ended, if it has and was not done.
  Refusal failure = Refusal::none;

  // The movement phase's notes: how the unit has moved, and whether it has no more turning to do.
  bool stepped : 1 = false;
  bool nudged : 1 = false;
  bool is_aligned : 1 = false;

  [[nodiscard]] bool moves() const {
    return aim == Aim::travel || aim == Aim::chase || aim == Aim::doze;
  }
  [[nodiscard]] bool faces_goal() const { return aim != Aim::rest && aim != Aim::stand; }
};

/// By slot.
using Intents = std::vector<Intent>;

}  // namespace phalanx::core
