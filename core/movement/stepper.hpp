#pragma once

#include <optional>

#include "core/movement/neighbours.hpp"
#include "core/movement/stride.hpp"

namespace phalanx::core {

inline void set_position(World& world, Body body, Vec2 position) {
  world.grid.x[body] = position.x.raw;
  world.grid.y[body] = position.y.raw;
  world.units.position[world.grid.slot[body]] = position;
}

struct Step {
  Angle direction;
  Vec2 offset;
};

/// The mechanics of one body's step: which steps are free, and taking one. No step that it offers
/// ends in a wall or in another body.
class Stepper {
 public:
  Stepper(World& world, Body body, Neighbours& neighbours)
      : world_(world),
        neighbours_(neighbours),
        body_(body),
        slot_(world.grid.slot[body]),
        type_(world.type_of(slot_)),
        position_(world.grid.position(body)),
        stride_(stride_of(type_, world.units.status[slot_], world.tuning) / (world.intents[slot_].nudged ? 2 : 1)) {
    look_around();
  }

  [[nodiscard]] Slot slot() const { return slot_; }
  /// Before the step.
  [[nodiscard]] Vec2 position() const { return position_; }
  [[nodiscard]] Fixed stride() const { return stride_; }
  [[nodiscard]] std::span<Neighbour> neighbours() const { return neighbours_.all(); }

  /// Again after others have moved.
  void look_around() {
    if (world_.grid.girth[body_] == SpatialGrid::no_girth) {
      neighbours_.clear();
    } else {
      neighbours_.gather(world_.grid, body_, stride_ + std::min(type_.radius / 2, 16_fx));
    }
  }

  std::optional<Step> try_step(Angle direction, Vec2 offset) {
    if (!neighbours_.allow(offset)) return std::nullopt;
    if (!type_.flying && world_.ground.can_step(position_, offset, type_.radius)) {
      return Step{direction, offset};
    }
    return try_sliding(direction, offset);
  }

  /// Sets up try_notch() and try_fan() for steps of `pace` round `course`.
  void survey(Angle course, Fixed pace);
  std::optional<Step> try_notch(std::int32_t notch);
  /// The free step nearest to the course, up to `widest` notches off, trying `side` first.
  std::optional<Step> try_fan(std::int32_t side, std::int32_t widest);

  /// Turns toward the step, and takes it if that is within the propulsion window. True if it did.
  bool take(Step step);
  void turn_toward(Angle direction);

 private:
  std::optional<Step> try_sliding(Angle direction, Vec2 offset);

  World& world_;
  Neighbours& neighbours_;
  Body body_;
  Slot slot_;
  const UnitType& type_;
  Vec2 position_;
  Fixed stride_;
  Angle course_;
  Fixed pace_;
  std::uint32_t blocked_notches_ = 0;
};

}  // namespace phalanx::core
