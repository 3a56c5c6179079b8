#include <cstdint>

#include "core/match/validator.hpp"

namespace phalanx::core {

void Validator::check_work() {
  const Ledgers& ledgers = world_.ledgers;
  for (const auto* account :
       {&ledgers.held, &ledgers.gathered, &ledgers.sold, &ledgers.refunded, &ledgers.spent}) {
    each(ledgers, *account,
         [](std::int64_t sum, std::uint32_t) { return sum >= 0 && sum >> 60 == 0; });
  }
  const Loads& loads = world_.loads;
  one_for_each_entity(loads);
  below(loads, loads.resource, world_.rules.resources.size());
  below(loads, loads.amount, max_price);
  on_map(loads, loads.source_point);
  one_for_each_entity(world_.deposits);
  below(world_.deposits, world_.deposits.taken, 1U << 30);
  const auto names_a_type = [&](const Column<OrderKind>& kinds) {
    return [&](std::uint16_t subject, std::uint32_t row) {
      return kinds[row] != OrderKind::build || subject < world_.rules.types.size();
    };
  };
  each(units_, units_.order_subject, names_a_type(units_.order));
  each(world_.queued_orders, world_.queued_orders.subject, names_a_type(world_.queued_orders.kind));
  one_for_each_entity(world_.sites);
  below(world_.sites, world_.sites.progress, 1U << 31);
  each(units_, units_.status, [&](std::uint16_t status, Slot slot) {
    return (status & Status::unfinished) == 0 || world_.sites.find(units_.id[slot]);
  });
}

void Validator::check_productions() {
  const Productions& queues = world_.productions;
  const Rules& rules = world_.rules;
  keyed_by_entity(queues, max_production_queue);
  in_enum(queues, queues.product);
  each(queues, queues.subject, [&](std::uint16_t subject, std::uint32_t row) {
    return subject <
           (queues.product[row] == Product::research ? rules.research.size() : rules.types.size());
  });
  one_for_each_entity(world_.rallies);
  ascending(world_.receipts, world_.receipts.key);
  below(world_.receipts, world_.receipts.resource, world_.rules.resources.size());
  below(world_.receipts, world_.receipts.paid, 1U << 30);
  on_map(world_.rallies, world_.rallies.point);
  const ResearchLevels& research_levels = world_.research_levels;
  each(research_levels, research_levels.key, [&](std::uint32_t key, std::uint32_t row) {
    return key >> 16 < owner_count && (key & 0xffff) < rules.research.size() &&
           (row == 0 || research_levels.key[row - 1] < key);
  });
  if (!fault_.empty()) return;
  each(research_levels, research_levels.level, [&](std::uint8_t level, std::uint32_t row) {
    return level <= rules.research[research_levels.key[row] & 0xffff].levels;
  });
}

void Validator::check_heroes_and_items() {
  const Heroes& heroes = world_.heroes;
  keyed_by_entity(heroes, 1, true);
  below(heroes, heroes.experience, 1U << 30);
  below(heroes, heroes.levels_gained, 101);
  each(world_.free_slots, world_.free_slots.slot, [&](Slot slot, std::uint32_t) {
    return slot >= units_.rows() || !heroes.find(units_.id[slot]);
  });
  const Items& items = world_.items;
  keyed_by_entity(items, max_inventory_slots, true);
  below(items, items.slot, max_inventory_slots);
  each(items, items.type, [&](TypeId type, std::uint32_t) {
    return type < world_.rules.types.size() && world_.rules.types[type].kind == UnitKind::item;
  });
}

void Validator::check_shops_and_triggers() {
  const Stocks& stocks = world_.stocks;
  keyed_by_entity(stocks, max_side_rows);
  each(stocks, stocks.key, [&](EntityId shop, std::uint32_t) {
    return stocks.rows_of(shop).size() == world_.type_of(units_.find(shop)).role.sells.size();
  });
  keyed_by_entity(world_.patrons, owner_count);
  below(world_.patrons, world_.patrons.player, owner_count);
  ascending(world_.visitors, world_.visitors.key);
  below(world_.visitors, world_.visitors.key, world_.scenario.triggers.size());
  each(world_.visitors, world_.visitors.unit, [&](EntityId id, std::uint32_t row) {
    return row == 0 || world_.visitors.key[row - 1] != world_.visitors.key[row] ||
           world_.visitors.unit[row - 1] < id;
  });
}

}  // namespace phalanx::core
