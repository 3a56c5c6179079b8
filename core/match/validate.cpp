#include "core/match/validate.hpp"

#include <fmt/format.h>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/match/validator.hpp"

namespace phalanx::core {

void Validator::expect(bool holds, const Table& table, const Field& field, std::uint32_t row) {
  if (holds || !fault_.empty()) return;
  fault_ = fmt::format("row {} of '{}' has an impossible '{}'", row, table.name(), field.name());
}

Result<void> Validator::run() {
  check_units();
  // The rest looks up types and owners.
  if (fault_.empty()) {
    check_bodies();
    check_free_slots();
    check_order_lists();
    check_routes();
    check_ground();
    check_projectiles();
    check_side_tables();
    check_fog();
    check_work();
    check_productions();
    check_heroes_and_items();
    check_shops_and_triggers();
    check_statuses_and_talents();
    check_spells();
    check_berths();
  }
  if (fault_.empty()) return {};
  return fail("snapshot: " + fault_);
}

void Validator::check_units() {
  each(units_, units_.id, [](EntityId id, Slot slot) { return slot_of(id) == slot; });
  expect(units_.status[0] == 0, units_, units_.status, 0);
  below(units_, units_.type, world_.rules.types.size());
  below(units_, units_.owner, owner_count);
  below(units_, units_.revealed_to, owner_count);
  below(units_, units_.group_name, world_.scenario.groups.size() + 1);
  in_enum(units_, units_.order);
  in_enum(units_, units_.leg);
  in_enum(units_, units_.pose);
  in_enum(units_, units_.swing);
  in_enum(units_, units_.nap);
  in_enum(units_, units_.stance);
  each(units_, units_.incoming, [](Fixed sum, Slot) { return sum >= 0_fx; });
  for (const auto* points : {&units_.position, &units_.destination, &units_.anchor,
                             &units_.route_goal, &units_.waypoint}) {
    on_map(units_, *points);
  }
}

void Validator::check_bodies() {
  BitGrid taken(world_.terrain.width(), world_.terrain.height());
  for (Slot slot = 1; slot < units_.rows(); ++slot) {
    if (!units_.has(slot, Status::alive)) continue;
    const UnitType& type = world_.type_of(slot);
    expect(units_.hp[slot] > 0_fx, units_, units_.hp, slot);
    expect(units_.mana[slot] >= 0_fx, units_, units_.mana, slot);
    expect(units_.swing[slot] == Swing::none || units_.weapon[slot] < type.weapons.size(), units_,
           units_.weapon, slot);
    if (!type.has_footprint()) continue;
    const CellBox cells = cells_under(units_.position[slot], type.half_footprint);
    const bool free =
        taken.contains(cells) && !taken.any(cells) && !world_.ground_of(type).bare().any(cells);
    expect(free, units_, units_.position, slot);
    expect(!units_.has(slot, Status::unplaced), units_, units_.status, slot);
    if (free) taken.fill(cells, true);
  }
}

void Validator::check_free_slots() {
  std::vector<bool> listed(units_.rows());
  each(world_.free_slots, world_.free_slots.slot, [&](Slot slot, std::uint32_t) {
    return slot != 0 && claim(listed, slot) && !units_.has(slot, Status::alive) &&
           generation_of(units_.id[slot]) < last_generation;
  });
}

void Validator::check_order_lists() {
  const QueuedOrders& orders = world_.queued_orders;
  in_enum(orders, orders.kind);
  on_map(orders, orders.point);
  std::vector<bool> linked(orders.rows());
  const auto is_own_list = [&](std::uint32_t link, std::uint32_t) {
    for (; link != 0; link = orders.next[link - 1]) {
      if (!claim(linked, link - 1)) return false;
    }
    return true;
  };
  each(units_, units_.next_order, is_own_list);
  each(world_.match, world_.match.spare_order, is_own_list);
}

void Validator::check_routes() {
  const Routes& routes = world_.routes;
  const Gates& gates = world_.gates;
  for (const auto* points : {&gates.point, &gates.left, &gates.right}) on_map(gates, *points);
  each(gates, gates.remaining,
       [](Fixed rest, std::uint32_t) { return rest >= 0_fx && rest <= longest_route; });
  on_map(routes, routes.goal);
  below(routes, routes.owner, owner_count);
  in_enum(routes, routes.movement);
  each(routes, routes.size,
       [](std::uint8_t size, std::uint32_t) { return size >= 1 && size <= max_radius / 16; });
  each(routes, routes.width,
       [](Fixed width, std::uint32_t) { return width >= 0_fx && width <= longest_route; });
  std::uint64_t next_gate = 0;
  each(routes, routes.first_gate, [&](std::uint32_t first, std::uint32_t row) {
    return std::exchange(next_gate, next_gate + routes.gate_count[row]) == first &&
           routes.gate_count[row] > 0 && next_gate <= gates.rows() &&
           routes.valid_from[row] <= routes.gate_count[row];
  });
  if (!fault_.empty()) return;
  each(units_, units_.route, [&](std::uint32_t link, Slot slot) {
    const Leg leg = units_.leg[slot];
    if (link == 0) return leg != Leg::guided && leg != Leg::last;
    return link <= routes.rows() && units_.gate[slot] >= routes.first_gate[link - 1] &&
           units_.gate[slot] <= routes.last_gate(link - 1);
  });
}

void Validator::check_ground() {
  const auto is_on_map = [&](CellBox box) {
    return box.left <= box.right && box.top <= box.bottom && world_.ground.blocked().contains(box);
  };
  const GroundChanges& changes = world_.ground_changes;
  each(changes, changes.opened,
       [&](std::uint8_t, std::uint32_t row) { return is_on_map(changes.cells[row]); });
  const UnseenBuildings& unseen = world_.unseen_buildings;
  one_for_each_entity(unseen);
  each(unseen, unseen.unaware,
       [&](OwnerSet, std::uint32_t row) { return is_on_map(unseen.cells[row]); });
  each(world_.match, world_.match.revision,
       [](std::uint8_t revision, std::uint32_t) { return revision == core_revision; });
  below(world_.match, world_.match.retired_slots, units_.rows());
}

void Validator::check_projectiles() {
  const Projectiles& shots = world_.projectiles;
  const std::vector<UnitType>& types = world_.rules.types;
  on_map(shots, shots.position);
  on_map(shots, shots.aim);
  below(shots, shots.damage, max_hit_points);
  each(shots, shots.expected, [](Fixed part, std::uint32_t) { return part >= 0_fx; });
  each(shots, shots.weapon, [&](std::uint8_t weapon, std::uint32_t row) {
    return shots.type[row] < types.size() && weapon < types[shots.type[row]].weapons.size();
  });
}

void Validator::check_side_tables() {
  in_enum(world_.timers, world_.timers.kind);
  few_for_each_unit(world_.timers, UINT16_MAX);
  below(world_.selections, world_.selections.player, owner_count);
  ascending(world_.selections, world_.selections.player);
  const Landmarks& landmarks = world_.landmarks;
  below(landmarks, landmarks.type, world_.rules.types.size());
  below(landmarks, landmarks.owner, owner_count);
  on_map(landmarks, landmarks.position);
}

void Validator::check_fog() {
  const FogTiles& tiles = world_.fog_tiles;
  std::vector<bool> listed(world_.fog.key_count());
  each(tiles, tiles.key, [&](std::uint32_t key, std::uint32_t) { return claim(listed, key); });
  expect(world_.fog_rows.rows() == tiles.rows() * Fog::tile_size, tiles, tiles.key, tiles.rows());
}

Result<void> validate_state(const World& world) { return Validator(world).run(); }

}  // namespace phalanx::core
