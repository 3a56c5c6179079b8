#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/space/near_point.hpp"
#include "core/state/tables.hpp"
#include "phalanx/sim/workers.hpp"

namespace phalanx::core {

/// An index into the grid's arrays.
using Body = std::uint32_t;

/// Everything in the world, sorted by square of 128 units: row by row, then by slot. The bodies of
/// neighbouring squares in a row lie side by side, so a search reads a few short stretches.
///
/// It is built once a tick, before movement, which keeps the coordinates up to date but does not
/// sort again. Every search allows for that drift.
class SpatialGrid {
 public:
  static constexpr int square_shift = 15;
  /// Blocks of four by four squares let a search skip ground where no enemy stands.
  static constexpr int block_shift = 2;
  /// The girth of whatever is not a solid ground body.
  static constexpr std::int32_t no_girth = 0;
  /// Few things reach out farther than this from their centres.
  static constexpr Fixed usual_extent = 64_fx;
  /// Vector code may read this far beyond the last body.
  static constexpr std::uint32_t padding = 32;

  struct Stretch {
    Body first;
    Body end;
  };

  explicit SpatialGrid(const Scenario& scenario) : scenario_(scenario) {}

  void build(const Units& units, Workers& workers);
  /// The highest speed that statuses and the like have given any unit, for the builds to come.
  void allow_for(Fixed changed_speed) { changed_speed_ = changed_speed; }

  [[nodiscard]] std::uint32_t size() const { return starts_.back(); }
  [[nodiscard]] std::int32_t columns() const { return columns_; }
  [[nodiscard]] std::int32_t rows() const { return rows_; }
  /// The largest radius of a solid body, the largest extent of anything, and the longest step.
  [[nodiscard]] Fixed max_girth() const { return max_girth_; }
  [[nodiscard]] Fixed max_extent() const { return max_extent_; }
  [[nodiscard]] Fixed drift() const { return drift_; }
  /// Those that wait for room, in ascending order.
  [[nodiscard]] std::span<const Slot> unplaced() const { return unplaced_; }

  /// For a unit that was in the world when the grid was built.
  [[nodiscard]] Body body_of(Slot unit) const { return body_of_slot_[unit]; }
  [[nodiscard]] Vec2 position(Body body) const { return {{x[body]}, {y[body]}}; }
  void place(Body body, Vec2 at) {
    x[body] = at.x.raw;
    y[body] = at.y.raw;
    near_point[body] =
        NearPoint::of({at.x + NearPoint::farthest * (girth[body] == no_girth), at.y});
  }

  /// Whether the unit has a body here, and that is at `at`.
  [[nodiscard]] bool holds(Slot unit, Vec2 at) const {
    const Body body = unit < body_of_slot_.size() ? body_of(unit) : size();
    return body < size() && slot[body] == unit && position(body) == at;
  }

  void set_girth(Slot unit, Fixed radius) {
    girth[body_of(unit)] = radius.raw;
    max_girth_ = std::max(max_girth_, radius);
    place(body_of(unit), position(body_of(unit)));
  }

  /// The squares that can hold a body whose centre is now in a box.
  [[nodiscard]] CellBox squares_in(Vec2 least, Vec2 most) const {
    return {std::max((least.x - origin_.x - drift_).raw >> square_shift, 0),
            std::max((least.y - origin_.y - drift_).raw >> square_shift, 0),
            std::min((most.x - origin_.x + drift_).raw >> square_shift, columns_ - 1),
            std::min((most.y - origin_.y + drift_).raw >> square_shift, rows_ - 1)};
  }

  [[nodiscard]] CellBox squares_near(Vec2 centre, Fixed reach) const {
    return squares_in(centre - Vec2{reach, reach}, centre + Vec2{reach, reach});
  }

  [[nodiscard]] Stretch stretch(std::int32_t row, std::int32_t left, std::int32_t right) const {
    const std::uint32_t* starts = starts_.data() + row * columns_;
    return {starts[left], starts[right + 1]};
  }
  /// All bodies in the rows from `top` up to `end`.
  [[nodiscard]] Stretch band(std::int32_t top, std::int32_t end) const {
    return {starts_[index(0, top)], starts_[index(0, end)]};
  }

  [[nodiscard]] Vec2 origin() const { return origin_; }
  /// Who has something in each square of a row, and in each block of a row of blocks.
  [[nodiscard]] const OwnerSet* owners_in_squares(std::int32_t row) const {
    return &square_owners_[index(0, row)];
  }
  [[nodiscard]] const OwnerSet* owners_in_blocks(std::int32_t row) const {
    return &block_owners_[index(0, row) >> block_shift];
  }

  /// How far off the centre of a thing of theirs can be, if its edge is within `radius`.
  [[nodiscard]] Fixed reach_for(Vec2 centre, Fixed radius, OwnerSet owners) const;

  /// Calls `visit(body)` for at least every body within `reach` of `centre`, in the grid's order.
  template <class Visit>
  void for_each_near(Vec2 centre, Fixed reach, const Visit& visit) const {
    for_each_in_box(centre - Vec2{reach, reach}, centre + Vec2{reach, reach}, visit);
  }

  template <class Visit>
  void for_each_in_box(Vec2 least, Vec2 most, const Visit& visit) const {
    const CellBox squares = squares_in(least, most);
    for (std::int32_t row = squares.top; row <= squares.bottom && squares.left <= squares.right;
         ++row) {
      const auto [first, end] = stretch(row, squares.left, squares.right);
      for (Body body = first; body < end; ++body) visit(body);
    }
  }

  // By body. Coordinates and girths are raw values.
  std::vector<std::int32_t> x;
  std::vector<std::int32_t> y;
  std::vector<std::int32_t> girth;
  /// For what is not solid, out of every neighbour's way.
  std::vector<NearPoint> near_point;
  std::vector<Slot> slot;
  std::vector<Owner> owner;

 private:
  /// What the living units of some slots span.
  struct Spread {
    Vec2 least{{INT32_MAX}, {INT32_MAX}};
    Vec2 most;
    Fixed girth;
    Fixed extent;
    Fixed speed;
    unsigned statuses = 0;

    void add(const Spread& other);
  };

  struct Entry {
    Slot slot;
    std::uint32_t square;
  };

  /// Rows of whole blocks that one thread sorts.
  struct alignas(64) Strip {
    std::int32_t top = 0;
    std::int32_t end = 0;
    std::uint32_t bodies = 0;
    Body first = 0;
    /// Its bodies, and then spare room.
    std::vector<Entry> entries;
  };

  [[nodiscard]] std::size_t index(std::int32_t column, std::int32_t row) const {
    return to_size(row * columns_ + column);
  }
  [[nodiscard]] Spread spread_of(const Units& units, std::uint32_t chunk,
                                 const Workers& workers) const;
  void frame(const Units& units);
  void make_room(const Units& units);
  void list(const Units& units, Strip& strip, const Workers& workers) const;
  void count(const Units& units, Strip& strip);
  void scatter(const Units& units, const Strip& strip);

  const Scenario& scenario_;
  Vec2 origin_;
  std::int32_t columns_ = 0;
  std::int32_t rows_ = 0;
  Fixed max_girth_;
  Fixed max_extent_;
  Fixed drift_;
  Fixed changed_speed_;
  std::vector<Body> starts_{0};
  std::vector<OwnerSet> square_owners_;
  std::vector<OwnerSet> block_owners_;
  std::vector<OwnerSet> large_owners_;
  std::vector<Body> body_of_slot_;
  /// By type, for when it is solid.
  std::vector<std::int32_t> girths_;
  std::vector<std::uint8_t> is_large_;
  /// By chunk of slots.
  std::vector<Spread> spreads_;
  std::vector<Strip> strips_;
  std::vector<Slot> unplaced_;
};

}  // namespace phalanx::core
