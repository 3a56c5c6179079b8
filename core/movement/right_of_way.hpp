#pragma once

#include <vector>

#include "core/movement/stepper.hpp"

namespace phalanx::core {

/// Whether a unit is trying to get somewhere in this tick.
inline bool is_under_way(const World& world, Slot slot) {
  return world.intents[slot].moves() && world.units.leg[slot] != Leg::ended;
}

/// An insistent walker also moves its equals, to break an arch at a narrow place.
enum class Claim : std::uint8_t { ordinary, insistent };

/// Idle friends make way for a walker, and so do friends on a journey of lower rank. Enemies and
/// units that hold or fight never do.
bool must_yield(const World& world, Slot slot, Slot walker, Claim claim = Claim::ordinary);

/// Clears a walker's way. Each unit that it asks steps aside if it can, and otherwise ahead, first
/// asking the same of those in its own way. A whole packed corridor thus moves in one tick, from
/// the front. No unit is asked twice in a tick, which bounds the work.
class Usher {
 public:
  explicit Usher(World& world);

  /// Keeps it to the bodies that no other thread can reach.
  void confine(Fixed top, Fixed bottom) {
    top_ = top;
    bottom_ = bottom;
  }

  /// True if anyone moved.
  bool clear_way(const Stepper& walker, Angle course, Claim claim);
  bool squeeze(const Stepper& walker, Vec2 step);

 private:
  bool ask_blockers(const Stepper& asker, Angle direction, std::size_t depth);
  bool nudge_blockers(const Stepper& asker, Vec2 step, std::size_t depth);
  bool nudge(Body body, Vec2 direction, Fixed distance, std::size_t depth);
  bool make_way(Body body, Angle direction, std::int32_t side, std::size_t depth);
  [[nodiscard]] bool has_room_toward(const Stepper& stepper, Angle direction) const;

  World& world_;
  Slot walker_ = 0;
  Angle course_;
  Claim claim_ = Claim::ordinary;
  Fixed top_;
  Fixed bottom_;
  /// One for each depth of asking.
  std::vector<Neighbours> neighbours_;
};

}  // namespace phalanx::core
