#include "core/movement/neighbours.hpp"

#include <array>
#include <bit>

namespace phalanx::core {
namespace {

/// Offsets lose this many bits before they are squared, so that 32 bits hold the result.
constexpr int coarse_bits = 4;
/// Covers what that rounding loses.
constexpr std::int32_t coarse_margin = 3 << coarse_bits;

/// Notch directions have 13 fraction bits and offsets 5, so that both fit 16 bits.
constexpr int notch_bits = 13;
constexpr int offset_drop_bits = 3;

/// The cosine and the sine of each notch, side by side.
const std::array<std::int16_t, 2 * notch_count> notch_directions = [] {
  std::array<std::int16_t, 2 * notch_count> table{};
  for (std::size_t notch = 0; notch < notch_count; ++notch) {
    const Angle angle = Angle::from_raw(static_cast<std::int32_t>(notch) * notch_steps);
    table[2 * notch] = static_cast<std::int16_t>(cos(angle).raw >> (16 - notch_bits));
    table[2 * notch + 1] = static_cast<std::int16_t>(sin(angle).raw >> (16 - notch_bits));
  }
  return table;
}();

/// Lists the bodies of a stretch that lie within `reach` plus their girth of a point, and gives the
/// end of the list. It may write to the eight places beyond that.
Body* list_near(const SpatialGrid& grid, SpatialGrid::Stretch bodies, Vec2 centre,
                std::int32_t reach, Body* list) {
  for (Body body = bodies.first; body < bodies.end; ++body) {
    const std::int32_t across = (grid.x[body] - centre.x.raw) >> coarse_bits;
    const std::int32_t down = (grid.y[body] - centre.y.raw) >> coarse_bits;
    const std::int32_t limit = std::max(reach + grid.girth[body], 0) >> coarse_bits;
    *list = body;
    list += across * across + down * down < limit * limit;
  }
  return list;
}

/// A neighbour as seen along a course: it blocks the notches whose direction has more than `limit`
/// in common with its offset.
struct Bearing {
  std::int16_t ahead;
  std::int16_t aside;
  std::int32_t limit;
};

class Heading {
 public:
  Heading(Angle course, Fixed stride)
      : cosine_(cos(course).raw),
        sine_(sin(course).raw),
        stride_squared_(squared(stride)),
        half_inverse_stride_((1 << 29) / std::max(stride.raw, 1)) {}

  [[nodiscard]] Bearing bearing_of(const Neighbour& neighbour) const {
    // A step hits when its share along the offset passes (offset² + stride² − contact²) / 2 stride.
    const auto [x, y] = neighbour.offset;
    const std::int64_t spare = std::max<std::int64_t>(
        length_squared(neighbour.offset) + stride_squared_ - squared(neighbour.contact), 0);
    const std::int64_t limit =
        (spare >> 4) * half_inverse_stride_ >> (26 - notch_bits + offset_drop_bits);
    return {static_cast<std::int16_t>((x.raw * cosine_ + y.raw * sine_) >> (16 + offset_drop_bits)),
            static_cast<std::int16_t>((y.raw * cosine_ - x.raw * sine_) >> (16 + offset_drop_bits)),
            static_cast<std::int32_t>(std::min<std::int64_t>(limit, INT32_MAX))};
  }

 private:
  std::int64_t cosine_;
  std::int64_t sine_;
  std::int64_t stride_squared_;
  std::int64_t half_inverse_stride_;
};

std::uint32_t notches_blocked_by(std::span<const Neighbour> neighbours, const Heading& heading) {
  std::uint32_t blocked = 0;
  for (const Neighbour& neighbour : neighbours) {
    const auto [ahead, aside, limit] = heading.bearing_of(neighbour);
    for (std::size_t notch = 0; notch < notch_count; ++notch) {
      const std::int32_t along =
          notch_directions[2 * notch] * ahead + notch_directions[2 * notch + 1] * aside;
      blocked |= std::uint32_t{along > limit} << notch;
    }
  }
  return blocked;
}

#if defined(__x86_64__)

/// For each set of eight lanes, their numbers in ascending order, a byte each.
constexpr auto lane_lists = [] {
  std::array<std::uint64_t, 256> lists{};
  for (std::uint32_t lanes = 1; lanes < lists.size(); ++lanes) {
    lists[lanes] = lists[lanes & (lanes - 1)] << 8 | std::uint64_t(std::countr_zero(lanes));
  }
  return lists;
}();

PHALANX_AVX2 inline Body* list_near_avx2(const SpatialGrid& grid, SpatialGrid::Stretch bodies,
                                         Vec2 centre, std::int32_t reach, Body* list) {
  const std::int32_t* xs = grid.x.data();
  const std::int32_t* ys = grid.y.data();
  const std::int32_t* girths = grid.girth.data();
  for (Body first = bodies.first; first < bodies.end; first += 8) {
    // Lanes beyond the end are not read: their bodies may belong to another thread.
    const __m256i wanted = first_lanes(bodies.end - first);
    const __m256i squares = coarse_squares<coarse_bits>(
        _mm256_sub_epi32(_mm256_maskload_epi32(xs + first, wanted), _mm256_set1_epi32(centre.x.raw)),
        _mm256_sub_epi32(_mm256_maskload_epi32(ys + first, wanted), _mm256_set1_epi32(centre.y.raw)));
    const __m256i sum = _mm256_add_epi32(load_lanes(girths + first), _mm256_set1_epi32(reach));
    const __m256i limit =
        _mm256_srai_epi32(_mm256_max_epi32(sum, _mm256_setzero_si256()), coarse_bits);
    const std::uint32_t near = lane_bits(
        _mm256_and_si256(wanted, _mm256_cmpgt_epi32(_mm256_madd_epi16(limit, limit), squares)));
    const __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadu_si64(&lane_lists[near]));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(list),
                        _mm256_add_epi32(lanes, _mm256_set1_epi32(static_cast<int>(first))));
    list += std::popcount(near);
  }
  return list;
}

PHALANX_AVX2 std::uint32_t notches_blocked_by_avx2(std::span<const Neighbour> neighbours,
                                                   const Heading& heading) {
  __m256i quarters[notch_count / 8] = {};
  for (const Neighbour& neighbour : neighbours) {
    const auto [ahead, aside, limit] = heading.bearing_of(neighbour);
    const __m256i offset = _mm256_set1_epi32(aside << 16 | (ahead & 0xffff));
    for (std::size_t quarter = 0; quarter < std::size(quarters); ++quarter) {
      const __m256i along = _mm256_madd_epi16(load_lanes(&notch_directions[16 * quarter]), offset);
      quarters[quarter] =
          _mm256_or_si256(quarters[quarter], _mm256_cmpgt_epi32(along, _mm256_set1_epi32(limit)));
    }
  }
  return lane_bits(quarters[0]) | lane_bits(quarters[1]) << 8 | lane_bits(quarters[2]) << 16 |
         lane_bits(quarters[3]) << 24;
}

#else

constexpr auto list_near_avx2 = list_near;
constexpr auto notches_blocked_by_avx2 = notches_blocked_by;

#endif

}  // namespace

Neighbours::Neighbours(bool use_avx2) : use_avx2_(use_avx2), bodies_(256), found_(64) {}

template <auto ListNear>
[[gnu::always_inline]] inline void Neighbours::gather_with(const SpatialGrid& grid, Body body,
                                                           Fixed reach) {
  const Vec2 centre = grid.position(body);
  const Fixed radius{grid.girth[body]};
  const std::int32_t from_centre = (radius + reach).raw + coarse_margin;
  const CellBox squares = grid.squares_near(centre, Fixed{from_centre} + grid.max_girth());
  std::size_t near = 0;
  for (std::int32_t row = squares.top; row <= squares.bottom; ++row) {
    const SpatialGrid::Stretch stretch = grid.stretch(row, squares.left, squares.right);
    const std::size_t most = near + (stretch.end - stretch.first) + SpatialGrid::padding;
    if (bodies_.size() < most) bodies_.resize(2 * most);
    near = static_cast<std::size_t>(ListNear(grid, stretch, centre, from_centre, &bodies_[near]) -
                                    bodies_.data());
  }
  if (found_.size() < near) found_.resize(2 * near);
  Neighbour* next = found_.data();
  for (const Body other : std::span(bodies_.data(), near)) {
    *next = {grid.position(other) - centre, radius + Fixed{grid.girth[other]}, grid.slot[other],
             other};
    next += other != body;
  }
  count_ = static_cast<std::size_t>(next - found_.data());
}

PHALANX_AVX2 void Neighbours::gather_avx2(const SpatialGrid& grid, Body body, Fixed reach) {
  gather_with<list_near_avx2>(grid, body, reach);
}

void Neighbours::gather(const SpatialGrid& grid, Body body, Fixed reach) {
  if (use_avx2_) return gather_avx2(grid, body, reach);
  gather_with<list_near>(grid, body, reach);
}

std::uint32_t Neighbours::blocked_notches(Angle course, Fixed stride) const {
  const Heading heading(course, stride);
  return use_avx2_ ? notches_blocked_by_avx2(all(), heading) : notches_blocked_by(all(), heading);
}

}  // namespace phalanx::core
