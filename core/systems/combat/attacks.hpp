#pragma once

#include "core/world/parallel.hpp"

namespace phalanx::core {

std::int32_t roll_damage(const World& world, Slot slot, const Weapon& weapon);

/// The attacks phase: starts swings, and at each one's damage point lands the blow or launches the
/// projectile.
class Attacks {
 public:
  explicit Attacks(World& world) : world_(world), units_(world.units) {}

  void run();

 private:
  /// Whether a target that it has picked since its intent was made can be struck from where it is.
  [[nodiscard]] bool is_as_good(Slot slot, Slot victim) const;
  void try_to_swing(Slot slot);
  /// Any thread. Notes those whose blow is due, awake or not.
  void list_blows(std::uint32_t chunk);
  /// Any thread. Whether a shot at the target that it picked would hit a friend.
  [[nodiscard]] bool is_shielded(Slot slot, const Weapon& weapon) const;
  void strike(Slot slot, bool shielded);
  /// For a shot at a target of its own choosing, at the last moment. Zero if it holds the shot.
  Slot aim_again(Slot slot, const Weapon& weapon, Slot victim, bool shielded);

  World& world_;
  Units& units_;
  SlotList striking_;
  SlotList shielded_;
};

}  // namespace phalanx::core
