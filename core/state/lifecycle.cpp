#include "core/state/lifecycle.hpp"

#include "core/orders/order.hpp"
#include "core/vision/landmarks.hpp"

namespace phalanx::core {
namespace {

Slot claim_slot(World& world) {
  Units& units = world.units;
  FreeSlots& free = world.free_slots;
  if (free.rows() == 0) {
    if (units.rows() > world.tuning.entity_limit) return 0;
    const Slot slot = units.add_row();
    units.id[slot] = make_id(slot, 0);
    return slot;
  }
  const Slot slot = free.slot[free.rows() - 1];
  free.resize(free.rows() - 1);
  const EntityId id = make_id(slot, generation_of(units.id[slot]) + 1);
  units.reset_row(slot);
  units.id[slot] = id;
  return slot;
}

void mark_footprint(World& world, Slot slot, bool present) {
  const UnitType& type = world.type_of(slot);
  if (!type.has_footprint()) return;
  const CellBox cells = cells_under(world.units.position[slot], type.half_footprint);
  world.ground.set_blocked(cells, present);
  if (type.kind == UnitKind::tree) world.fog.count_tree(cells, present);
}

}  // namespace

Slot spawn(World& world, TypeId type_id, Owner owner, Vec2 at) {
  const UnitType& type = world.rules.types[type_id];
  const std::optional<Vec2> position = type.has_footprint()
                                           ? world.ground.nearest_site(at, type.half_footprint)
                                           : world.terrain.clamp(at);
  const Slot slot = position ? claim_slot(world) : 0;
  if (slot == 0) return 0;

  Units& units = world.units;
  units.status[slot] = Status::alive;
  units.set(slot, Status::hidden | Status::unplaced, !type.has_footprint());
  units.set(slot, Status::veiled, type.stealth == Stealth::permanent);
  units.type[slot] = type_id;
  units.owner[slot] = owner;
  units.hp[slot] = type.hp;
  units.mana[slot] = type.mana;
  units.position[slot] = *position;
  units.propulsion_window[slot] = static_cast<std::uint16_t>(type.propulsion_window);
  mark_footprint(world, slot, true);
  if (type.has_footprint()) *world.match.ground_changed = 1;
  if (type.kind == UnitKind::building) add_landmark(world, slot);
  return slot;
}

void kill(World& world, Slot slot, EntityId killer) {
  Units& units = world.units;
  give_order(world, slot, {});
  mark_footprint(world, slot, false);
  if (world.type_of(slot).has_footprint()) *world.match.ground_changed = 1;
  units.status[slot] = 0;
  units.hp[slot] = 0_fx;
  ++world.players.losses[units.owner[slot]];
  world.events.push_back({.kind = EventKind::died,
                          .player = units.owner[slot],
                          .unit = units.id[slot],
                          .source = killer});
  if (generation_of(units.id[slot]) < last_generation) {
    world.free_slots.slot[world.free_slots.add_row()] = slot;
  }
}

void transform(World& world, Slot slot, TypeId type_id) {
  Units& units = world.units;
  const UnitType& before = world.type_of(slot);
  const UnitType& after = world.rules.types[type_id];
  if (before.has_footprint() || after.has_footprint()) return;
  const std::int64_t hp = std::int64_t{units.hp[slot].raw} * after.hp.raw / before.hp.raw;
  units.type[slot] = type_id;
  units.hp[slot] = Fixed::from_raw(std::max<std::int64_t>(hp, 1));
  units.mana[slot] = std::min(units.mana[slot], after.mana);
  units.propulsion_window[slot] = static_cast<std::uint16_t>(after.propulsion_window);
  units.swing[slot] = Swing::none;
  units.weapon[slot] = 0;
  units.leg[slot] = Leg::none;
  units.set(slot, Status::unplaced, !after.flying);
}

void set_passing(World& world, Slot slot, Status::Bit reason, bool on) {
  Units& units = world.units;
  const bool was_solid = is_solid(world.type_of(slot), units.status[slot]);
  units.set(slot, reason, on);
  if (!was_solid && is_solid(world.type_of(slot), units.status[slot])) {
    units.set(slot, Status::unplaced, true);
  }
}

void rebuild_caches(World& world) {
  world.ground.reset();
  world.fog.reset();
  for (Slot slot = 1; slot < world.units.rows(); ++slot) {
    if (world.units.has(slot, Status::alive)) mark_footprint(world, slot, true);
  }
}

}  // namespace phalanx::core
