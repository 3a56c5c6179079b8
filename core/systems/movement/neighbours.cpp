#include "core/systems/movement/neighbours.hpp"

namespace phalanx::core {

Neighbours::Neighbours(const SpatialGrid& grid, bool use_avx2) : grid_(grid), use_avx2_(use_avx2) {
  make_room(256);
}

void Neighbours::make_room(std::size_t count) {
  bodies_.resize(count);
  offsets_.resize(count);
  contacts_.resize(count);
  runs_.resize(count / 8 + 8);
}

void Neighbours::gather(Body body, Fixed reach) {
  count_ = 0;
  const Fixed radius{grid_.girth[body]};
  if (radius.raw == SpatialGrid::no_girth) return;
  centre_ = grid_.position(body);
  const Search search{body, grid_.near_point[body], radius.raw,
                      (radius + reach).raw + (NearPoint::margin << NearPoint::drop_bits)};
  const CellBox squares = grid_.squares_near(centre_, Fixed{search.reach} + grid_.max_girth());
  if (use_avx2_) {
    add_avx2(search, squares);
  } else {
    add(search, squares);
  }
}

void Neighbours::add(const Search& search, CellBox squares) {
  for (std::int32_t row = squares.top; row <= squares.bottom; ++row) {
    const SpatialGrid::Stretch bodies = grid_.stretch(row, squares.left, squares.right);
    for (Body body = bodies.first; body < bodies.end; ++body) {
      const NearPoint offset = grid_.near_point[body] - search.centre;
      const std::int32_t limit = (search.reach + grid_.girth[body]) >> NearPoint::drop_bits;
      if (length_squared(offset) >= limit * limit || body == search.seeker) continue;
      if (count_ == bodies_.size()) make_room(2 * bodies_.size());
      bodies_[count_] = body;
      offsets_[count_] = offset;
      contacts_[count_++] = search.radius + grid_.girth[body];
    }
  }
}

std::uint32_t Neighbours::blocked_sidesteps_portably(Vec2 step) const {
  std::uint32_t blocked = 0;
  for (std::uint32_t side = 0; side < sidestep_count; ++side) {
    const NearPoint end = NearPoint::of(sidestep(step, side));
    for (std::uint32_t index = 0; index < count_; ++index) {
      const std::int32_t limit = (contacts_[index] >> NearPoint::drop_bits) + NearPoint::margin;
      blocked |= std::uint32_t{length_squared(offsets_[index] - end) < limit * limit} << side;
    }
  }
  return blocked;
}

std::uint32_t Neighbours::near_to(std::uint32_t base, Vec2 step, Fixed margin) const {
  std::uint32_t near = 0;
  for (std::uint32_t index = base; index < std::min(base + 8, count_); ++index) {
    const std::int32_t limit =
        ((contacts_[index] + margin.raw) >> NearPoint::drop_bits) + NearPoint::margin;
    near |= std::uint32_t{length_squared(offsets_[index] - NearPoint::of(step)) < limit * limit}
            << (index - base);
  }
  return near;
}

// A step hits when 2 step · offset > offset² + step² − contact². A step's raw value is eight times
// its coarse one, so the right side is scaled by four.

std::uint32_t Neighbours::blocked_in(const Rose& rose, Fixed stride) const {
  const std::int32_t coarse_stride = stride.raw >> NearPoint::drop_bits;
  std::array<NearPoint, notch_count> steps;
  for (std::size_t notch = 0; notch < notch_count; ++notch) {
    steps[notch] = {static_cast<std::int16_t>(scaled(rose[notch].across, stride.raw)),
                    static_cast<std::int16_t>(scaled(rose[notch].down, stride.raw))};
  }
  std::uint32_t blocked = 0;
  for (std::uint32_t index = 0; index < count_; ++index) {
    const NearPoint offset = offsets_[index];
    const std::int32_t contact = contacts_[index] >> NearPoint::drop_bits;
    const std::int32_t limit =
        4 * std::max(length_squared(offset) + coarse_stride * coarse_stride - contact * contact, 0);
    for (std::size_t notch = 0; notch < notch_count; ++notch) {
      blocked |= std::uint32_t{steps[notch].x * offset.x + steps[notch].y * offset.y > limit}
                 << notch;
    }
  }
  return blocked;
}

}  // namespace phalanx::core
