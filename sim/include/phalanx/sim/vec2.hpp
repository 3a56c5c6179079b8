#pragma once

// Points and offsets in fixed point.

#include <cstdint>

#include "phalanx/sim/fixed.hpp"

namespace phalanx {

/// A point or an offset. Products are exact, in raw steps squared, for coordinates within
/// ±4,194,304, so distances can be compared without a square root.
struct Vec2 {
  Fixed x;
  Fixed y;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, std::int32_t b) { return {a.x * b, a.y * b}; }
  friend constexpr Vec2 operator/(Vec2 a, std::int32_t b) { return {a.x / b, a.y / b}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

constexpr std::int64_t squared(Fixed value) { return std::int64_t{value.raw} * value.raw; }

constexpr std::int64_t dot(Vec2 a, Vec2 b) {
  return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw;
}

/// Positive when `b` lies less than a half turn ahead of `a`.
constexpr std::int64_t cross(Vec2 a, Vec2 b) {
  return std::int64_t{a.x.raw} * b.y.raw - std::int64_t{a.y.raw} * b.x.raw;
}

constexpr std::int64_t length_squared(Vec2 v) { return dot(v, v); }

constexpr bool within(Vec2 a, Vec2 b, Fixed distance) {
  return length_squared(a - b) <= squared(distance);
}

/// Rounded down, so less than one step off.
inline Fixed length(Vec2 v) {
  return Fixed::from_raw(integer_sqrt(static_cast<std::uint64_t>(length_squared(v))));
}

/// `v` stretched or shrunk to a length. The zero vector stays zero.
inline Vec2 with_length(Vec2 v, Fixed wanted) {
  const std::int64_t present = length(v).raw;
  if (present == 0) return {};
  return {Fixed::from_raw(std::int64_t{v.x.raw} * wanted.raw / present),
          Fixed::from_raw(std::int64_t{v.y.raw} * wanted.raw / present)};
}

}  // namespace phalanx
