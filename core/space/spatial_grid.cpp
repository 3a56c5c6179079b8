#include "core/space/spatial_grid.hpp"

#include <algorithm>
#include <array>

#include "core/space/in_lanes.hpp"
#include "core/state/chunks.hpp"
#include "core/state/prefetch.hpp"

namespace phalanx::core {

void SpatialGrid::Spread::add(const Spread& other) {
  least = {std::min(least.x, other.least.x), std::min(least.y, other.least.y)};
  most = {std::max(most.x, other.most.x), std::max(most.y, other.most.y)};
  girth = std::max(girth, other.girth);
  extent = std::max(extent, other.extent);
  speed = std::max(speed, other.speed);
  statuses |= other.statuses;
}

void SpatialGrid::build(const Units& units, Workers& workers) {
  spreads_.resize(chunk_count(units.rows()));
  workers.run(chunk_count(units.rows()), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    spreads_[chunk] = spread_of(units, chunk, workers);
  });
  frame(units);
  make_room(units);

  // A counting sort gives one order however it is cut into strips.
  const std::uint32_t strips = shares_for(workers, units.rows());
  const auto edge = [&](std::uint32_t strip) {
    return std::int32_t(std::uint32_t(rows_ >> block_shift) * strip / strips) << block_shift;
  };
  strips_.resize(strips);
  workers.run(strips, [&](std::uint32_t strip, std::uint32_t /*thread*/) {
    strips_[strip].top = edge(strip);
    strips_[strip].end = edge(strip + 1);
    list(units, strips_[strip], workers);
    count(units, strips_[strip]);
  });
  for (std::size_t strip = 1; strip < strips; ++strip) {
    strips_[strip].first = strips_[strip - 1].first + strips_[strip - 1].bodies;
  }
  workers.run(strips, [&](std::uint32_t strip, std::uint32_t /*thread*/) {
    scatter(units, strips_[strip]);
  });
}

Fixed SpatialGrid::reach_for(Vec2 centre, Fixed radius, OwnerSet owners) const {
  if (max_extent_ <= usual_extent) return radius + max_extent_;
  const CellBox blocks = squares_near(centre, radius + max_extent_).coarser(block_shift);
  OwnerSet large = 0;
  for (std::int32_t row = blocks.top; row <= blocks.bottom; ++row) {
    const OwnerSet* present = &large_owners_[index(0, row) >> block_shift];
    for (std::int32_t column = blocks.left; column <= blocks.right; ++column)
      large |= present[column];
  }
  return radius + ((large & owners) != 0 ? max_extent_ : usual_extent);
}

SpatialGrid::Spread SpatialGrid::spread_of(const Units& units, std::uint32_t chunk,
                                           const Workers& workers) const {
  Spread spread;
  const RowRange rows = rows_of_chunk(units, chunk);
  with_vectors(workers, [&] {
    const std::uint16_t* statuses = &units.status[rows.first];
    const Vec2* positions = &units.position[rows.first];
    std::int32_t left = INT32_MAX;
    std::int32_t top = INT32_MAX;
    std::int32_t right = 0;
    std::int32_t bottom = 0;
    unsigned any_status = 0;
#pragma omp simd reduction(min : left, top) reduction(max : right, bottom) reduction(| : any_status)
    for (std::size_t index = 0; index < rows.count; ++index) {
      const std::int32_t alive = -(statuses[index] & Status::alive);
      const std::int32_t across = positions[index].x.raw & alive;
      const std::int32_t down = positions[index].y.raw & alive;
      const std::int32_t or_most = ~alive & INT32_MAX;
      left = (across | or_most) < left ? across | or_most : left;
      top = (down | or_most) < top ? down | or_most : top;
      right = across > right ? across : right;
      bottom = down > bottom ? down : bottom;
      any_status |= statuses[index];
    }
    spread = {.least = {{left}, {top}}, .most = {{right}, {bottom}}, .statuses = any_status};
  });
  // Few chunks hold many types, so this remembers those that it has met by their low bits.
  std::array<std::uint32_t, 64> met;
  met.fill(UINT32_MAX);
  for (const Slot unit : rows) {
    const TypeId index = units.type[unit];
    if (met[index % met.size()] == index || !units.has(unit, Status::alive)) continue;
    met[index % met.size()] = index;
    const UnitType& type = scenario_.rules.types[index];
    spread.add({.girth = is_solid(type, 0) ? type.radius : 0_fx,
                .extent = type.extent(),
                .speed = type.speed});
  }
  return spread;
}

void SpatialGrid::frame(const Units& units) {
  Spread all;
  unplaced_.clear();
  for (std::uint32_t chunk = 0; chunk < spreads_.size(); ++chunk) {
    all.add(spreads_[chunk]);
    if ((spreads_[chunk].statuses & Status::unplaced) == 0) continue;
    for (const Slot unit : rows_of_chunk(units, chunk)) {
      if (units.has(unit, Status::alive) && units.has(unit, Status::unplaced)) {
        unplaced_.push_back(unit);
      }
    }
  }
  max_girth_ = all.girth;
  max_extent_ = all.extent;
  drift_ = std::max(all.speed, changed_speed_);

  // The grid covers only the occupied part of the map, in whole blocks.
  constexpr int shift = square_shift + block_shift;
  const Vec2 least{std::min(all.least.x, all.most.x), std::min(all.least.y, all.most.y)};
  origin_ = {{least.x.raw >> shift << shift}, {least.y.raw >> shift << shift}};
  columns_ = (((all.most.x - origin_.x).raw >> shift) + 1) << block_shift;
  rows_ = (((all.most.y - origin_.y).raw >> shift) + 1) << block_shift;
}

void SpatialGrid::make_room(const Units& units) {
  const std::size_t squares = index(0, rows_);
  if (starts_.capacity() < squares + 1) {
    // Room for the whole map, so that an army that spreads out allocates nothing.
    const Cell map = cell_at(scenario_.terrain.size());
    const auto most = to_size((map.x / 4 + 8) * (map.y / 4 + 8));
    starts_.reserve(most);
    square_owners_.reserve(most);
    block_owners_.reserve(most >> (2 * block_shift));
    large_owners_.reserve(most >> (2 * block_shift));
  }
  starts_.resize(squares + 1);
  square_owners_.resize(squares);
  block_owners_.resize(squares >> (2 * block_shift));
  large_owners_.assign(block_owners_.size(), 0);
  const std::size_t room = units.rows() + padding;
  x.resize(room);
  y.resize(room);
  girth.resize(room);
  near_point.resize(room);
  slot.resize(room);
  owner.resize(room);
  body_of_slot_.resize(room);
  if (!girths_.empty()) return;
  for (const UnitType& type : scenario_.rules.types) {
    girths_.push_back(is_solid(type, 0) ? type.radius.raw : no_girth);
    is_large_.push_back(type.extent() > usual_extent);
  }
}

void SpatialGrid::list(const Units& units, Strip& strip, const Workers& workers) const {
  // Copies, since the compiler must assume that an entry's store changes any member.
  const Vec2 origin = origin_;
  const std::int32_t columns = columns_;
  const auto [top, end] = std::pair(strip.top, strip.end);
  const auto row_of = [&](Vec2 at) { return (at.y - origin.y).raw >> square_shift; };
  std::uint32_t count = 0;
  for (std::uint32_t chunk = 0; chunk < spreads_.size(); ++chunk) {
    if (row_of(spreads_[chunk].least) >= end || row_of(spreads_[chunk].most) < top) continue;
    const RowRange rows = rows_of_chunk(units, chunk);
    if (strip.entries.size() < count + rows.count)
      strip.entries.resize(count + count / 8 + rows.count);
    std::array<std::int32_t, slots_per_chunk> squares;
    in_lanes(workers, rows,
             [=, squares = squares.data(), positions = &units.position[0],
              statuses = &units.status[0]](std::size_t unit) {
               const std::int32_t row = (positions[unit].y.raw - origin.y.raw) >> square_shift;
               const std::int32_t column = (positions[unit].x.raw - origin.x.raw) >> square_shift;
               const std::int32_t is_out = row < top ? -1 : 0;
               const std::int32_t status = statuses[unit] & (Status::alive | Status::hidden);
               squares[unit - rows.first] = (row * columns + column) | is_out |
                                            (row >= end ? -1 : 0) |
                                            (status != Status::alive ? -1 : 0);
             });
    Entry* const entries = strip.entries.data();
    for (std::uint32_t index = 0; index < rows.count; ++index) {
      entries[count] = {rows.first + index, static_cast<std::uint32_t>(squares[index])};
      count += squares[index] >= 0;
    }
  }
  strip.bodies = count;
}

// A square's count, and then the place for its next body, are kept where the start of the next
// square belongs. Filling the square leaves that start there.

void SpatialGrid::count(const Units& units, Strip& strip) {
  Body* counts = starts_.data() + 1;
  OwnerSet* owners = square_owners_.data();
  std::fill(counts + index(0, strip.top), counts + index(0, strip.end), 0);
  std::fill(owners + index(0, strip.top), owners + index(0, strip.end), 0);
  for (const Entry entry : std::span(strip.entries).first(strip.bodies)) {
    owners[entry.square] |= just(units.owner[entry.slot]);
    ++counts[entry.square];
  }

  for (const Entry entry :
       std::span(strip.entries).first(max_extent_ > usual_extent ? strip.bodies : 0)) {
    if (is_large_[units.type[entry.slot]] == 0) continue;
    const auto square = static_cast<std::int32_t>(entry.square);
    large_owners_[(index(0, square / columns_ >> block_shift) + to_size(square % columns_)) >>
                  block_shift] |= just(units.owner[entry.slot]);
  }

  constexpr std::int32_t side = 1 << block_shift;
  for (std::int32_t row = strip.top; row < strip.end; row += side) {
    OwnerSet* block = &block_owners_[index(0, row) >> (2 * block_shift)];
    for (std::int32_t column = 0; column < columns_; column += side) {
      OwnerSet present = 0;
      for (std::int32_t down = 0; down < side; ++down) {
        const OwnerSet* squares = owners + index(column, row + down);
        for (std::int32_t across = 0; across < side; ++across) present |= squares[across];
      }
      *block++ = present;
    }
  }
}

void SpatialGrid::scatter(const Units& units, const Strip& strip) {
  Body* places = starts_.data() + 1;
  Body next = strip.first;
  for (Body& place : std::span(places + index(0, strip.top), places + index(0, strip.end))) {
    const std::uint32_t bodies = std::exchange(place, next);
    next += bodies;
  }
  // Scattering the slots alone, and then filling the other arrays in order, keeps stores in cache.
  for (const Entry entry : std::span(strip.entries).first(strip.bodies)) {
    const Body body = places[entry.square]++;
    body_of_slot_[entry.slot] = body;
    slot[body] = entry.slot;
  }
  // The owners have a loop of their own, since a byte's store might change any array's address.
  for (Body body = strip.first; body < next; ++body) {
    const Slot coming = slot[std::min(body + 3 * prefetch_lead, next - 1)];
    prefetch(units.position[coming], units.type[coming], units.status[coming]);
    const Slot unit = slot[body];
    girth[body] = girths_[units.type[unit]] * !units.has(unit, Status::passing);
    place(body, units.position[unit]);
  }
  std::transform(&slot[strip.first], &slot[next], &owner[strip.first],
                 [owners = units.owner.values()](Slot unit) { return owners[unit]; });
}

}  // namespace phalanx::core
