#include "phalanx/sim/angle.hpp"

namespace phalanx::detail {
namespace {

// The tables come from series summed in integers at compile time, with 30 fraction bits, so no
// maths library has a say in them.
constexpr int series_bits = 30;
constexpr std::int64_t series_one = std::int64_t{1} << series_bits;
constexpr std::int64_t series_pi = 3373259426;
constexpr int table_size = 1 << curve_bits;

}  // namespace

// Taylor's series.
constinit const Curve sine_curve = [] {
  Curve curve{};
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const std::int64_t x = series_pi * static_cast<std::int64_t>(i) / (2 * table_size);
    std::int64_t sum = 0;
    for (std::int64_t term = x, n = 1; term != 0; n += 2) {
      sum += term;
      term = -(term * x / series_one * x / series_one) / ((n + 1) * (n + 2));
    }
    curve[i] =
        static_cast<std::int32_t>(sum >> (series_bits - Ratio::fraction_bits - curve_spare_bits));
  }
  return curve;
}();

// Euler's series for the arctangent.
constinit const Curve slope_curve = [] {
  Curve curve{};
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const auto rise = static_cast<std::int64_t>(i);
    const std::int64_t span = rise * rise + table_size * table_size;
    std::int64_t sum = 0;
    for (std::int64_t term = series_one * rise * table_size / span, n = 1; term != 0; ++n) {
      sum += term;
      term = term * rise * rise * 2 * n / (span * (2 * n + 1));
    }
    curve[i] = static_cast<std::int32_t>((sum * Angle::half_turn << curve_spare_bits) / series_pi);
  }
  return curve;
}();

}  // namespace phalanx::detail
