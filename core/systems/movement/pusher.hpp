#pragma once

#include <optional>
#include "core/systems/movement/stepper.hpp"

namespace phalanx::core {

/// How long a unit that has made way stands aside after the last walker has passed.
inline constexpr std::uint8_t yield_wait_ticks = 8;

/// Moves friends out of one walker's way. No unit is moved twice in a tick, which bounds the work.
class Pusher {
 public:
  Pusher(Tile& tile, Slot walker, Angle course)
      : tile_(tile), world_(tile.world()), walker_(walker), course_(course) {}

  /// Each unit of lower rank in the way steps aside if there is room, and otherwise ahead, first
  /// asking the same of those in its own way. A whole packed corridor thus moves in one tick.
  void clear_way(const Stepper& walker) { clear_way(walker, course_, false); }

  /// Shifts friends of equal rank by the little that keeps `step` from fitting between them.
  /// Without this, rigid bodies wedge into arches over a narrow gap.
  void squeeze(const Stepper& asker, Vec2 step);
  /// The same, whoever goes before whom.
  void shove(const Stepper& walker, Vec2 step) {
    heedless_ = true;
    squeeze(walker, step);
  }

 private:
  void clear_way(const Stepper& asker, Angle direction, bool aside);
  /// Has one that is asked to make way stand aside for a while, whether or not it can move yet.
  void note_request(const Neighbour& other);
  /// In the open a stream can flow round one at rest, and must not carry it off.
  [[nodiscard]] bool keeps_its_place(const Stepper& stepper) const;
  void make_way(const Neighbour& other, std::optional<Angle> aside, std::int32_t side);
  [[nodiscard]] std::optional<Angle> way_aside(const Stepper& stepper, std::int32_t side) const;
  [[nodiscard]] Angle way_along(const Stepper& stepper, Vec2 from_asker) const;
  [[nodiscard]] bool would_set_back_leader(Neighbour other, Vec2 push) const;
  void nudge(Body body, Vec2 direction, Fixed distance);

  Tile& tile_;
  const World& world_;
  Slot walker_;
  Angle course_;
  bool heedless_ = false;
};

}  // namespace phalanx::core
