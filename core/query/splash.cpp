#include "core/query/splash.hpp"

#include <algorithm>

#include "core/query/nearby.hpp"
#include "core/query/reach.hpp"
#include "core/query/relations.hpp"
#include "core/query/targets.hpp"
#include "core/query/weapons.hpp"

namespace phalanx::core {
namespace {

/// Nobody can tell where a unit will be after a longer walk than this.
constexpr Fixed farthest_forecast = 512_fx;

/// Where a unit is likely to be after `ticks`. One without a task will go for an enemy in sight.
Vec2 forecast(const World& world, Slot slot, Slot enemy, std::int32_t ticks) {
  const UnitType& type = world.type_of(slot);
  const Vec2 position = world.units.position[slot];
  if (slot >= world.intents.size()) return position;
  const Intent& intent = world.intents[slot];
  Vec2 goal = intent.goal;
  Fixed stops_short = intent.aim == Aim::chase ? intent.reach : 0_fx;
  if (intent.aim == Aim::rest) {
    const Weapon* weapon = weapon_against(type, world.type_of(enemy), false);
    if (!weapon || !picks_fights(world, slot) ||
        !gap(world, slot, enemy).at_most(type.acquisition)) {
      return position;
    }
    goal = world.units.position[enemy];
    stops_short = weapon->range;
  } else if (intent.aim != Aim::chase && intent.aim != Aim::travel) {
    return position;
  }
  const Fixed walk =
      std::min({length(goal - position) - stops_short, type.speed * ticks, farthest_forecast});
  return walk > 0_fx ? position + with_length(goal - position, walk) : position;
}

}  // namespace

Slot friend_in_splash(const World& world, Slot shooter, const Weapon& weapon, Slot victim,
                      Slot suspect) {
  if (!world.tuning.spare_friends || weapon.splash.empty()) return 0;
  const Units& units = world.units;
  const Vec2 aim = units.position[victim];
  const Fixed burst = weapon.splash.back().radius;
  const std::int32_t flight_ticks = std::min(
      length(aim - units.position[shooter]).raw / std::max(weapon.projectile_speed.raw, 1) + 2,
      400);
  const auto is_hit = [&](Slot slot) {
    const UnitType& type = world.type_of(slot);
    if (slot == shooter || !units.in_world(slot) || (weapon.targets & type.target_bit()) == 0 ||
        type.destructible() || type.critter ||
        !within(
            units.position[slot], aim,
            burst + type.extent() * 2 + std::min(type.speed * flight_ticks, farthest_forecast))) {
      return false;
    }
    const Vec2 position = units.position[slot];
    const Vec2 later = forecast(world, slot, victim, flight_ticks);
    const Vec2 nearest = later == position ? position : nearest_on_line(position, later, aim);
    return gap_between(aim - nearest, type.half_footprint, round_radius(type)).at_most(burst);
  };
  if (suspect != 0 && is_hit(suspect)) return suspect;
  const Owner owner = units.owner[shooter];
  const OwnerSet friends =
      (world.players.passive_toward[owner] & ~just(neutral_passive)) | just(owner);
  const Fixed reach = world.grid.reach_for(aim, burst, friends);
  if (const Slot standing = find_near(world, aim, reach, friends, is_hit)) return standing;
  const auto may_walk_in = [&](Slot slot) {
    const Aim theirs = slot < world.intents.size() ? world.intents[slot].aim : Aim::stand;
    return (theirs == Aim::rest || theirs == Aim::chase || theirs == Aim::travel) && is_hit(slot);
  };
  // The nearer are the likelier to, and far fewer.
  const Fixed farthest = std::min(world.grid.drift() * flight_ticks, farthest_forecast);
  if (const Slot near = find_near(world, aim, reach + farthest / 3, friends, may_walk_in))
    return near;
  return find_near(world, aim, reach + farthest, friends, may_walk_in);
}

}  // namespace phalanx::core
