#include "core/movement/neighbours.hpp"

#include <array>
#include <bit>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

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

/// The bodies from `first` on, up to eight, that lie within `reach` plus their girth of a point.
std::uint32_t near_bodies(const SpatialGrid& grid, Body first, std::uint32_t count, Vec2 centre,
                          std::int32_t reach) {
  std::uint32_t near = 0;
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    const std::int32_t across = (grid.x[first + lane] - centre.x.raw) >> coarse_bits;
    const std::int32_t down = (grid.y[first + lane] - centre.y.raw) >> coarse_bits;
    const std::int32_t limit = std::max(reach + grid.girth[first + lane], 0) >> coarse_bits;
    near |= std::uint32_t{across * across + down * down < limit * limit} << lane;
  }
  return near;
}

/// The notches whose direction has more than `limit` in common with an offset.
std::uint32_t notches_toward(std::int16_t ahead, std::int16_t aside, std::int32_t limit) {
  std::uint32_t notches = 0;
  for (std::size_t notch = 0; notch < notch_count; ++notch) {
    const std::int32_t along =
        notch_directions[2 * notch] * ahead + notch_directions[2 * notch + 1] * aside;
    notches |= std::uint32_t{along > limit} << notch;
  }
  return notches;
}

#if defined(__x86_64__)

PHALANX_AVX2 __m256i load_lanes(const void* values) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(values));
}

PHALANX_AVX2 std::uint32_t lanes_greater(__m256i a, __m256i b) {
  return static_cast<std::uint32_t>(
      _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(a, b))));
}

PHALANX_AVX2 std::uint32_t near_bodies_avx2(const SpatialGrid& grid, Body first,
                                            std::uint32_t count, Vec2 centre, std::int32_t reach) {
  // Lanes beyond the count are not read: their bodies may belong to another thread.
  const __m256i wanted = _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(count)),
                                            _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
  const __m256i x = _mm256_maskload_epi32(&grid.x[first], wanted);
  const __m256i y = _mm256_maskload_epi32(&grid.y[first], wanted);
  const __m256i across =
      _mm256_srai_epi32(_mm256_sub_epi32(x, _mm256_set1_epi32(centre.x.raw)), coarse_bits);
  const __m256i down =
      _mm256_srai_epi32(_mm256_sub_epi32(y, _mm256_set1_epi32(centre.y.raw)), coarse_bits);
  const __m256i sum = _mm256_add_epi32(load_lanes(&grid.girth[first]), _mm256_set1_epi32(reach));
  const __m256i limit =
      _mm256_srai_epi32(_mm256_max_epi32(sum, _mm256_setzero_si256()), coarse_bits);
  const __m256i distance =
      _mm256_add_epi32(_mm256_mullo_epi32(across, across), _mm256_mullo_epi32(down, down));
  return lanes_greater(_mm256_mullo_epi32(limit, limit), distance) & ((1U << count) - 1);
}

PHALANX_AVX2 std::uint32_t notches_toward_avx2(std::int16_t ahead, std::int16_t aside,
                                               std::int32_t limit) {
  const __m256i offset = _mm256_unpacklo_epi16(_mm256_set1_epi16(ahead), _mm256_set1_epi16(aside));
  std::uint32_t notches = 0;
  for (std::size_t notch = 0; notch < notch_count; notch += 8) {
    const __m256i along = _mm256_madd_epi16(load_lanes(&notch_directions[2 * notch]), offset);
    notches |= lanes_greater(along, _mm256_set1_epi32(limit)) << notch;
  }
  return notches;
}

#else

constexpr auto near_bodies_avx2 = near_bodies;
constexpr auto notches_toward_avx2 = notches_toward;

#endif

}  // namespace

Neighbours::Neighbours(bool use_avx2) : use_avx2_(use_avx2), found_(64) {}

template <auto NearBodies>
[[gnu::always_inline]] inline void Neighbours::gather_with(const SpatialGrid& grid, Body body,
                                                           Fixed reach) {
  const Vec2 centre = grid.position(body);
  const Fixed radius{grid.girth[body]};
  const std::int32_t from_centre = (radius + reach).raw + coarse_margin;
  const CellBox squares = grid.squares_near(centre, Fixed{from_centre} + grid.max_girth());
  std::size_t count = 0;
  for (std::int32_t row = squares.top; row <= squares.bottom; ++row) {
    const auto [first, end] = grid.stretch(row, squares.left, squares.right);
    if (found_.size() < count + (end - first)) found_.resize(2 * (count + (end - first)));
    // Bits are collected for up to 64 bodies at a time, so that few branches depend on them.
    for (Body base = first; base < end; base += 64) {
      std::uint64_t near = 0;
      for (Body lane = 0; lane < 64 && base + lane < end; lane += 8) {
        const std::uint32_t lanes = std::min(end - base - lane, 8U);
        near |= std::uint64_t{NearBodies(grid, base + lane, lanes, centre, from_centre)} << lane;
      }
      if (body - base < 64) near &= ~(std::uint64_t{1} << (body - base));
      for (; near != 0; near &= near - 1) {
        const Body other = base + static_cast<Body>(std::countr_zero(near));
        found_[count++] = {grid.position(other) - centre, radius + Fixed{grid.girth[other]},
                           grid.slot[other], other};
      }
    }
  }
  count_ = count;
}

PHALANX_AVX2 void Neighbours::gather_avx2(const SpatialGrid& grid, Body body, Fixed reach) {
  gather_with<near_bodies_avx2>(grid, body, reach);
}

void Neighbours::gather(const SpatialGrid& grid, Body body, Fixed reach) {
  if (use_avx2_) return gather_avx2(grid, body, reach);
  gather_with<near_bodies>(grid, body, reach);
}

std::uint32_t Neighbours::blocked_notches(Angle course, Fixed stride) const {
  const std::int64_t cosine = cos(course).raw;
  const std::int64_t sine = sin(course).raw;
  const std::int64_t half_inverse_stride = (std::int64_t{1} << 29) / std::max(stride.raw, 1);
  std::uint32_t blocked = 0;
  for (const Neighbour& neighbour : all()) {
    // A step hits when its share along the offset passes (offset² + stride² − contact²) / 2 stride.
    const auto [x, y] = neighbour.offset;
    const std::int64_t spare =
        length_squared(neighbour.offset) + squared(stride) - squared(neighbour.contact);
    const auto limit = static_cast<std::int32_t>(std::clamp<std::int64_t>(
        spare / 16 * half_inverse_stride >> (26 - notch_bits + offset_drop_bits), 0, INT32_MAX));
    const auto ahead =
        static_cast<std::int16_t>((x.raw * cosine + y.raw * sine) >> (16 + offset_drop_bits));
    const auto aside =
        static_cast<std::int16_t>((y.raw * cosine - x.raw * sine) >> (16 + offset_drop_bits));
    blocked |=
        use_avx2_ ? notches_toward_avx2(ahead, aside, limit) : notches_toward(ahead, aside, limit);
  }
  return blocked;
}

}  // namespace phalanx::core
