#pragma once

// The rules and the map of a match, as far as a client or a bot needs them.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "phalanx/core/ids.hpp"
#include "phalanx/core/kinds.hpp"
#include "phalanx/core/resources.hpp"
#include "phalanx/sim/vec2.hpp"

namespace phalanx::core {

struct WeaponInfo {
  DamageType damage_type = DamageType::normal;
  Delivery delivery = Delivery::instant;
  std::int32_t least_damage = 0;
  std::int32_t most_damage = 0;
  Fixed range;
  Tick cooldown_ticks = 0;
  Tick damage_point_ticks = 0;
};

struct TypeInfo {
  std::string name;
  UnitKind kind = UnitKind::unit;
  Fixed radius;
  /// Half the side of the square that it blocks. Zero for a round body.
  Fixed half_footprint;
  /// For a tick.
  Fixed speed;
  bool flying = false;
  bool hero = false;
  ArmourType armour_type = ArmourType::unarmoured;
  std::vector<WeaponInfo> weapons;
  Price price;
  std::int32_t food = 0;
  std::int32_t food_supply = 0;
  /// What must stand, and be researched, before it can be had.
  std::vector<TypeId> needed_types;
  std::vector<std::uint16_t> needed_research;
  bool gathers = false;
  bool accepts_gold = false;
  /// For a mine or a tree.
  std::optional<Resource> yields;
  std::vector<TypeId> builds;
  std::vector<TypeId> trains;
  std::vector<std::uint16_t> researches;
  /// For an item, the ability that using it casts.
  std::optional<std::uint16_t> use;
};

struct AbilityInfo {
  std::string name;
  AbilityEffect effect = AbilityEffect::heal;
  AbilityAim aim = AbilityAim::none;
  Fixed mana;
  Fixed range;
  Fixed area;
  Tick cooldown_ticks = 0;
};

/// What every player knows before the match begins. Types, abilities and research are numbered by
/// their places here.
struct Catalogue {
  std::vector<TypeInfo> types;
  std::vector<AbilityInfo> abilities;
  std::vector<std::string> research;
  /// The handlers that an action with Verb::custom may name.
  std::vector<std::string> custom_commands;
  /// The most units in one selection or order, and the most food. Zero for no limit.
  std::uint32_t selection_cap = 0;
  std::int32_t food_cap = 0;

  /// In world units.
  Vec2 map_size;
  /// Where players begin, from top to bottom and without saying who.
  std::vector<Vec2> starts;
  /// The trees and debris that the map begins with, to draw where the fog hides what is left.
  std::vector<std::pair<TypeId, Vec2>> scenery;
};

}  // namespace phalanx::core
