#include "core/vision/sight.hpp"

#include "core/state/lifecycle.hpp"
#include "core/state/timers.hpp"

namespace phalanx::core {
namespace {

bool sees_unaided(const World& world, OwnerSet eyes, Slot slot) {
  const Vec2 position = world.units.position[slot];
  if (world.units.has(slot, Status::veiled) &&
      !world.fog.test(world.fog_rows.detected, eyes, fog_cell_at(position))) {
    return false;
  }
  return sees_footprint(world, eyes, position, world.type_of(slot).half_footprint);
}

}  // namespace

bool sees_footprint(const World& world, OwnerSet eyes, Vec2 centre, Fixed half_footprint) {
  if (half_footprint == 0_fx) return sees_point(world, eyes, centre);
  const Fixed inside = half_footprint - Fixed{1};
  for (const Fixed down : {0_fx, -inside, inside}) {
    for (const Fixed across : {0_fx, -inside, inside}) {
      if (sees_point(world, eyes, world.terrain.clamp(centre + Vec2{across, down}))) return true;
    }
  }
  return false;
}

bool sees_by_other_means(const World& world, OwnerSet eyes, Slot slot) {
  if (sees_unaided(world, eyes, slot)) return true;
  if (world.units.revealed_until[slot] <= world.now()) return false;
  if (includes(eyes, world.units.revealed_to[slot])) return true;
  for (; eyes != 0; eyes &= eyes - 1) {
    const auto owner = static_cast<Owner>(std::countr_zero(eyes));
    if (timer_deadline(world, slot, TimerKind::revealed, owner) > world.now()) return true;
  }
  return false;
}

void reveal(World& world, Slot attacker, Owner victim) {
  Units& units = world.units;
  if (victim == units.owner[attacker]) return;
  // Columns hold the latest victim. An earlier one needs a timer only if it cannot simply look.
  const Owner earlier = units.revealed_to[attacker];
  if (earlier != victim && units.revealed_until[attacker] > world.now() &&
      !sees_unaided(world, eyes_of(world, earlier), attacker)) {
    set_timer(world, attacker, TimerKind::revealed, earlier, units.revealed_until[attacker]);
  }
  units.revealed_to[attacker] = victim;
  units.revealed_until[attacker] = world.now() + world.tuning.reveal_ticks;
}

void break_stealth(World& world, Slot slot) {
  if (!world.units.has(slot, Status::enchanted | Status::sprinting)) return;
  world.units.set(slot, Status::enchanted, false);
  set_passing(world, slot, Status::sprinting, false);
}

bool is_night(const World& world) {
  const Tuning& tuning = world.tuning;
  return (world.now() + world.scenario.clock_ticks) % (tuning.day_ticks + tuning.night_ticks) >=
         tuning.day_ticks;
}

}  // namespace phalanx::core
