#include "phalanx/sim/angle.hpp"

#include <array>

namespace phalanx {
namespace {

// The tables come from series summed in integers at compile time, with 30 fraction bits, so no
// maths library has a say in them. Entries keep 8 bits more than the results they round to.
constexpr int series_bits = 30;
constexpr std::int64_t series_one = std::int64_t{1} << series_bits;
constexpr std::int64_t series_pi = 3373259426;
constexpr int spare_bits = 8;
constexpr int table_bits = 9;
constexpr int table_size = 1 << table_bits;

/// One entry beyond the end lets the last value be interpolated like any other.
using Curve = std::array<std::int32_t, table_size + 2>;

/// Sines over a quarter turn, by Taylor's series.
constexpr Curve sine_curve = [] {
  Curve curve{};
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const std::int64_t x = series_pi * static_cast<std::int64_t>(i) / (2 * table_size);
    std::int64_t sum = 0;
    for (std::int64_t term = x, n = 1; term != 0; n += 2) {
      sum += term;
      term = -(term * x / series_one * x / series_one) / ((n + 1) * (n + 2));
    }
    curve[i] = static_cast<std::int32_t>(sum >> (series_bits - Ratio::fraction_bits - spare_bits));
  }
  return curve;
}();

/// The angles of slopes from 0 to 1, by Euler's series for the arctangent.
constexpr Curve slope_curve = [] {
  Curve curve{};
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const auto rise = static_cast<std::int64_t>(i);
    const std::int64_t span = rise * rise + table_size * table_size;
    std::int64_t sum = 0;
    for (std::int64_t term = series_one * rise * table_size / span, n = 1; term != 0; ++n) {
      sum += term;
      term = term * rise * rise * 2 * n / (span * (2 * n + 1));
    }
    curve[i] = static_cast<std::int32_t>((sum * Angle::half_turn << spare_bits) / series_pi);
  }
  return curve;
}();

/// The curve at `position` / 2^position_bits of its length.
std::int32_t interpolate(const Curve& curve, std::uint32_t position, int position_bits) {
  const int between_bits = position_bits - table_bits;
  const std::uint32_t index = position >> between_bits;
  const auto between = static_cast<std::int32_t>(position & ((1U << between_bits) - 1));
  const std::int32_t rise = (curve[index + 1] - curve[index]) * between >> between_bits;
  return (curve[index] + rise + (1 << (spare_bits - 1))) >> spare_bits;
}

std::uint64_t magnitude_of(Fixed value) {
  return static_cast<std::uint64_t>(value.raw < 0 ? -std::int64_t{value.raw} : value.raw);
}

}  // namespace

Ratio sin(Angle angle) {
  const std::uint32_t in_half = angle.raw % std::uint32_t{Angle::half_turn};
  const std::int32_t value =
      interpolate(sine_curve, std::min(in_half, Angle::half_turn - in_half), 14);
  return {angle.raw < Angle::half_turn ? value : -value};
}

Angle direction_of(Vec2 v) {
  constexpr int slope_bits = 20;
  const std::uint64_t across = magnitude_of(v.x);
  const std::uint64_t down = magnitude_of(v.y);
  if (across == 0 && down == 0) return {};
  const std::uint64_t slope = (std::min(across, down) << slope_bits) / std::max(across, down);
  std::int32_t steps = interpolate(slope_curve, static_cast<std::uint32_t>(slope), slope_bits);
  if (down > across) steps = Angle::quarter_turn - steps;
  if (v.x.raw < 0) steps = Angle::half_turn - steps;
  return Angle::from_raw(v.y.raw < 0 ? -steps : steps);
}

}  // namespace phalanx
