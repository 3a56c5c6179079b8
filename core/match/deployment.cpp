#include "core/match/deployment.hpp"

#include "core/content/source_text.hpp"
#include "core/economy/items.hpp"
#include "core/movement/formation.hpp"
#include "core/state/lifecycle.hpp"

namespace phalanx::core {

bool deploy(World& world, const UnitSetup& group) {
  const UnitType& type = world.rules.types[group.type];
  Formation formation(world);
  std::span<const Vec2> places;
  if (group.columns == 0 && group.count > 1 && !type.has_footprint()) {
    places = formation.places_around(group.at, group.count, type.radius, type.flying);
  }
  for (std::uint32_t index = 0; index < group.count; ++index) {
    const Vec2 at = places.empty() ? group.place_in_rows(index) : places[index];
    const Slot slot = spawn(world, group.type, group.owner, at);
    if (slot == 0) return false;
    world.units.group_name[slot] = group.name;
    world.units.facing[slot] = group.facing;
    world.units.hp[slot] = group.hp.value_or(type.hp);
    for (const TypeId item : group.items)
      add_item(world, slot, item, world.rules.types[item].role.charges);
  }
  return true;
}

Result<void> deploy_scenario(World& world, Movement& movement) {
  const auto no_room = [&](const UnitSetup& group) {
    return fail(
        ContentError(world.scenario.file, group.line, "there is no room for these units").what());
  };
  // Reserving for the worst tick now keeps ticks from allocating. Pages never used cost nothing.
  std::uint32_t room = 256;
  for (const UnitSetup& group : world.scenario.units) room += group.count;
  for (Table* table :
       std::initializer_list<Table*>{&world.units, &world.free_slots, &world.projectiles}) {
    table->reserve(room);
  }
  world.blows.reserve(room);
  world.events.reserve(room);

  for (const UnitSetup& group : world.scenario.units) {
    if (!deploy(world, group)) return no_room(group);
  }
  movement.place_and_sort();
  Slot slot = 1;
  for (const UnitSetup& group : world.scenario.units) {
    for (const Slot end = slot + group.count; slot < end; ++slot) {
      if (world.units.has(slot, Status::unplaced)) return no_room(group);
    }
  }
  return {};
}

}  // namespace phalanx::core
