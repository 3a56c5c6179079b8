#include "core/systems/combat/projectiles.hpp"

#include <algorithm>

#include "core/query/damage.hpp"
#include "core/query/foresight.hpp"
#include "core/query/reach.hpp"
#include "core/query/stats.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {
namespace {

bool misses_uphill(const World& world, Slot shooter, Slot victim) {
  const auto level = [&](Slot slot) {
    return world.terrain.level(cell_at(world.units.position[slot]));
  };
  return !world.type_of(shooter).flying && !world.type_of(victim).flying &&
         level(victim) > level(shooter) &&
         world.random(shooter, Chance::uphill).percent(world.tuning.uphill_miss_percent);
}

const Weapon& weapon_of_shot(const World& world, std::uint32_t shot) {
  return world.rules.types[world.projectiles.type[shot]].weapons[world.projectiles.weapon[shot]];
}

void advance_shot(World& world, std::uint32_t shot) {
  Projectiles& shots = world.projectiles;
  const Slot victim = world.units.find(shots.target[shot]);
  const Weapon& weapon = weapon_of_shot(world, shot);
  if (weapon.delivery == Delivery::homing && world.units.in_world(victim))
    shots.aim[shot] = world.units.position[victim];
  const Fixed speed = weapon.projectile_speed;
  const Vec2 way = shots.aim[shot] - shots.position[shot];
  shots.position[shot] += length_squared(way) <= squared(speed) ? way : with_length(way, speed);
}

void splash(World& world, std::uint32_t shot, const Weapon& weapon) {
  const Projectiles& shots = world.projectiles;
  const Vec2 centre = shots.aim[shot];
  const Fixed reach = weapon.splash.back().radius + world.grid.max_extent();
  world.grid.for_each_near(centre, reach, [&](Body body) {
    const Slot victim = world.grid.slot[body];
    if ((weapon.targets & world.type_of(victim).target_bit()) == 0) return;
    const Gap distance = gap_to_point(world, victim, centre);
    for (const SplashRing& ring : weapon.splash) {
      if (!distance.at_most(ring.radius)) continue;
      const std::int64_t share = std::int64_t{shots.damage[shot]} * Fixed::scale * ring.percent;
      world.blows.push_back({shots.source[shot], victim, Fixed::from_raw(share / 100),
                             weapon.damage_type, true, weapon.effect});
      return;
    }
  });
}

void land_shot(World& world, std::uint32_t shot) {
  const Projectiles& shots = world.projectiles;
  const Weapon& weapon = weapon_of_shot(world, shot);
  const Slot victim = world.units.find(shots.target[shot]);
  world.units.incoming[victim] =
      std::max(world.units.incoming[victim] - shots.expected[shot], 0_fx);
  if (weapon.delivery == Delivery::artillery) return splash(world, shot, weapon);
  if (!world.units.in_world(victim)) return;
  if (shots.damage[shot] == 0) {
    world.events.push_back(
        {.kind = EventKind::missed, .unit = shots.target[shot], .source = shots.source[shot]});
    return;
  }
  world.blows.push_back({shots.source[shot], victim, Fixed::from_int(shots.damage[shot]),
                         weapon.damage_type, true, weapon.effect});
}

/// Tells others what the shot will take from its victim, so that they need not fire too.
void count_on(World& world, std::uint32_t shot, Slot victim) {
  Projectiles& shots = world.projectiles;
  Units& units = world.units;
  const Weapon& weapon = weapon_of_shot(world, shot);
  std::int64_t damage = std::int64_t{shots.damage[shot]} * Fixed::scale;
  if (weapon.delivery == Delivery::artillery) {
    damage = units.pose[victim] == Pose::stand ? damage * weapon.splash.front().percent / 100 : 0;
  }
  if (damage == 0 || units.incoming[victim] >= units.hp[victim]) return;
  const UnitType& type = world.type_of(victim);
  shots.expected[shot] = std::min(reduce_damage(world.rules, Fixed::from_raw(damage),
                                                weapon.damage_type, type.armour_type, type.armour),
                                  units.hp[victim] - units.incoming[victim]);
  units.incoming[victim] += shots.expected[shot];
}

}  // namespace

void launch(World& world, Slot shooter, Slot victim, Vec2 aim, std::int32_t damage) {
  Projectiles& shots = world.projectiles;
  if (shots.full()) return;
  const std::uint32_t shot = shots.add_row();
  shots.position[shot] = world.units.position[shooter];
  shots.aim[shot] = aim;
  shots.source[shot] = world.units.id[shooter];
  shots.type[shot] = world.units.type[shooter];
  shots.weapon[shot] = world.units.weapon[shooter];
  shots.damage[shot] = damage;
  if (victim == 0) return;
  shots.target[shot] = world.units.id[victim];
  if (weapon_of_shot(world, shot).delivery == Delivery::homing &&
      misses_uphill(world, shooter, victim))
    shots.damage[shot] = 0;
  if (world.tuning.count_shots_in_flight) count_on(world, shot, victim);
}

void fly_projectiles(World& world) {
  Projectiles& shots = world.projectiles;
  for_each_row(world, shots, [&](std::uint32_t shot) {
    if (shot + prefetch_lead < shots.rows())
      foresee_place(world, slot_of(shots.target[shot + prefetch_lead]));
    advance_shot(world, shot);
  });
  shots.erase_rows_if([&](std::uint32_t shot) {
    if (shots.position[shot] != shots.aim[shot]) return false;
    land_shot(world, shot);
    return true;
  });
}

}  // namespace phalanx::core
