#include "core/movement/spatial_grid.hpp"

#include "core/movement/stride.hpp"
#include "core/state/lifecycle.hpp"

namespace phalanx::core {
namespace {

constexpr std::uint32_t no_square = UINT32_MAX;

}  // namespace

void SpatialGrid::build(const World& world) {
  measure(world);
  count(world);
  scatter(world);
}

void SpatialGrid::measure(const World& world) {
  const Units& units = world.units;
  Vec2 least = world.terrain.size();
  Vec2 most;
  unsigned statuses = 0;
  unplaced_.clear();
  type_present_.assign(world.rules.types.size(), 0);
  for (Slot unit = 1; unit < units.rows(); ++unit) {
    if (!units.has(unit, Status::alive)) continue;
    if (units.has(unit, Status::unplaced)) unplaced_.push_back(unit);
    const Vec2 at = units.position[unit];
    least = {std::min(least.x, at.x), std::min(least.y, at.y)};
    most = {std::max(most.x, at.x), std::max(most.y, at.y)};
    statuses |= units.status[unit];
    type_present_[units.type[unit]] = 1;
  }

  max_girth_ = max_extent_ = drift_ = 0_fx;
  for (std::size_t index = 0; index < type_present_.size(); ++index) {
    if (type_present_[index] == 0) continue;
    const UnitType& type = world.rules.types[index];
    if (is_solid(type, 0)) max_girth_ = std::max(max_girth_, type.radius);
    max_extent_ = std::max(max_extent_, type.extent());
    drift_ = std::max(drift_, stride_of(type, statuses, world.tuning));
  }

  // The grid covers only the occupied part of the map, in whole blocks.
  constexpr int shift = square_shift + block_shift;
  least = {std::min(least.x, most.x), std::min(least.y, most.y)};
  origin_ = {{least.x.raw >> shift << shift}, {least.y.raw >> shift << shift}};
  columns_ = (((most.x - origin_.x).raw >> shift) + 1) << block_shift;
  rows_ = (((most.y - origin_.y).raw >> shift) + 1) << block_shift;
}

void SpatialGrid::count(const World& world) {
  const Units& units = world.units;
  const std::size_t squares = index(0, rows_);
  if (starts_.capacity() < squares + 2) {
    // Room for the whole map, so that an army that spreads out allocates nothing.
    const Cell map = cell_at(world.terrain.size());
    const auto most = to_size((map.x / 4 + 8) * (map.y / 4 + 8));
    starts_.reserve(most);
    square_owners_.reserve(most);
    block_owners_.reserve(most >> (2 * block_shift));
  }
  starts_.assign(squares + 2, 0);
  square_owners_.assign(squares, 0);
  square_of_slot_.resize(units.rows());
  for (Slot unit = 1; unit < units.rows(); ++unit) {
    square_of_slot_[unit] = no_square;
    if (!units.in_world(unit)) continue;
    const Vec2 at = units.position[unit] - origin_;
    const std::size_t square = index(at.x.raw >> square_shift, at.y.raw >> square_shift);
    square_of_slot_[unit] = static_cast<std::uint32_t>(square);
    square_owners_[square] |= just(units.owner[unit]);
    ++starts_[square + 2];
  }
  for (std::size_t square = 2; square < starts_.size(); ++square) {
    starts_[square] += starts_[square - 1];
  }

  block_owners_.assign(squares >> (2 * block_shift), 0);
  for (std::int32_t row = 0; row < rows_; ++row) {
    OwnerSet* blocks = block_owners_.data() + (row >> block_shift) * (columns_ >> block_shift);
    for (std::int32_t column = 0; column < columns_; ++column) {
      blocks[column >> block_shift] |= owners_in_square(column, row);
    }
  }
}

void SpatialGrid::scatter(const World& world) {
  const Units& units = world.units;
  const std::size_t room = units.rows() + padding;
  x.resize(room);
  y.resize(room);
  girth.resize(room);
  slot.resize(room);
  owner.resize(room);
  // Each count sits one place late, so filling a square leaves the start of the next in its place.
  for (Slot unit = 1; unit < units.rows(); ++unit) {
    if (square_of_slot_[unit] == no_square) continue;
    const Body body = starts_[square_of_slot_[unit] + 1]++;
    const UnitType& type = world.type_of(unit);
    x[body] = units.position[unit].x.raw;
    y[body] = units.position[unit].y.raw;
    girth[body] = is_solid(type, units.status[unit]) ? type.radius.raw : no_girth;
    slot[body] = unit;
    owner[body] = units.owner[unit];
  }
}

}  // namespace phalanx::core
