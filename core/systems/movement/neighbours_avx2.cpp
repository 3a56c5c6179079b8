// The loops of neighbours.cpp, eight bodies at a time.

#include "core/systems/movement/neighbours.hpp"

namespace phalanx::core {

#if defined(__x86_64__)

namespace {

/// For each set of eight lanes, their numbers in ascending order, a byte each.
constexpr auto lane_lists = [] {
  std::array<std::uint64_t, 256> lists{};
  for (std::uint32_t lanes = 1; lanes < lists.size(); ++lanes) {
    lists[lanes] = lists[lanes & (lanes - 1)] << 8 | std::uint64_t(std::countr_zero(lanes));
  }
  return lists;
}();

PHALANX_AVX2 inline __m256i in_all_lanes(NearPoint point) {
  return _mm256_set1_epi32(std::bit_cast<int>(point));
}

/// Of pairs of 16 bits, and so also of single lengths that fit 15.
PHALANX_AVX2 inline __m256i squares_of(__m256i lanes) { return _mm256_madd_epi16(lanes, lanes); }

PHALANX_AVX2 inline __m256i coarse(__m256i lengths) {
  return _mm256_srli_epi32(lengths, NearPoint::drop_bits);
}

}  // namespace

PHALANX_AVX2 void Neighbours::add_avx2(const Search& search, CellBox squares) {
  // All rows go through one loop, since the end of each loop is a branch that cannot be foreseen.
  const __m256i four_runs = _mm256_setr_epi32(0, 0, 8, 0, 16, 0, 24, 0);
  std::size_t run_count = 0;
  for (std::int32_t row = squares.top; row <= std::max(squares.bottom, squares.top + 2); ++row) {
    const SpatialGrid::Stretch bodies =
        grid_.stretch(std::min(row, squares.bottom), squares.left, squares.right);
    const std::size_t runs =
        (bodies.end - bodies.first + 7) / 8 * std::size_t{row <= squares.bottom};
    if ((run_count + runs + 1) * 8 > bodies_.size()) make_room((run_count + runs + 1) * 16);
    __m256i next =
        _mm256_add_epi32(_mm256_set1_epi64x(std::bit_cast<long long>(bodies)), four_runs);
    for (std::size_t written = 0; written == 0 || written < runs; written += 4) {
      store_lanes(&runs_[run_count + written], next);
      next = _mm256_add_epi32(next, _mm256_set1_epi64x(32));
    }
    run_count += runs;
  }

  const __m256i centre = in_all_lanes(search.centre);
  const __m256i reach = _mm256_set1_epi32(search.reach);
  const __m256i radius = _mm256_set1_epi32(search.radius);
  const __m256i seeker = _mm256_set1_epi32(static_cast<int>(search.seeker));
  // Copies, since the compiler must assume that a vector's store changes any member.
  const auto [points, girths, found, offsets, contacts] =
      std::tuple(grid_.near_point.data(), grid_.girth.data(), bodies_.data(), offsets_.data(),
                 contacts_.data());
  std::size_t count = 0;
  for (const SpatialGrid::Stretch& run : std::span(runs_).first(run_count)) {
    const __m256i numbers =
        _mm256_add_epi32(_mm256_set1_epi32(static_cast<int>(run.first)), lane_numbers());
    // Lanes beyond the end are not read: their bodies may belong to another thread.
    const __m256i wanted =
        _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(run.end)), numbers);
    const __m256i offset = _mm256_sub_epi16(
        _mm256_maskload_epi32(reinterpret_cast<const int*>(points + run.first), wanted), centre);
    const __m256i girth = load_lanes(girths + run.first);
    const __m256i within =
        _mm256_cmpgt_epi32(squares_of(coarse(_mm256_add_epi32(girth, reach))), squares_of(offset));
    const std::uint32_t near = lane_bits(
        _mm256_andnot_si256(_mm256_cmpeq_epi32(numbers, seeker), _mm256_and_si256(wanted, within)));
    const __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadu_si64(&lane_lists[near]));
    store_lanes(found + count, _mm256_permutevar8x32_epi32(numbers, lanes));
    store_lanes(offsets + count, _mm256_permutevar8x32_epi32(offset, lanes));
    store_lanes(contacts + count,
                _mm256_permutevar8x32_epi32(_mm256_add_epi32(girth, radius), lanes));
    count += to_size(std::popcount(near));
  }
  count_ = static_cast<std::uint32_t>(count);
}

PHALANX_AVX2 std::uint32_t Neighbours::blocked_sidesteps_avx2(Vec2 step) const {
  const __m256i across = _mm256_set1_epi16(static_cast<std::int16_t>(step.x.raw));
  const __m256i down = _mm256_set1_epi16(static_cast<std::int16_t>(step.y.raw));
  __m256i ends[2];
  __m256i blocked[2] = {};
  for (std::size_t half = 0; half < 2; ++half) {
    ends[half] = _mm256_srai_epi16(
        _mm256_add_epi16(_mm256_mulhrs_epi16(load_lanes(&sidesteps.of_across[8 * half]), across),
                         _mm256_mulhrs_epi16(load_lanes(&sidesteps.of_down[8 * half]), down)),
        NearPoint::drop_bits);
  }
  const __m256i margin = _mm256_set1_epi32(NearPoint::margin);
  for (std::uint32_t index = 0; index < count_; ++index) {
    const __m256i offset = in_all_lanes(offsets_[index]);
    const __m256i limit =
        squares_of(_mm256_add_epi32(coarse(_mm256_set1_epi32(contacts_[index])), margin));
    for (std::size_t half = 0; half < 2; ++half) {
      blocked[half] = _mm256_or_si256(
          blocked[half],
          _mm256_cmpgt_epi32(limit, squares_of(_mm256_sub_epi16(offset, ends[half]))));
    }
  }
  return lane_bits(blocked[0]) | lane_bits(blocked[1]) << 8;
}

PHALANX_AVX2 std::uint32_t Neighbours::near_to_avx2(std::uint32_t base, Vec2 step,
                                                    Fixed margin) const {
  const __m256i limit = coarse(_mm256_add_epi32(
      load_lanes(&contacts_[base]),
      _mm256_set1_epi32(margin.raw + (NearPoint::margin << NearPoint::drop_bits))));
  const __m256i apart =
      _mm256_sub_epi16(load_lanes(&offsets_[base]), in_all_lanes(NearPoint::of(step)));
  return lane_bits(_mm256_cmpgt_epi32(squares_of(limit), squares_of(apart))) &
         ((1U << std::min(count_ - base, 8U)) - 1);
}

PHALANX_AVX2 std::uint32_t Neighbours::blocked_in_avx2(const Rose& rose, Fixed stride) const {
  constexpr std::size_t quarters = notch_count / 8;
  const std::int32_t coarse_stride = stride.raw >> NearPoint::drop_bits;
  __m256i steps[quarters];
  __m256i blocked[quarters] = {};
  for (std::size_t quarter = 0; quarter < quarters; ++quarter) {
    steps[quarter] = _mm256_mulhrs_epi16(load_lanes(&rose[8 * quarter]),
                                         _mm256_set1_epi16(static_cast<std::int16_t>(stride.raw)));
  }
  for (std::uint32_t base = 0; base < count_; base += 8) {
    const __m256i spare =
        _mm256_sub_epi32(_mm256_add_epi32(squares_of(load_lanes(&offsets_[base])),
                                          _mm256_set1_epi32(coarse_stride * coarse_stride)),
                         squares_of(coarse(load_lanes(&contacts_[base]))));
    std::int32_t limits[8];
    store_lanes(limits, _mm256_slli_epi32(_mm256_max_epi32(spare, _mm256_setzero_si256()), 2));
    const NearPoint* offsets = &offsets_[base];
    for (std::uint32_t lane = 0; lane < std::min(count_ - base, 8U); ++lane) {
      const __m256i offset = in_all_lanes(offsets[lane]);
      const __m256i limit = _mm256_set1_epi32(limits[lane]);
      for (std::size_t quarter = 0; quarter < quarters; ++quarter) {
        blocked[quarter] = _mm256_or_si256(
            blocked[quarter], _mm256_cmpgt_epi32(_mm256_madd_epi16(steps[quarter], offset), limit));
      }
    }
  }
  return lane_bits(blocked[0]) | lane_bits(blocked[1]) << 8 | lane_bits(blocked[2]) << 16 |
         lane_bits(blocked[3]) << 24;
}

#else

void Neighbours::add_avx2(const Search& search, CellBox squares) { add(search, squares); }

std::uint32_t Neighbours::blocked_sidesteps_avx2(Vec2 step) const {
  return blocked_sidesteps_portably(step);
}

std::uint32_t Neighbours::near_to_avx2(std::uint32_t base, Vec2 step, Fixed margin) const {
  return near_to(base, step, margin);
}

std::uint32_t Neighbours::blocked_in_avx2(const Rose& rose, Fixed stride) const {
  return blocked_in(rose, stride);
}

#endif

}  // namespace phalanx::core
