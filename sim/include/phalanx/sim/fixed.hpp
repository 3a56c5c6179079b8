#pragma once

// The numbers of a simulation, which give the same results on every machine.

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace phalanx {

/// A signed 32-bit number whose lowest `Bits` bits are the fraction.
///
/// Sums are exact. Products and quotients are formed in 64 bits and rounded toward zero, so they
/// are less than one step off and mirror exactly. A result out of range wraps in two's complement,
/// and division by zero gives the end of the range with the dividend's sign: nothing is undefined.
template <int Bits>
struct FixedPoint {
  static constexpr int fraction_bits = Bits;
  static constexpr std::int32_t scale = 1 << Bits;

  std::int32_t raw = 0;

  static constexpr FixedPoint from_raw(std::int64_t value) {
    return {static_cast<std::int32_t>(value)};
  }
  static constexpr FixedPoint from_int(std::int32_t value) {
    return from_raw(std::int64_t{value} * scale);
  }
  static constexpr FixedPoint from_quotient(std::int32_t dividend, std::int32_t divisor) {
    return divide(std::int64_t{dividend} * scale, divisor);
  }

  [[nodiscard]] constexpr std::int32_t floor() const { return raw >> Bits; }
  [[nodiscard]] constexpr std::int32_t ceil() const {
    return static_cast<std::int32_t>((std::int64_t{raw} + scale - 1) >> Bits);
  }

  friend constexpr auto operator<=>(FixedPoint, FixedPoint) = default;
  friend constexpr FixedPoint operator-(FixedPoint a) { return from_raw(-std::int64_t{a.raw}); }
  friend constexpr FixedPoint operator+(FixedPoint a, FixedPoint b) {
    return from_raw(std::int64_t{a.raw} + b.raw);
  }
  friend constexpr FixedPoint operator-(FixedPoint a, FixedPoint b) {
    return from_raw(std::int64_t{a.raw} - b.raw);
  }
  friend constexpr FixedPoint operator*(FixedPoint a, std::int32_t b) {
    return from_raw(std::int64_t{a.raw} * b);
  }
  friend constexpr FixedPoint operator/(FixedPoint a, std::int32_t b) { return divide(a.raw, b); }
  /// The result has the left side's precision.
  template <int Other>
  constexpr FixedPoint operator*(FixedPoint<Other> other) const {
    return from_raw(std::int64_t{raw} * other.raw / FixedPoint<Other>::scale);
  }
  template <int Other>
  constexpr FixedPoint operator/(FixedPoint<Other> other) const {
    return divide(std::int64_t{raw} * FixedPoint<Other>::scale, other.raw);
  }
  constexpr FixedPoint& operator+=(FixedPoint other) { return *this = *this + other; }
  constexpr FixedPoint& operator-=(FixedPoint other) { return *this = *this - other; }
  friend constexpr FixedPoint abs(FixedPoint a) { return a.raw < 0 ? -a : a; }

 private:
  static constexpr FixedPoint divide(std::int64_t dividend, std::int32_t divisor) {
    using Limits = std::numeric_limits<std::int32_t>;
    if (divisor == 0) return {dividend < 0 ? Limits::min() : Limits::max()};
    return from_raw(dividend / divisor);
  }
};

/// Distances and hit points: steps of 1/256, up to ±8,388,608.
using Fixed = FixedPoint<8>;
/// Factors, sines and cosines: steps of 1/65,536, up to ±32,768.
using Ratio = FixedPoint<16>;

constexpr Fixed operator""_fx(unsigned long long whole) {
  return Fixed::from_int(static_cast<std::int32_t>(whole));
}

/// The largest integer whose square is at most `value`.
std::uint32_t integer_sqrt(std::uint64_t value);

/// Rounded down, so less than one step off. Zero for a negative number.
template <int Bits>
FixedPoint<Bits> sqrt(FixedPoint<Bits> value) {
  if (value.raw <= 0) return {};
  return FixedPoint<Bits>::from_raw(integer_sqrt(static_cast<std::uint64_t>(value.raw) << Bits));
}

/// The one rule by which decimal text ("-12.5", "1_000", "2.5e2") becomes a number: its exact
/// value times `scale`, rounded to the nearest integer, halves away from zero. No locale and no
/// floating point take part. Empty for other text, and beyond ±2^62.
std::optional<std::int64_t> parse_decimal(std::string_view text, std::uint32_t scale);

/// The exact decimal value of raw / 2^fraction_bits, without trailing zeros.
std::string format_decimal(std::int64_t raw, int fraction_bits);

template <int Bits>
std::string to_string(FixedPoint<Bits> value) {
  return format_decimal(value.raw, Bits);
}

}  // namespace phalanx
