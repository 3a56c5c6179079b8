#include "core/economy/shops.hpp"

#include <array>

#include "core/combat/reach.hpp"
#include "core/control/alliances.hpp"
#include "core/economy/items.hpp"
#include "core/economy/production.hpp"
#include "core/economy/treasury.hpp"
#include "core/state/lifecycle.hpp"

namespace phalanx::core {
namespace {

/// Where items are sold, a patron must be able to hold one.
bool can_be_patron(const World& world, Slot shop, Owner player, Slot unit) {
  const UnitType& type = world.type_of(unit);
  if (world.units.owner[unit] != player || !world.units.in_world(unit) ||
      type.kind != UnitKind::unit || !gap(world, unit, shop).at_most(world.economy.patron_range)) {
    return false;
  }
  const std::vector<Ware>& wares = world.type_of(shop).role.sells;
  return type.inventory_slots > 0 ||
         std::none_of(wares.begin(), wares.end(), [&](const Ware& ware) {
           return world.rules.types[ware.type].kind == UnitKind::item;
         });
}

/// Keeps in `best` the nearer of the two; of equals, the one with the lower id.
void prefer_nearer(const World& world, Slot shop, Slot unit, Slot& best) {
  const auto rank = [&](Slot slot) {
    return std::pair(length_squared(world.units.position[slot] - world.units.position[shop]),
                     world.units.id[slot]);
  };
  if (best == 0 || rank(unit) < rank(best)) best = unit;
}

std::optional<std::uint32_t> patron_row(const World& world, Slot shop, Owner player) {
  const auto [first, end] = world.patrons.rows_of(world.units.id[shop]);
  for (std::uint32_t row = first; row < end; ++row) {
    if (world.patrons.player[row] == player) return row;
  }
  return std::nullopt;
}

void remember_patron(World& world, Slot shop, Slot unit) {
  Patrons& patrons = world.patrons;
  std::optional<std::uint32_t> row = patron_row(world, shop, world.units.owner[unit]);
  if (!row && patrons.full()) return;
  if (!row) row = patrons.append(world.units.id[shop]);
  patrons.player[*row] = world.units.owner[unit];
  patrons.unit[*row] = world.units.id[unit];
}

void welcome_patrons(World& world, Slot shop) {
  const SpatialGrid& grid = world.grid;
  std::array<Slot, max_players> nearest{};
  const Fixed reach =
      world.economy.patron_range + world.type_of(shop).extent() + Fixed::from_int(max_radius);
  grid.for_each_near(world.units.position[shop], reach, [&](Body body) {
    const Owner player = grid.owner[body];
    if (player < max_players && can_be_patron(world, shop, player, grid.slot[body])) {
      prefer_nearer(world, shop, grid.slot[body], nearest[player]);
    }
  });
  for (Owner player = 0; player < max_players; ++player) {
    if (nearest[player] != 0 && !patron_row(world, shop, player))
      remember_patron(world, shop, nearest[player]);
  }
}

std::size_t ware_index(const World& world, Slot shop, TypeId type) {
  const std::vector<Ware>& wares = world.type_of(shop).role.sells;
  const auto found =
      std::find_if(wares.begin(), wares.end(), [&](const Ware& ware) { return ware.type == type; });
  return static_cast<std::size_t>(found - wares.begin());
}

}  // namespace

bool trades_with(const World& world, Slot shop, Owner player) {
  return world.units.can_act(shop) && world.stocks.find(world.units.id[shop]) &&
         is_passive(world, player, world.units.owner[shop]);
}

Slot patron_of(const World& world, Slot shop, Owner player) {
  if (const std::optional<std::uint32_t> row = patron_row(world, shop, player)) {
    const Slot unit = world.units.find(world.patrons.unit[*row]);
    if (can_be_patron(world, shop, player, unit)) return unit;
  }
  Slot nearest = 0;
  for (Slot unit = 1; unit < world.units.rows(); ++unit) {
    if (can_be_patron(world, shop, player, unit)) prefer_nearer(world, shop, unit, nearest);
  }
  return nearest;
}

Refusal choose_patron(World& world, Slot shop, Owner player, Slot unit) {
  if (!trades_with(world, shop, player)) return Refusal::wrong_target;
  if (!can_be_patron(world, shop, player, unit)) return Refusal::no_patron;
  remember_patron(world, shop, unit);
  return Refusal::none;
}

std::int32_t stock_of(const World& world, Slot shop, std::size_t ware) {
  const std::size_t row = world.stocks.rows_of(world.units.id[shop]).first + ware;
  return world.type_of(shop).role.sells[ware].stock - world.stocks.missing[row];
}

Refusal check_purchase(const World& world, Slot shop, Owner player, TypeId type) {
  const std::size_t ware = ware_index(world, shop, type);
  if (!trades_with(world, shop, player) || ware == world.type_of(shop).role.sells.size())
    return Refusal::not_offered;
  const Slot patron = patron_of(world, shop, player);
  if (patron == 0) return Refusal::no_patron;
  if (stock_of(world, shop, ware) <= 0) return Refusal::out_of_stock;
  if (const Refusal refusal = check_new(world, player, type); refusal != Refusal::none)
    return refusal;
  if (world.rules.types[type].kind == UnitKind::item) {
    return free_item_slot(world, patron) ? Refusal::none : Refusal::inventory_full;
  }
  return can_feed(world, player, world.rules.types[type]) ? Refusal::none : Refusal::no_food;
}

Refusal buy(World& world, Slot shop, Owner player, TypeId type_id) {
  if (const Refusal refusal = check_purchase(world, shop, player, type_id);
      refusal != Refusal::none)
    return refusal;
  const UnitType& type = world.rules.types[type_id];
  Slot receiver = patron_of(world, shop, player);
  if (type.kind == UnitKind::item) {
    add_item(world, receiver, type_id, type.role.charges);
  } else {
    receiver = spawn(world, type_id, player,
                     exit_toward(world, shop, type, world.units.position[receiver]));
    if (receiver == 0) return Refusal::no_room;
  }
  pay(world, player, type.role.cost.price);
  const std::size_t ware = ware_index(world, shop, type_id);
  const std::size_t row = world.stocks.rows_of(world.units.id[shop]).first + ware;
  if (world.stocks.missing[row]++ == 0) {
    world.stocks.restock_at[row] = world.now() + world.type_of(shop).role.sells[ware].restock_ticks;
  }
  announce(world, EventKind::bought, receiver, type_id, world.units.id[shop]);
  return Refusal::none;
}

void tend_shops(World& world) {
  Patrons& patrons = world.patrons;
  patrons.erase_rows_if([&](std::uint32_t row) {
    return !can_be_patron(world, slot_of(patrons.key[row]), patrons.player[row],
                          world.units.find(patrons.unit[row]));
  });
  Stocks& stocks = world.stocks;
  for (std::uint32_t row = 0; row < stocks.rows();) {
    const Slot shop = slot_of(stocks.key[row]);
    welcome_patrons(world, shop);
    for (const Ware& ware : world.type_of(shop).role.sells) {
      if (stocks.missing[row] > 0 && stocks.restock_at[row] <= world.now()) {
        --stocks.missing[row];
        stocks.restock_at[row] = world.now() + ware.restock_ticks;
      }
      ++row;
    }
  }
}

}  // namespace phalanx::core
