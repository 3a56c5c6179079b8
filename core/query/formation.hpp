#pragma once

#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "core/world/world.hpp"

namespace phalanx::core {

/// A scale: the lower number marches in front.
enum class MarchRole : std::uint8_t { melee = 0, ranged = 1, support = 2, siege = 3 };

MarchRole march_role_of(const UnitType& type);

struct Marcher {
  Slot slot = 0;
  /// Where it will set out from.
  Vec2 from;
  MarchRole role = MarchRole::melee;
};

/// A block round `goal`, or ranks along the line from there.
struct Shape {
  Vec2 goal;
  std::optional<Vec2> line_to;
  std::optional<Angle> facing;
  /// The members set out from places that are in shape already.
  bool is_kept = false;
};

class Centroid {
 public:
  void add(Vec2 point) {
    x_ += point.x.raw;
    y_ += point.y.raw;
    ++count_;
  }
  /// Something must have been added.
  [[nodiscard]] Vec2 point() const {
    return {Fixed::from_raw(x_ / count_), Fixed::from_raw(y_ / count_)};
  }

 private:
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  std::int64_t count_ = 0;
};

/// Gives each unit of a group its own place near a point.
class Formation {
 public:
  explicit Formation(const World& world) : world_(world) {}

  /// One place for each of `members`, valid until the next call. Within each role they keep their
  /// order from front to back and from left to right, so that few paths cross.
  std::span<const Vec2> arrange(std::span<const Marcher> members, const Shape& shape);
  /// Where the front of the last arrangement looks.
  [[nodiscard]] Angle heading() const { return heading_; }

  /// `count` places for a type, nearest first, as its ground allows. Those for which there is no
  /// room are the centre itself.
  std::span<const Vec2> places_around(Vec2 centre, std::size_t count, Fixed radius,
                                      MovementClass movement);

 private:
  struct Candidate {
    std::int64_t key;
    std::uint32_t index;

    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  /// A member or a place. They sort from the front to the back.
  struct Ranked {
    MarchRole role;
    std::int64_t depth;
    std::int64_t side;
    std::uint32_t index;

    friend auto operator<=>(const Ranked&, const Ranked&) = default;
    static bool is_left_of(const Ranked& a, const Ranked& b) {
      return std::tie(a.side, a.depth, a.index) < std::tie(b.side, b.depth, b.index);
    }
  };

  [[nodiscard]] Fixed spacing_for(Fixed radius, bool flying) const {
    return radius * 2 + (flying ? world_.tuning.flyer_spacing + 2_fx : 8_fx);
  }
  [[nodiscard]] const Ground& ground_for(MovementClass movement) const {
    return viewer_ ? world_.grounds.known(movement, *viewer_) : world_.grounds.actual(movement);
  }
  [[nodiscard]] bool is_open_between(Vec2 from, Vec2 to, Fixed radius,
                                     MovementClass movement) const;
  // These place the ranked members. The first two need open ground, and say whether it was there.
  bool arrange_ranks(std::span<const Marcher> members, Vec2 goal, Fixed radius,
                     MovementClass movement);
  bool shift_places(std::span<const Marcher> members, Vec2 goal, Fixed radius,
                    MovementClass movement);
  void arrange_block(std::span<const Marcher> members, Vec2 goal, Fixed radius,
                     MovementClass movement);
  void arrange_line(std::span<const Marcher> members, const Shape& shape, Fixed radius,
                    MovementClass movement);

  const World& world_;
  /// The owner of the last group arranged. Its places must not tell of unseen buildings.
  std::optional<Owner> viewer_;
  Angle heading_;
  std::vector<Vec2> assigned_;
  std::vector<Vec2> places_;
  std::vector<Candidate> frontier_;
  std::vector<Ranked> ranked_members_;
  std::vector<Ranked> ranked_places_;
  std::vector<bool> reached_;
};

}  // namespace phalanx::core
