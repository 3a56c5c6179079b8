#include "core/movement/stepper.hpp"

#include <bit>

namespace phalanx::core {

std::optional<Step> Stepper::try_sliding(Angle direction, Vec2 offset) {
  if (type_.flying) return Step{direction, world_.terrain.clamp(position_ + offset) - position_};
  const Vec2 slid = world_.ground.slide(position_, offset, type_.radius);
  if (slid != offset) world_.units.set_stance(slot_, Stance::scraped, true);
  if (length_squared(slid) * 16 <= length_squared(offset) || !neighbours_.allow(slid)) {
    return std::nullopt;
  }
  return Step{direction, slid};
}

void Stepper::survey(Angle course, Fixed pace) {
  course_ = course;
  pace_ = pace;
  blocked_notches_ = neighbours_.blocked_notches(course, pace);
}

std::optional<Step> Stepper::try_notch(std::int32_t notch) {
  if ((blocked_notches_ >> (notch & (notch_count - 1)) & 1) != 0) return std::nullopt;
  const Angle direction = course_ + notch * notch_steps;
  return try_step(direction, polar(direction, pace_));
}

std::optional<Step> Stepper::try_fan(std::int32_t side, std::int32_t widest) {
  // Two bits for each number of notches off the course, with the preferred side in the lower.
  std::uint32_t free = ~blocked_notches_ & 1;
  for (std::int32_t notch = 1; notch <= widest; ++notch) {
    free |= (~blocked_notches_ >> (side * notch & (notch_count - 1)) & 1) << (2 * notch);
    free |= (~blocked_notches_ >> (-side * notch & (notch_count - 1)) & 1) << (2 * notch + 1);
  }
  for (; free != 0; free &= free - 1) {
    const std::int32_t bit = std::countr_zero(free);
    if (const std::optional<Step> step = try_notch((bit % 2 == 0 ? side : -side) * (bit / 2))) {
      return step;
    }
  }
  return std::nullopt;
}

void Stepper::turn_toward(Angle direction) {
  Angle& facing = world_.units.facing[slot_];
  facing = phalanx::turn_toward(facing, direction, type_.turn_rate);
}

void Stepper::take(Step step) {
  turn_toward(step.direction);
  const std::int32_t window = world_.units.propulsion_window[slot_];
  if (window == 0 || separation(world_.units.facing[slot_], step.direction) > window) return;
  band_.move(body_, position_ + step.offset);
  world_.intents[slot_].stepped = true;
}

}  // namespace phalanx::core
