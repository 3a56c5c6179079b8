#include "core/systems/movement/stepper.hpp"

#include <bit>

namespace phalanx::core {

Step Stepper::try_sliding(Angle direction, Vec2 offset) {
  if (type_.flying) return Step{direction, world_.terrain.clamp(position_ + offset) - position_};
  const Vec2 slid = ground_.slide(position_, offset, type_.radius);
  if (slid != offset) tile_.units().set_flag(slot_, OrderFlag::scraped, true);
  if (length_squared(slid) * 16 <= length_squared(offset) || !neighbours_.allow(slid)) {
    return Step();
  }
  return Step{direction, slid};
}

void Stepper::survey(Angle course, Fixed pace) {
  course_ = course;
  pace_ = pace;
  blocked_notches_ = neighbours_.blocked_notches(course, pace);
}

Step Stepper::try_notch(std::int32_t notch) {
  if ((blocked_notches_ >> (notch & (notch_count - 1)) & 1) != 0) return Step();
  const Angle direction = course_ + notch * notch_steps;
  return try_step(direction, rough_step(direction, pace_));
}

Step Stepper::try_fan(std::int32_t side, std::int32_t widest) {
  // Two bits for each number of notches off the course, with the preferred side in the lower.
  static constexpr auto spaced_out = [] {
    std::array<std::array<std::uint16_t, 1 << widest_sidestep>, 2> bits{};
    for (std::uint32_t notches = 0; notches < bits[0].size(); ++notches) {
      for (std::int32_t bit = 0; bit < widest_sidestep; ++bit) {
        bits[0][notches] |= std::uint16_t((notches >> bit & 1) << 2 * (bit + 1));
        bits[1][notches] |= std::uint16_t((notches >> bit & 1) << 2 * (widest_sidestep - bit));
      }
    }
    return bits;
  }();
  assert(widest <= widest_sidestep);
  const std::uint32_t open = ~blocked_notches_;
  const std::uint32_t plus = spaced_out[0][open >> 1 & ((1U << widest_sidestep) - 1)];
  const std::uint32_t minus = spaced_out[1][open >> (notch_count - widest_sidestep)];
  std::uint32_t free = (open & 1) | (side > 0 ? plus | minus << 1 : minus | plus << 1);
  for (free &= (4U << 2 * widest) - 1; free != 0; free &= free - 1) {
    const std::int32_t bit = std::countr_zero(free);
    if (const Step step = try_notch((1 - 2 * (bit % 2)) * side * (bit / 2))) {
      return step;
    }
  }
  return Step();
}

void Stepper::turn_toward(Angle direction) {
  Angle& facing = tile_.units().facing[slot_];
  facing = phalanx::turn_toward(facing, direction, type_.turn_rate);
}

void Stepper::take(Step step) {
  turn_toward(step.direction());
  const std::int32_t window = world_.units.propulsion_window[slot_];
  if (window == 0 || separation(world_.units.facing[slot_], step.direction()) > window) return;
  tile_.move(body_, position_ + step.offset());
  tile_.turns().set(body_, Turn::stepped);
  set_pose(world_, tile_.units(), slot_, Pose::walk);
}

}  // namespace phalanx::core
