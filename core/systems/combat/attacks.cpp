#include "core/systems/combat/attacks.hpp"

#include <array>
#include <span>
#include "core/effects/statuses.hpp"
#include "core/effects/stealth.hpp"
#include "core/query/beat.hpp"
#include "core/query/enemy_search.hpp"
#include "core/query/reach.hpp"
#include "core/query/splash.hpp"
#include "core/query/stats.hpp"
#include "core/query/weapons.hpp"
#include "core/space/in_lanes.hpp"
#include "core/systems/combat/projectiles.hpp"

namespace phalanx::core {

void Attacks::run() {
  striking_.reset(world_);
  shielded_.reset(world_);
  world_.workers.run(world_.awake.chunks(), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    visit_rows(
        world_.awake.of_chunk(chunk),
        [&](Slot slot) { prefetch(world_.intents[slot], units_.cooldown_until[slot]); },
        [&](Slot slot) {
          if (units_.swing[slot] == Swing::none && world_.intents[slot].aim == Aim::strike &&
              world_.now() >= units_.cooldown_until[slot]) {
            try_to_swing(slot);
          }
        });
    list_blows(chunk);
  });
  striking_.for_each([&](Slot slot) { strike(slot, false); });
  shielded_.for_each([&](Slot slot) { strike(slot, true); });
}

void Attacks::list_blows(std::uint32_t chunk) {
  const RowRange rows = rows_of_chunk(units_, chunk);
  Marks marks{};
  in_lanes(world_.workers, rows,
           [marks = marks.data(), first = rows.first, swings = &units_.swing[0],
            statuses = &units_.status[0], nap_ticks = &units_.nap_ticks[0]](std::size_t slot) {
             marks[slot - first] = all_of(swings[slot] == Swing::wind_up, nap_ticks[slot] == 0,
                                          (statuses[slot] & Status::alive) != 0);
           });
  std::array<Slot, slots_per_chunk> swinging;
  for (const Slot slot : std::span(swinging).first(list_marked(rows, marks, 0, swinging.data()))) {
    if (!units_.can_act(slot)) continue;
    const Weapon& weapon = world_.type_of(slot).weapons[units_.weapon[slot]];
    if (world_.now() - units_.swing_since[slot] < weapon.damage_point_ticks) continue;
    (is_shielded(slot, weapon) ? shielded_ : striking_).add(slot);
    if (units_.nap[slot] == Nap::swinging) nap_through_cooldown(world_, units_, slot);
  }
}

bool Attacks::is_shielded(Slot slot, const Weapon& weapon) const {
  if (weapon.delivery != Delivery::artillery || units_.order[slot] == OrderKind::attack)
    return false;
  const Slot victim = units_.find(units_.target[slot]);
  return victim != 0 && friend_in_splash(world_, slot, weapon, victim) != 0;
}

bool Attacks::is_as_good(Slot slot, Slot victim) const {
  const UnitType& type = world_.type_of(slot);
  const Weapon& weapon = type.weapons[units_.weapon[slot]];
  return victim != 0 && weapon_against(type, world_.type_of(victim), false) == &weapon &&
         in_range(weapon, gap(world_, slot, victim)) &&
         (weapon.delivery != Delivery::instant || units_.pose[victim] != Pose::walk);
}

void Attacks::try_to_swing(Slot slot) {
  const Intent& intent = world_.intents[slot];
  const UnitType& type = world_.type_of(slot);
  const Slot victim = slot_of(units_.target[slot]);
  if (units_.has_flag(slot, OrderFlag::sparing) ||
      (victim != intent.quarry && !is_as_good(slot, victim)))
    return;
  if (type.mobile()) {
    const Vec2 aim = victim != 0 ? units_.position[victim] : intent.goal;
    const Vec2 offset = aim - units_.position[slot];
    if (offset != Vec2{} &&
        separation(units_.facing[slot], direction_of(offset)) > world_.tuning.facing_tolerance) {
      return;
    }
  }
  units_.swing[slot] = Swing::wind_up;
  units_.swing_since[slot] = world_.now();
  units_.cooldown_until[slot] = world_.now() + type.weapons[units_.weapon[slot]].cooldown_ticks;
}

std::int32_t roll_damage(const World& world, Slot slot, const Weapon& weapon) {
  Random dice = world.random(slot, Chance::dice);
  std::int32_t damage = weapon.damage;
  for (std::int32_t die = 0; die < weapon.dice; ++die) damage += dice.between(1, weapon.sides);
  return std::max(damage, 1);
}

Slot Attacks::aim_again(Slot slot, const Weapon& weapon, Slot victim, bool shielded) {
  if (!shielded && !is_doomed(world_, victim)) return victim;
  TargetJudge judge(world_, slot, true);
  EnemySearch search(world_, judge, slot);
  const UnitType& type = world_.type_of(slot);
  if (type.mobile()) search.look_only_ahead();
  const Choice other = search.best({victim, shielded ? Worth::shielded : Worth::doomed});
  if (other.worth < Worth::doomed &&
      weapon_against(type, world_.type_of(other.slot), false) == &weapon) {
    units_.target[slot] = units_.id[other.slot];
    units_.wake(slot);
    return other.slot;
  }
  units_.set_flag(slot, OrderFlag::sparing, shielded);
  if (shielded) units_.wake(slot);
  return shielded ? 0 : victim;
}

void Attacks::strike(Slot slot, bool shielded) {
  const Weapon& weapon = world_.type_of(slot).weapons[units_.weapon[slot]];
  units_.swing[slot] = Swing::backswing;
  if (units_.order[slot] == OrderKind::attack_ground) {
    note_attack(world_, slot, 0);
    launch(world_, slot, 0, units_.destination[slot], roll_damage(world_, slot, weapon));
    return;
  }
  Slot victim = units_.find(units_.target[slot]);
  if (victim == 0 || !in_range(weapon, gap(world_, slot, victim))) return units_.wake(slot);
  if (weapon.delivery != Delivery::instant && units_.order[slot] != OrderKind::attack) {
    victim = aim_again(slot, weapon, victim, shielded);
    if (victim == 0) return;
  }
  note_attack(world_, slot, victim);
  reveal(world_, slot, units_.owner[victim]);
  const std::int32_t damage = roll_damage(world_, slot, weapon);
  if (weapon.delivery == Delivery::instant) {
    world_.blows.push_back({units_.id[slot], victim, Fixed::from_int(damage), weapon.damage_type,
                            true, weapon.effect});
  } else {
    launch(world_, slot, victim, units_.position[victim], damage);
  }
}

}  // namespace phalanx::core
