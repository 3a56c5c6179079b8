#include "core/combat/targeting.hpp"

#include "core/combat/enemy_search.hpp"
#include "core/state/chunks.hpp"

namespace phalanx::core {

namespace {

[[gnu::noinline]] void look_for_enemy(World& world, Slot slot) {
  Units& units = world.units;
  const Slot present = units.find(units.target[slot]);
  const Slot found = EnemySearch(world, slot).nearest(present);
  // An idle unit stays on an attacker beyond its acquisition range; its leash brings it back.
  if (found == present || (found == 0 && units.order[slot] == OrderKind::idle)) return;
  units.target[slot] = units.id[found];
  units.leg[slot] = Leg::none;
}

}  // namespace

void acquire_targets(World& world) {
  for_each_slot(world, [&](Slot slot) {
    if (world.intents[slot].looks) look_for_enemy(world, slot);
  });
}

}  // namespace phalanx::core
