#pragma once

#include <bit>
#include <span>
#include <vector>

#include "core/movement/lanes.hpp"
#include "core/movement/spatial_grid.hpp"

namespace phalanx::core {

/// Directions are tried in notches: 32 to the turn.
inline constexpr int notch_count = 32;
inline constexpr std::int32_t notch_steps = Angle::full_turn / notch_count;

struct Neighbour {
  /// From the walker's centre.
  Vec2 offset;
  /// The distance between centres at which the two touch.
  Fixed contact;
  Slot slot;
  Body body;

  /// Moving apart is always allowed, so that no mishap can lock two bodies together.
  [[nodiscard]] bool blocks(Vec2 step) const {
    return blocks(step, contact);
  }
  [[nodiscard]] bool blocks(Vec2 step, Fixed distance) const {
    // Both are negative. Written so, it costs no branch.
    return ((length_squared(offset - step) - squared(distance)) & -dot(offset, step)) < 0;
  }
};

/// The solid bodies near one walker. Its two inner loops have a portable and an AVX2 form, which do
/// the same integer arithmetic.
class Neighbours {
 public:
  explicit Neighbours(bool use_avx2);

  /// Finds those whose edge is within `reach` of the body's, and perhaps a hair more.
  void gather(const SpatialGrid& grid, Body body, Fixed reach);
  void clear() { count_ = 0; }
  [[nodiscard]] std::span<const Neighbour> all() const { return {found_.data(), count_}; }
  std::span<Neighbour> all() { return {found_.data(), count_}; }

  [[nodiscard]] bool allow(Vec2 step) const {
    bool blocked = false;
    for (const Neighbour& neighbour : all()) blocked |= neighbour.blocks(step);
    return !blocked;
  }

  /// Calls `visit` for each that passes `test`, in order. All are tested first, since a branch on
  /// each would be as good as random.
  template <class Test, class Visit>
  void for_each_that(const Test& test, const Visit& visit) {
    for (std::size_t base = 0; base < count_; base += 64) {
      std::uint64_t passed = 0;
      for (std::size_t index = std::min(count_, base + 64); index-- > base;) {
        passed = passed << 1 | std::uint64_t{test(found_[index])};
      }
      for (; passed != 0; passed &= passed - 1) {
        visit(found_[base + to_size(std::countr_zero(passed))]);
      }
    }
  }

  /// Bit n is set if a step of `stride`, n notches round from `course`, would hit one of them. It
  /// rounds, so allow() has the last word.
  [[nodiscard]] std::uint32_t blocked_notches(Angle course, Fixed stride) const;

 private:
  template <auto ListNear>
  void gather_with(const SpatialGrid& grid, Body body, Fixed reach);
  PHALANX_AVX2 void gather_avx2(const SpatialGrid& grid, Body body, Fixed reach);

  bool use_avx2_;
  std::vector<Body> bodies_;
  std::vector<Neighbour> found_;
  std::size_t count_ = 0;
};

}  // namespace phalanx::core
