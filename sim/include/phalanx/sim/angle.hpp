#pragma once

#include <algorithm>
#include <cstdint>

#include "phalanx/sim/vec2.hpp"

namespace phalanx {

/// A direction in 65,536ths of a turn, from +x toward +y. It wraps round by design.
struct Angle {
  static constexpr std::int32_t full_turn = 1 << 16;
  static constexpr std::int32_t half_turn = full_turn / 2;
  static constexpr std::int32_t quarter_turn = full_turn / 4;

  std::uint16_t raw = 0;

  static constexpr Angle from_raw(std::int32_t steps) {
    return {static_cast<std::uint16_t>(steps)};
  }
  static constexpr Angle from_degrees(std::int32_t degrees) {
    return from_raw(degrees % 360 * full_turn / 360);
  }

  friend constexpr bool operator==(Angle, Angle) = default;
  friend constexpr Angle operator+(Angle a, std::int32_t steps) { return from_raw(a.raw + steps); }
  /// The shorter way from `b` to `a`, from -half_turn up to but excluding half_turn.
  friend constexpr std::int32_t operator-(Angle a, Angle b) {
    return static_cast<std::int16_t>(a.raw - b.raw);
  }
};

/// The size of the shorter turn between two directions.
constexpr std::int32_t separation(Angle a, Angle b) { return std::max(a - b, -(a - b)); }

constexpr Angle turn_toward(Angle from, Angle to, std::int32_t most_steps) {
  return from + std::clamp(to - from, -most_steps, most_steps);
}

/// Within 1.5 / 65,536 of the true value, and exact on the axes.
Ratio sin(Angle angle);
inline Ratio cos(Angle angle) { return sin(angle + Angle::quarter_turn); }

/// Within one step (0.0055°) of the true direction, and exact on the axes and diagonals.
/// The zero vector points along +x.
Angle direction_of(Vec2 v);

inline Vec2 polar(Angle direction, Fixed distance) {
  return {distance * cos(direction), distance * sin(direction)};
}

}  // namespace phalanx
