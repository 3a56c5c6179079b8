#pragma once

#include <bit>
#include <tuple>
#include <vector>

#include "core/space/lanes.hpp"
#include "core/space/spatial_grid.hpp"
#include "core/systems/movement/notches.hpp"
#include "core/systems/movement/sidesteps.hpp"

namespace phalanx::core {

/// The most room that a walker leaves to the one ahead, beyond touching.
inline constexpr Fixed max_headway = 4_fx;

struct Neighbour {
  /// From the walker's centre.
  Vec2 offset;
  /// The distance between centres at which the two touch.
  Fixed contact;
  Slot slot;
  Body body;
  /// Its place among the neighbours.
  std::uint32_t index;

  /// Moving apart is always allowed, so that no mishap can lock two bodies together.
  [[nodiscard]] bool blocks(Vec2 step) const {
    return length_squared(offset - step) < squared(contact) && dot(offset, step) > 0;
  }
  [[nodiscard]] Neighbour with_headway() const {
    return {offset, contact + std::min(Fixed{contact.raw >> 4}, max_headway), slot, body, index};
  }
};

/// The solid bodies near one walker. The inner loops work on coarse offsets, and each has a
/// portable and an AVX2 form with the same integer arithmetic. Whether a step is free is settled
/// exactly.
class Neighbours {
 public:
  /// No index, and no body.
  static constexpr std::uint32_t none = UINT32_MAX;

  Neighbours(const SpatialGrid& grid, bool use_avx2);

  /// Finds those whose edge is within `reach` of the body's, and perhaps a hair more.
  void gather(Body body, Fixed reach);

  /// The first that `step` might bring within `margin`, or none.
  [[nodiscard]] Body first_in_way(Vec2 step, Fixed margin) const {
    Body first = none;
    std::ignore =
        any_near(step, margin, [&](const Neighbour& other) { return first = other.body, true; });
    return first;
  }
  /// Bit n is set unless sidestep n of `step` is sure to be free.
  [[nodiscard]] std::uint32_t blocked_sidesteps(Vec2 step) const {
    return use_avx2_ ? blocked_sidesteps_avx2(step) : blocked_sidesteps_portably(step);
  }

  [[nodiscard]] std::uint32_t size() const { return count_; }
  [[nodiscard]] Neighbour operator[](std::uint32_t index) const {
    const Body body = bodies_[index];
    return {grid_.position(body) - centre_, {contacts_[index]}, grid_.slot[body], body, index};
  }
  void widen(const Neighbour& neighbour) { contacts_[neighbour.index] = neighbour.contact.raw; }

  template <class Test>
  [[nodiscard]] bool any(const Test& test) const {
    for (std::uint32_t index = 0; index < count_; ++index) {
      if (test((*this)[index])) return true;
    }
    return false;
  }

  /// As any(), but it tests, in order, only those that `step` might bring within `margin`.
  template <class Test>
  [[nodiscard]] bool any_near(Vec2 step, Fixed margin, const Test& test) const {
    for (std::uint32_t base = 0; base < count_; base += 8) {
      std::uint32_t near =
          use_avx2_ ? near_to_avx2(base, step, margin) : near_to(base, step, margin);
      for (; near != 0; near &= near - 1) {
        if (test((*this)[base + static_cast<std::uint32_t>(std::countr_zero(near))])) return true;
      }
    }
    return false;
  }

  template <class Visit>
  void for_each_near(Vec2 step, Fixed margin, const Visit& visit) const {
    std::ignore =
        any_near(step, margin, [&](const Neighbour& other) { return visit(other), false; });
  }

  template <class Visit>
  void for_each_in_way(Vec2 step, const Visit& visit) const {
    for_each_near(step, 0_fx, [&](const Neighbour& other) {
      if (other.blocks(step)) visit(other);
    });
  }

  [[nodiscard]] bool allow(Vec2 step) const {
    return !any_near(step, 0_fx, [&](const Neighbour& other) { return other.blocks(step); });
  }

  /// Bit n is set if a step of `stride`, n notches round from `course`, would hit one of them. It
  /// rounds, so allow() has the last word.
  [[nodiscard]] std::uint32_t blocked_notches(Angle course, Fixed stride) const {
    const RoseIndex index(course);
    const Rose& rose = roses[index.rose];
    return std::rotr(use_avx2_ ? blocked_in_avx2(rose, stride) : blocked_in(rose, stride),
                     static_cast<int>(index.notch));
  }

 private:
  /// What a search is for: bodies within `reach`, plus their girth, of `centre`.
  struct Search {
    Body seeker;
    NearPoint centre;
    std::int32_t radius;
    std::int32_t reach;
  };

  void make_room(std::size_t count);
  void add(const Search& search, CellBox squares);
  PHALANX_AVX2 void add_avx2(const Search& search, CellBox squares);
  [[nodiscard]] std::uint32_t blocked_sidesteps_portably(Vec2 step) const;
  [[nodiscard]] PHALANX_AVX2 std::uint32_t blocked_sidesteps_avx2(Vec2 step) const;
  /// A bit for each of the eight from `base` on.
  [[nodiscard]] std::uint32_t near_to(std::uint32_t base, Vec2 step, Fixed margin) const;
  [[nodiscard]] PHALANX_AVX2 std::uint32_t near_to_avx2(std::uint32_t base, Vec2 step,
                                                        Fixed margin) const;
  [[nodiscard]] std::uint32_t blocked_in(const Rose& rose, Fixed stride) const;
  [[nodiscard]] PHALANX_AVX2 std::uint32_t blocked_in_avx2(const Rose& rose, Fixed stride) const;

  const SpatialGrid& grid_;
  bool use_avx2_;
  Vec2 centre_;
  std::uint32_t count_ = 0;
  // Vector code reads and writes up to eight places beyond the count.
  std::vector<Body> bodies_;
  std::vector<NearPoint> offsets_;
  std::vector<std::int32_t> contacts_;
  /// The bodies to search, in runs of at most eight.
  std::vector<SpatialGrid::Stretch> runs_;
};

}  // namespace phalanx::core
