#include "core/effects/lifecycle.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include "core/effects/cargo.hpp"
#include "core/effects/footprints.hpp"
#include "core/effects/jobs.hpp"
#include "core/effects/landmarks.hpp"
#include "core/effects/orders.hpp"
#include "core/effects/side_rows.hpp"
#include "core/effects/stats.hpp"
#include "core/effects/statuses.hpp"
#include "core/query/cargo.hpp"
#include "core/query/entities.hpp"
#include "core/query/stats.hpp"

namespace phalanx::core {
namespace {

Slot claim_slot(World& world) {
  Units& units = world.units;
  FreeSlots& free = world.free_slots;
  if (free.rows() == 0) {
    if (units.full() || units.rows() - *world.match.retired_slots > world.tuning.entity_limit)
      return 0;
    const Slot slot = units.add_row();
    units.id[slot] = make_id(slot, 0);
    return slot;
  }
  const Slot slot = free.slot[free.rows() - 1];
  free.resize(free.rows() - 1);
  world.evicted.emplace(units.id[slot], last_known(world, units.id[slot]));
  const EntityId id = make_id(slot, generation_of(units.id[slot]) + 1);
  units.reset_row(slot);
  units.id[slot] = id;
  return slot;
}

void count_in_census(World& world, Slot slot, std::int32_t count) {
  world.workplaces.note(world.rules.types[world.units.type[slot]], world.units.owner[slot], slot,
                        count > 0);
  if (world.units.has(slot, Status::unfinished)) return;
  world.census.add(world.units.owner[slot], world.units.type[slot], count);
}

void bring_to_life(World& world, Slot slot, TypeId type_id, Owner owner, Vec2 position) {
  const UnitType& type = world.rules.types[type_id];
  Units& units = world.units;
  units.status[slot] = Status::alive;
  units.set(slot, Status::hidden | Status::unplaced, !type.has_footprint());
  units.set(slot, Status::veiled, type.stealth == Stealth::permanent);
  units.type[slot] = type_id;
  world.variants.assign(slot, {});
  units.owner[slot] = owner;
  units.stance[slot] = type.stance;
  refresh_unit(world, slot);
  units.hp[slot] = max_hp_of(world, slot);
  units.mana[slot] = max_mana_of(world, slot);
  units.position[slot] = position;
  units.propulsion_window[slot] = static_cast<std::uint16_t>(type.propulsion_window);
  add_footprint(world, slot);
  if (type.kind == UnitKind::building) add_landmark(world, slot);
  count_in_census(world, slot, 1);
  world.room_wanted = true;
  if (world.hooks->watched.spawns) world.hooks->note_spawn(units.id[slot]);
}

}  // namespace

Slot spawn(World& world, TypeId type_id, Owner owner, Vec2 at) {
  const UnitType& type = world.rules.types[type_id];
  const std::optional<Vec2> position =
      type.has_footprint() ? world.ground_of(type).nearest_site(at, type.half_footprint)
                           : world.terrain.clamp(at);
  const Slot slot = position ? claim_slot(world) : 0;
  if (slot == 0) return 0;
  bring_to_life(world, slot, type_id, owner, *position);
  add_side_rows(world, slot);
  return slot;
}

void kill(World& world, Slot slot, EntityId killer) {
  const Units& units = world.units;
  ++world.players.losses[units.owner[slot]];
  world.events.push_back({.kind = EventKind::died,
                          .player = units.owner[slot],
                          .unit = units.id[slot],
                          .source = killer});
  const LastKnown victor = last_known(world, killer);
  if (victor.id != EntityId::none && victor.owner != units.owner[slot] &&
      !world.type_of(slot).destructible()) {
    ++world.players.kills[victor.owner];
  }
  if (world.hooks->watched.deaths) {
    Death death{units.id[slot], units.type[slot], units.owner[slot], units.position[slot], killer};
    if (victor.id != EntityId::none) death.killer_owner = victor.owner;
    world.hooks->note_death(death);
  }
  drop_rewards(world, slot, killer);
  note_death(world, slot);
  abandon_carrier(world, slot, killer, true);
  remove_entity(world, slot);
}

void remove_entity(World& world, Slot slot) {
  Units& units = world.units;
  abandon_carrier(world, slot, EntityId::none, false);
  give_order(world, slot, {});
  remove_footprint(world, slot);
  count_in_census(world, slot, -1);
  units.status[slot] = 0;
  units.hp[slot] = 0_fx;
  const bool may_return = drop_side_rows(world, slot);
  if (may_return) return;
  if (generation_of(units.id[slot]) == last_generation) {
    ++*world.match.retired_slots;
  } else if (world.hooks->watched.deaths || !world.blows.empty()) {
    world.vacated.push_back(slot);
  } else {
    world.free_slots.slot[world.free_slots.add_row()] = slot;
  }
}

void free_vacated_slots(World& world) {
  for (const Slot slot : world.vacated) world.free_slots.slot[world.free_slots.add_row()] = slot;
  world.vacated.clear();
}

void resurrect(World& world, Slot slot, Vec2 at) {
  Units& units = world.units;
  const LastKnown hero = last_known(world, units.id[slot]);
  give_order(world, slot, {});
  units.reset_row(slot);
  units.id[slot] = hero.id;
  units.group_name[slot] = hero.name;
  bring_to_life(world, slot, hero.type, hero.owner, world.terrain.clamp(at));
}

void transform(World& world, Slot slot, TypeId type_id) {
  Units& units = world.units;
  const UnitType& before = world.type_of(slot);
  const UnitType& after = world.rules.types[type_id];
  if (before.half_footprint != after.half_footprint || before.kind != after.kind) return;
  const Fixed hp = units.hp[slot];
  const Fixed mana = units.mana[slot];
  count_in_census(world, slot, -1);
  const bool differs = std::exchange(units.type[slot], type_id) != type_id;
  count_in_census(world, slot, 1);
  // The refresh must see which flags it had, to tell which come and go.
  world.variants.assign(slot, {.flags = before.status_flags});
  add_side_rows(world, slot);
  refresh_unit(world, slot);
  const std::int64_t full = max_hp_of(world, slot).raw;
  units.hp[slot] =
      Fixed::from_raw(std::clamp<std::int64_t>(hp.raw * full / before.hp.raw, 1, full));
  units.mana[slot] = std::min(mana, max_mana_of(world, slot));
  units.propulsion_window[slot] = static_cast<std::uint16_t>(after.propulsion_window);
  units.swing[slot] = Swing::none;
  units.stir(slot);
  units.weapon[slot] = 0;
  units.leg[slot] = Leg::none;
  if (!units.has(slot, Status::hidden))
    units.set(slot, Status::unplaced, !after.flying && !after.has_footprint());
  if (after.kind == UnitKind::building && differs) add_landmark(world, slot);
}

void change_owner(World& world, Slot slot, Owner owner) {
  give_order(world, slot, {});
  refund_queue(world, slot);
  world.rallies.erase(world.units.id[slot]);
  count_in_census(world, slot, -1);
  world.units.owner[slot] = owner;
  count_in_census(world, slot, 1);
  refresh_unit(world, slot);
  // Passengers get off if they can, and are captured with their carrier if not.
  for (const EntityId id : passengers_of(world, slot)) {
    if (!put_ashore(world, slot_of(id), world.units.position[slot]))
      change_owner(world, slot_of(id), owner);
  }
  if (world.type_of(slot).kind == UnitKind::building) add_landmark(world, slot);
}

void set_passing(World& world, Slot slot, Status::Bit reason, bool on) {
  Units& units = world.units;
  const bool was_solid = is_solid(world.type_of(slot), units.status[slot]);
  units.set(slot, reason, on);
  // One that is hidden looks for room when it comes out.
  if (!was_solid && !units.has(slot, Status::hidden) &&
      is_solid(world.type_of(slot), units.status[slot])) {
    units.set(slot, Status::unplaced, true);
    world.room_wanted = true;
  }
}

void rebuild_caches(World& world) {
  rebuild_stats(world);
  rebuild_footprints(world);
  world.census.reset();
  world.workplaces.reset();
  for (Slot slot = 1; slot < world.units.rows(); ++slot) {
    if (!world.units.has(slot, Status::alive)) continue;

    count_in_census(world, slot, 1);
  }
}

}  // namespace phalanx::core
