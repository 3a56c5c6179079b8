#include "core/systems/targeting/targeting.hpp"

#include <algorithm>
#include <array>
#include <span>
#include "core/effects/orders.hpp"
#include "core/query/beat.hpp"
#include "core/query/enemy_search.hpp"
#include "core/query/foresight.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {

namespace {

/// Of two enemies of one worth, whether `found` is enough of a gain to turn from `present` for.
bool is_worth_turning(const World& world, const TargetJudge& judge, Slot slot, Slot present,
                      Slot found) {
  const Units& units = world.units;
  if (judge.is_in_range(present)) return false;
  if (world.intents[present].quarry == slot && !world.intents[found].faces_goal()) return false;
  if (units.frustration[slot] > 0 || judge.is_in_range(found)) return true;
  const Vec2 position = units.position[slot];
  return within(position, units.position[found],
                length(units.position[present] - position) - cell_size);
}

/// A march does not turn aside for one that is getting away.
bool has_got_away(const World& world, const TargetJudge& judge, Slot slot, Slot present) {
  return world.units.order[slot] != OrderKind::idle && world.intents[present].aim == Aim::travel &&
         !gap(world, slot, present).at_most(judge.range());
}

void foresee_look(const World& world, Slot slot) {
  prefetch(world.units.position[slot], world.units.anchor[slot]);
  world.variants.foresee(slot);
  foresee_fighter(world, slot_of(world.units.target[slot]));
}

[[gnu::noinline]] void look_for_enemy(const World& world, Units& units, Slot slot) {
  TargetJudge judge(world, slot);
  Choice choice{units.find(units.target[slot])};
  if (choice.slot != 0 && !has_got_away(world, judge, slot, choice.slot)) {
    choice.worth = judge.worth_of(choice.slot);
  }
  if (choice.worth == Worth::none) choice.slot = 0;
  if (choice.worth != Worth::threat || !judge.is_in_range(choice.slot)) {
    EnemySearch search(world, judge, slot);
    // One that is stuck in a press could not get to another far enemy either.
    if (choice.worth == Worth::threat && units.stuck_behind[slot] != EntityId::none) {
      search.look_only_within(world.intents[slot].reach + world.type_of(slot).radius * 4);
    }
    const Choice found = search.best(choice);
    if (found.worth < choice.worth ||
        (found.slot != choice.slot &&
         is_worth_turning(world, judge, slot, choice.slot, found.slot))) {
      choice = found;
    }
  }
  if (units.id[choice.slot] != units.target[slot]) pick_target(units, slot, choice.slot);
  if (choice.slot != 0) units.set_flag(slot, OrderFlag::sparing, choice.worth == Worth::shielded);
}

/// False only if no square that a unit's weapons reach into holds an enemy.
bool may_have_enemy_at_hand(const World& world, Slot slot, Fixed range) {
  // Over a longer range, the search itself is the quicker way to tell.
  if (range > 256_fx) return true;
  const SpatialGrid& grid = world.grid;
  const Owner owner = world.units.owner[slot];
  const OwnerSet enemies = ~(world.players.passive_toward[owner] | just(owner));
  const Vec2 position = world.units.position[slot];
  const CellBox squares = grid.squares_near(
      position, grid.reach_for(position, range + world.type_of(slot).extent(), enemies));
  OwnerSet present = 0;
  for (std::int32_t row = squares.top; row <= squares.bottom; ++row) {
    const OwnerSet* owners = grid.owners_in_squares(row);
    for (std::int32_t column = squares.left; column <= squares.right; ++column)
      present |= owners[column];
  }
  return (present & enemies) != 0;
}

/// One that naps in a press can go nowhere, but must not miss an enemy that comes to it.
void glance_round(const World& world, Units& units, Slot slot) {
  const UnitType& type = world.type_of(slot);
  if (type.weapons.empty() ||
      !may_have_enemy_at_hand(world, slot,
                              std::ranges::max_element(type.weapons, {}, &Weapon::range)->range) ||
      !picks_fights(world, slot))
    return;
  TargetJudge judge(world, slot, true);
  const Choice found = EnemySearch(world, judge, slot).best({});
  const Slot present = units.find(units.target[slot]);
  if (found.slot == 0 || found.worth >= Worth::too_close ||
      (present != 0 && found.worth > rank_of(world, slot, present)))
    return;
  pick_target(units, slot, found.slot);
}

}  // namespace

void acquire_targets(const World& world, Units& units) {
  world.workers.run(world.awake.chunks(), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    std::array<Slot, slots_per_chunk> lookers;
    std::size_t count = 0;
    for (const Slot slot : world.awake.of_chunk(chunk)) {
      lookers[count] = slot;
      count += world.intents[slot].looks;
    }
    visit_rows(
        std::span(lookers).first(count), [&](Slot slot) { foresee_look(world, slot); },
        [&](Slot slot) { look_for_enemy(world, units, slot); });
    for_each_on_beat(world, chunk, world.tuning.acquisition_ticks, [&](Slot slot) {
      // Those who nap on their way, or for want of room, still look round.
      const Intent& intent = world.intents[slot];
      const bool marches =
          units.nap[slot] == Nap::marching && !intent.looks && units.order[slot] != OrderKind::move;
      if (!(marches || intent.aim == Aim::doze) || units.nap[slot] == Nap::broken ||
          !units.can_act(slot))
        return;
      if (units.target[slot] != EntityId::none) {
        glance_round(world, units, slot);
      } else if (picks_fights(world, slot) && !world.type_of(slot).weapons.empty()) {
        look_for_enemy(world, units, slot);
      }
    });
  });
}

}  // namespace phalanx::core
