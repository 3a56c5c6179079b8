#include "core/query/enemy_search.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "core/query/reach.hpp"

namespace phalanx::core {
namespace {

/// Artillery that has found this many enemies shielded looks on only where no friend is near at
/// all.
constexpr std::uint32_t most_shielded = 4;
/// With this many friends in the way, it holds its shot.
constexpr std::uint32_t most_shields = 6;

/// Bodies are sifted so many at a time, by a key: a coarse squared distance, and then the index.
constexpr int index_bits = 5;
constexpr std::uint32_t run_length = 1U << index_bits;
constexpr int drop_bits = 9;
static_assert(run_length <= SpatialGrid::padding);

/// Never less than the square root, and seldom over 2% more.
std::int32_t root_bound(std::int64_t square) {
  static constexpr auto roots = [] {
    std::array<std::uint16_t, 256> bounds{};
    for (std::uint32_t top = 0, root = 0; top < bounds.size(); ++top) {
      while (root * root < (top + 1) << 8) ++root;
      bounds[top] = static_cast<std::uint16_t>(root);
    }
    return bounds;
  }();
  const int pairs = (57 - std::countl_zero(static_cast<std::uint64_t>(square) | 1 << 15)) / 2;
  return roots[static_cast<std::size_t>(square >> 2 * pairs)] << (pairs - 4);
}

}  // namespace

EnemySearch::EnemySearch(const World& world, TargetJudge& judge, Slot seeker)
    : world_(world),
      grid_(world.grid),
      judge_(judge),
      seeker_(seeker),
      position_(world.units.position[seeker]),
      in_grid_(position_ - grid_.origin()),
      enemies_(~(world.players.passive_toward[world.units.owner[seeker]] |
                 just(world.units.owner[seeker]))) {}

[[gnu::flatten]] Choice EnemySearch::best(Choice present) {
  Fixed reach = grid_.reach_for(position_, range_ + world_.type_of(seeker_).extent(), enemies_);
  bound_ = squared(reach);
  if (present.slot != 0) {
    take({length_squared(world_.units.position[present.slot] - position_), present.slot},
         present.worth);
    reach = std::min(reach, Fixed{root_bound(bound_)});
  }
  const CellBox squares = hostile_ground(reach);
  if (squares.left > squares.right) return present;
  const std::int32_t start =
      std::clamp(in_grid_.y.raw >> SpatialGrid::square_shift, squares.top, squares.bottom);
  std::int32_t below = start;
  std::int32_t above = start - 1;
  while (below <= squares.bottom || above >= squares.top) {
    if (below <= squares.bottom) below = search_row(below, squares) ? below + 1 : INT32_MAX;
    if (above >= squares.top) above = search_row(above, squares) ? above - 1 : -1;
  }
  return {best_.slot, worth_};
}

inline std::int64_t EnemySearch::least_squared(std::int32_t row) const {
  constexpr std::int32_t half = 1 << (SpatialGrid::square_shift - 1);
  const std::int32_t to_centre = std::abs((2 * row + 1) * half - in_grid_.y.raw);
  return squared({std::max(to_centre - half - grid_.drift().raw, 0)});
}

inline CellBox EnemySearch::hostile_ground(Fixed reach) const {
  constexpr int block_shift = SpatialGrid::block_shift;
  const CellBox squares = grid_.squares_near(position_, reach);
  const CellBox blocks = squares.coarser(block_shift);
  // Bits in place of branches, which would be as good as random.
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (std::int32_t row = blocks.top; row <= blocks.bottom; ++row) {
    const OwnerSet* owners = grid_.owners_in_blocks(row);
    std::uint64_t hostile = 0;
    for (std::int32_t column = blocks.right; column >= blocks.left; --column) {
      hostile = hostile << 1 | std::uint64_t{(owners[column] & enemies_) != 0};
    }
    columns |= hostile;
    rows |= std::uint64_t{hostile != 0} << (row - blocks.top);
  }
  if (rows == 0) return {0, 0, -1, -1};
  return {
      std::max((blocks.left + std::countr_zero(columns)) << block_shift, squares.left),
      std::max((blocks.top + std::countr_zero(rows)) << block_shift, squares.top),
      std::min(((blocks.left + 64 - std::countl_zero(columns)) << block_shift) - 1, squares.right),
      std::min(((blocks.top + 64 - std::countl_zero(rows)) << block_shift) - 1, squares.bottom)};
}

inline bool EnemySearch::search_row(std::int32_t row, const CellBox& squares) {
  constexpr int shift = SpatialGrid::square_shift;
  const std::int64_t spare = bound_ - least_squared(row);
  if (spare < 0 || judge_.shields_met() >= most_shields) return false;
  const std::int32_t wide = root_bound(spare) + grid_.drift().raw;
  std::int32_t left = std::max((in_grid_.x.raw - wide) >> shift, squares.left);
  std::int32_t right = std::min((in_grid_.x.raw + wide) >> shift, squares.right);
  const OwnerSet* owners = grid_.owners_in_squares(row);
  while (left <= right && (owners[left] & enemies_) == 0) ++left;
  if (left > right) return true;
  while ((owners[right] & enemies_) == 0) --right;
  if (judge_.shielded_met() < most_shielded) {
    search_stretch(grid_.stretch(row, left, right));
    return true;
  }
  for (std::int32_t column = left; column <= right; ++column) {
    if ((owners[column] & enemies_) != 0 && !has_friend_round({column, row}))
      search_stretch(grid_.stretch(row, column, column));
  }
  return true;
}

inline void EnemySearch::search_stretch(SpatialGrid::Stretch bodies) {
  for (Body first = bodies.first; first < bodies.end; first += run_length) {
    const SpatialGrid::Stretch run{first, std::min(first + run_length, bodies.end)};
    if (world_.workers.use_avx2()) {
      sift_avx2(run);
    } else {
      sift(run);
    }
  }
}

inline bool EnemySearch::has_friend_round(Cell square) const {
  OwnerSet present = 0;
  const std::int32_t left = std::max(square.x - 1, 0);
  const std::int32_t right = std::min(square.x + 1, grid_.columns() - 1);
  for (const std::int32_t row :
       {std::max(square.y - 1, 0), square.y, std::min(square.y + 1, grid_.rows() - 1)}) {
    const OwnerSet* owners = grid_.owners_in_squares(row);
    present |= owners[left] | owners[square.x] | owners[right];
  }
  return (present & ~enemies_ & ~just(neutral_passive)) != 0;
}

inline std::uint32_t EnemySearch::key_limit() const {
  const auto coarse = static_cast<std::uint32_t>(root_bound(bound_) >> drop_bits) + 3;
  return coarse * coarse << index_bits;
}

[[gnu::noinline]] void EnemySearch::sift(SpatialGrid::Stretch bodies) {
  std::array<std::uint32_t, run_length> keys{};
  std::size_t count = 0;
  for (Body body = bodies.first; body < bodies.end; ++body) {
    const Vec2 offset = grid_.position(body) - position_;
    const std::int32_t across = offset.x.raw >> drop_bits;
    const std::int32_t down = offset.y.raw >> drop_bits;
    keys[count] = static_cast<std::uint32_t>(across * across + down * down) << index_bits |
                  (body - bodies.first);
    count += includes(enemies_, grid_.owner[body]);
  }
  const std::span listed(keys.data(), count);
  std::ranges::sort(listed);
  for (const std::uint32_t key : listed) {
    if (key >= key_limit()) break;
    consider(bodies.first + key % run_length);
  }
}

PHALANX_AVX2 void EnemySearch::sift_avx2(SpatialGrid::Stretch bodies) {
#if defined(__x86_64__)
  const __m256i x = _mm256_set1_epi32(position_.x.raw);
  const __m256i y = _mm256_set1_epi32(position_.y.raw);
  const __m256i low_enemies = _mm256_set1_epi32(static_cast<int>(enemies_));
  const __m256i high_enemies = _mm256_set1_epi32(static_cast<int>(enemies_ >> 32));
  const __m256i count = _mm256_set1_epi32(static_cast<int>(bodies.end - bodies.first));
  __m256i keys[run_length / 8];
  for (std::uint32_t part = 0; part < run_length / 8; ++part) {
    const Body base = bodies.first + 8 * part;
    const __m256i indices =
        _mm256_add_epi32(lane_numbers(), _mm256_set1_epi32(static_cast<int>(8 * part)));
    const __m256i squares =
        coarse_squares<drop_bits>(_mm256_sub_epi32(load_lanes(&grid_.x[base]), x),
                                  _mm256_sub_epi32(load_lanes(&grid_.y[base]), y));
    const __m256i owners = _mm256_cvtepu8_epi32(_mm_loadu_si64(&grid_.owner[base]));
    // Each owner's bit goes to the top. A shift by over 31, or a negative one, leaves zero.
    const __m256i hostile = _mm256_srai_epi32(
        _mm256_or_si256(
            _mm256_sllv_epi32(low_enemies, _mm256_sub_epi32(_mm256_set1_epi32(31), owners)),
            _mm256_sllv_epi32(high_enemies, _mm256_sub_epi32(_mm256_set1_epi32(63), owners))),
        31);
    const __m256i unwanted = _mm256_cmpeq_epi32(
        _mm256_and_si256(hostile, _mm256_cmpgt_epi32(count, indices)), _mm256_setzero_si256());
    keys[part] =
        _mm256_or_si256(_mm256_or_si256(_mm256_slli_epi32(squares, index_bits), indices), unwanted);
  }
  for (std::uint32_t limit = key_limit();; limit = key_limit()) {
    __m256i least = keys[0];
    for (const __m256i some : keys) least = _mm256_min_epu32(least, some);
    least = _mm256_min_epu32(least, _mm256_permute2x128_si256(least, least, 1));
    least = _mm256_min_epu32(least, _mm256_shuffle_epi32(least, 0x4e));
    least = _mm256_min_epu32(least, _mm256_shuffle_epi32(least, 0xb1));
    const auto key = static_cast<std::uint32_t>(_mm256_cvtsi256_si32(least));
    if (key >= limit) return;
    for (__m256i& some : keys) some = _mm256_or_si256(some, _mm256_cmpeq_epi32(some, least));
    consider(bodies.first + key % run_length);
  }
#else
  sift(bodies);
#endif
}

void EnemySearch::consider(Body body) {
  const Lead lead{length_squared(grid_.position(body) - position_), grid_.slot[body]};
  const bool nearer = std::pair(lead.squared, lead.slot) < std::pair(best_.squared, best_.slot);
  // A solid body's size is in the grid, which spares most looks at one that is too far.
  const Fixed girth{grid_.girth[body]};
  if (girth > 0_fx && lead.squared > squared(range_ + world_.type_of(seeker_).extent() + girth))
    return;
  if (lead.squared > bound_ || lead.slot == best_.slot || judge_.shields_met() >= most_shields ||
      (!nearer && worth_ == Worth::threat) || !gap(world_, seeker_, lead.slot).at_most(range_)) {
    return;
  }
  if (only_ahead_ && separation(world_.units.facing[seeker_],
                                direction_of(world_.units.position[lead.slot] - position_)) >
                         world_.tuning.facing_tolerance) {
    return;
  }
  const Worth needed =
      nearer ? std::min(worth_, Worth::shielded) : static_cast<Worth>(static_cast<int>(worth_) - 1);
  if (const Worth worth = judge_.worth_of(lead.slot, needed); worth <= needed) take(lead, worth);
}

inline void EnemySearch::take(Lead lead, Worth worth) {
  best_ = lead;
  worth_ = worth;
  if (worth == Worth::threat) bound_ = std::min(bound_, lead.squared);
}

}  // namespace phalanx::core
