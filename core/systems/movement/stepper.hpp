#pragma once

#include <utility>
#include "core/systems/movement/tile.hpp"

namespace phalanx::core {

inline void set_pose(const World& world, Units& units, Slot slot, Pose pose) {
  if (std::exchange(units.pose[slot], pose) != pose) units.pose_since[slot] = world.now();
}

inline Fixed stride_of(const UnitType& type, const Intent& intent) {
  return intent.pace != 0 ? std::min(type.speed, Fixed{intent.pace}) : type.speed;
}

/// Frustration rises by one with each tick without progress, and falls faster with progress.
constexpr std::uint8_t frustration_after(std::uint8_t frustration, bool progress) {
  return static_cast<std::uint8_t>(progress ? frustration * 3 / 4
                                            : std::min(frustration + 1, UINT8_MAX));
}

/// A step, or none. It fits a register: as an optional it would go through memory at each call,
/// which took a third of a walker's time.
class Step {
 public:
  Step() = default;
  Step(Angle direction, Vec2 offset)
      : bits_(std::uint64_t{1} << 48 | std::uint64_t{direction.raw} << 32 |
              std::uint32_t{static_cast<std::uint16_t>(offset.y.raw)} << 16 |
              static_cast<std::uint16_t>(offset.x.raw)) {}

  explicit operator bool() const { return bits_ != 0; }
  [[nodiscard]] Angle direction() const { return {static_cast<std::uint16_t>(bits_ >> 32)}; }
  [[nodiscard]] Vec2 offset() const {
    return {{static_cast<std::int16_t>(bits_)}, {static_cast<std::int16_t>(bits_ >> 16)}};
  }

 private:
  std::uint64_t bits_ = 0;
};

/// The mechanics of one body's step: which steps are free, and taking one. No step that it offers
/// ends in a wall or in another body.
class Stepper {
 public:
  Stepper(Tile& tile, Body body)
      : tile_(tile),
        world_(tile.world()),
        neighbours_(tile.push()),
        body_(body),
        slot_(world_.grid.slot[body]),
        type_(world_.type_of(slot_)),
        ground_(world_.ground_of(type_)),
        position_(world_.grid.position(body)),
        stride_(stride_of(type_, world_.intents[slot_])) {
    Turns& turns = tile_.turns();
    turns.set(body, Turn::in_hand);
    turns.make_careful(body);
    // A nudge has used up the other half.
    if (turns.has(body, Turn::nudged)) stride_ = stride_ / 2;
    look_around();
  }
  ~Stepper() {
    tile_.turns().clear(body_, Turn::in_hand);
    tile_.pop();
  }
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  [[nodiscard]] Body body() const { return body_; }
  [[nodiscard]] Slot slot() const { return slot_; }
  /// Before the step.
  [[nodiscard]] Vec2 position() const { return position_; }
  [[nodiscard]] Fixed radius() const { return type_.radius; }
  [[nodiscard]] const Ground& ground() const { return ground_; }
  [[nodiscard]] Fixed stride() const { return stride_; }
  [[nodiscard]] Neighbours& neighbours() const { return neighbours_; }

  /// Must follow anything that may have moved others. True if it did.
  bool look_again() {
    if (moves_seen_ == tile_.moves()) return false;
    look_around();
    return true;
  }

  Step try_step(Angle direction, Vec2 offset) {
    return neighbours_.allow(offset) ? try_ground(direction, offset) : Step();
  }
  /// For a step that no body is in the way of.
  Step try_ground(Angle direction, Vec2 offset) {
    if (!type_.flying && ground_.can_step(position_, offset, type_.radius)) {
      return Step{direction, offset};
    }
    return try_sliding(direction, offset);
  }

  /// Sets up try_notch() and try_fan() for steps of `pace` round `course`.
  void survey(Angle course, Fixed pace);
  Step try_notch(std::int32_t notch);
  /// The free step nearest to the course, up to `widest` notches off, trying `side` first.
  Step try_fan(std::int32_t side, std::int32_t widest);

  /// Turns toward the step, and takes it if that is within the propulsion window.
  void take(Step step);
  void turn_toward(Angle direction);

 private:
  void look_around() {
    moves_seen_ = tile_.moves();
    neighbours_.gather(body_, stride_ + max_headway);
  }
  Step try_sliding(Angle direction, Vec2 offset);

  Tile& tile_;
  const World& world_;
  Neighbours& neighbours_;
  Body body_;
  Slot slot_;
  const UnitType& type_;
  const Ground& ground_;
  Vec2 position_;
  Fixed stride_;
  std::uint32_t moves_seen_ = 0;
  Angle course_;
  Fixed pace_;
  std::uint32_t blocked_notches_ = 0;
};

}  // namespace phalanx::core
