// What a unit makes of an enemy when the choice of target is its own.
#pragma once

#include "core/query/approach.hpp"
#include "core/query/reach.hpp"

namespace phalanx::core {

/// A scale, on which the lower number is the better target.
enum class Worth : std::uint8_t {
  /// It could hit the unit.
  threat = 0,
  fighter = 1,
  worker = 2,
  building = 3,
  /// Inside the weapon's minimum range.
  too_close = 4,
  /// Shots in flight will kill it.
  doomed = 5,
  /// A shot at it would hit a friend too.
  shielded = 6,
  /// It is no target at all.
  none = 7,
};

/// The rank that the enemy's kind gives it.
Worth rank_of(const World& world, Slot seeker, Slot enemy);

inline bool is_doomed(const World& world, Slot slot) {
  return world.units.incoming[slot] >= world.units.hp[slot];
}

/// Whether it holds, and would give itself away by fighting.
bool lies_in_wait(const World& world, Slot slot);

/// Whether its order, stance and type let it pick a target.
bool picks_fights(const World& world, Slot slot);

/// How far it may go after a target of its own choosing, and from where that is measured.
Fixed leash_of(const World& world, Slot slot);
Vec2 tether_of(const World& world, Slot slot);

/// Changes every second or two, and is never zero.
inline std::uint8_t alarm_period(Tick tick) {
  return static_cast<std::uint8_t>(tick / 32 % 255 + 1);
}

/// Weighs enemies for one unit. It needs the grid. Of other units it reads nothing that the
/// targeting phase writes, so any thread may use it.
class TargetJudge {
 public:
  /// With `stays`, or if the unit may not walk, only what is within weapon range counts.
  TargetJudge(const World& world, Slot seeker, bool stays = false);

  /// How far it looks.
  [[nodiscard]] Fixed range() const { return range_; }
  [[nodiscard]] bool is_in_range(Slot enemy) const;
  /// How many enemies it has found shielded by friends, and by how many of those.
  [[nodiscard]] std::uint32_t shielded_met() const { return shielded_met_; }
  [[nodiscard]] std::uint32_t shields_met() const { return shields_met_; }
  /// Whatever the distance. Once it knows the answer to be worse than `needed`, it may give any
  /// that is.
  Worth worth_of(Slot enemy, Worth needed = Worth::shielded);

 private:
  [[nodiscard]] bool can_get_at(Slot enemy, const Weapon& weapon);

  const World& world_;
  Slot seeker_;
  const UnitType& type_;
  bool stays_;
  Fixed range_;
  ShortWays ways_;
  /// The friend that shielded the last enemy is likely to shield the next.
  Slot last_spared_ = 0;
  std::uint32_t shielded_met_ = 0;
  std::uint32_t shields_met_ = 0;
};

}  // namespace phalanx::core
