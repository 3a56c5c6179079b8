#pragma once

// The enumerations that the simulation and a player's view of it share.

#include <cstdint>

namespace phalanx::core {

enum class UnitKind : std::uint8_t { unit, building, ward, tree, debris, item };

enum class DamageType : std::uint8_t { normal, pierce, siege, magic, hero };

enum class ArmourType : std::uint8_t { light, medium, heavy, fortified, hero, unarmoured };

enum class Delivery : std::uint8_t { instant, homing, artillery };

enum class AbilityEffect : std::uint8_t {
  heal,
  damage,
  invisibility,
  sprint,
  summon,
  transform,
  custom,  ///< An extension's.
};

enum class AbilityAim : std::uint8_t { none, unit, point };

/// Only `open` and `ramp` can be walked on. Of the rest, only `forest` blocks sight.
enum class Surface : std::uint8_t { open, ramp, wall, water, forest, cliff };

enum class OrderKind : std::uint8_t {
  idle,
  hold,
  move,
  attack_move,
  patrol,
  attack,
  attack_ground,
  follow,
  cast,
  use,
  harvest,
  return_load,
  repair,
  build,
  pick_up,
  drop,
  give,
  sell,
  count,
};

enum class Pose : std::uint8_t { stand, walk, count };

enum class Swing : std::uint8_t { none, wind_up, backswing, count };

}  // namespace phalanx::core
