#pragma once

// The state of the economy, heroes, items and triggers. A battle leaves all of it empty.

#include "core/state/entity_records.hpp"
#include "core/state/keyed_table.hpp"

namespace phalanx::core {

/// One row for each owner and resource. What a player began with, plus the three incomes, less
/// what was spent, is always what is held.
struct Ledgers : Table {
  Ledgers(State& state, std::size_t resources)
      : Table(state, "ledger", static_cast<std::uint32_t>(owner_count * resources),
              static_cast<std::uint32_t>(owner_count * resources)) {}

  Column<std::int64_t> held{*this, "held"};
  Column<std::int64_t> gathered{*this, "gathered"};
  Column<std::int64_t> sold{*this, "sold"};
  Column<std::int64_t> refunded{*this, "refunded"};
  Column<std::int64_t> spent{*this, "spent"};

  static std::uint32_t row_of(Owner owner, Resource resource) {
    const auto index = static_cast<std::uint32_t>(resource);
    // Gold and lumber lie side by side, as stored snapshots have them.
    return index < 2 ? owner * 2U + index : index * owner_count + owner;
  }
};

/// Workers that have harvested.
struct Loads : EntityRecords {
  explicit Loads(State& state) : EntityRecords(state, "load") {}

  Column<Resource> resource{*this, "resource"};
  Column<std::int32_t> amount{*this, "amount"};
  /// What it goes back to after a delivery, and where that stands or stood.
  Column<EntityId> source{*this, "source"};
  Column<Vec2> source_point{*this, "source_point"};
  /// Spent chopping, or waiting at a mine.
  Column<Tick> work_ticks{*this, "work_ticks"};
  /// When it last began to nap at its tree, or zero. The time since then is still to be counted.
  Column<Tick> chopping_since{*this, "chopping_since"};
};

/// Mines and trees that have been worked.
struct Deposits : EntityRecords {
  explicit Deposits(State& state) : EntityRecords(state, "deposit") {}

  Column<std::int32_t> taken{*this, "taken"};
  /// Inside a mine, or the last to be sent to a tree.
  Column<EntityId> worker{*this, "worker"};
  /// When the one inside a mine comes out. Zero if nobody is inside.
  Column<Tick> busy_until{*this, "busy_until"};
};

/// Unfinished buildings.
struct Sites : EntityRecords {
  explicit Sites(State& state) : EntityRecords(state, "site") {}

  /// In hundredths of a tick of one builder's work.
  Column<std::uint32_t> progress{*this, "progress"};
  /// The last tick with a builder, plus one: any other in that tick counts as an extra.
  Column<Tick> worked_until{*this, "worked_until"};
  Column<std::uint32_t> receipt{*this, "receipt"};
};

/// Each producer's queue, front first.
struct Productions : EntityTable {
  explicit Productions(State& state) : EntityTable(state, "production") {}

  Column<Product> product{*this, "product"};
  /// A type, or a research.
  Column<std::uint16_t> subject{*this, "subject"};
  /// The hero to revive, or the finished unit while it waits for room.
  Column<EntityId> unit{*this, "unit"};
  Column<Tick> progress_ticks{*this, "progress_ticks"};
  /// The unit exists, and holds up the queue until it has come out.
  Column<std::uint8_t> leaving{*this, "leaving"};
  Column<std::uint32_t> receipt{*this, "receipt"};
};

/// What was paid for the jobs and sites whose price an extension changed. Receipt zero stands for
/// the listed price.
struct Receipts : KeyedTable<std::uint32_t> {
  explicit Receipts(State& state) : KeyedTable(state, "receipt", "number") {}

  Column<Resource> resource{*this, "resource"};
  Column<std::int32_t> paid{*this, "paid"};
};

/// Producers that are not rallied to themselves.
struct Rallies : EntityRecords {
  explicit Rallies(State& state) : EntityRecords(state, "rally") {}

  Column<EntityId> target{*this, "target"};
  Column<Vec2> point{*this, "point"};
};

/// The levels that owners have researched.
struct ResearchLevels : KeyedTable<std::uint32_t> {
  explicit ResearchLevels(State& state) : KeyedTable(state, "research", "key") {}

  Column<std::uint8_t> level{*this, "level"};

  static std::uint32_t key_of(Owner owner, std::uint16_t research) {
    return std::uint32_t{owner} << 16 | research;
  }
  [[nodiscard]] std::int32_t level_of(Owner owner, std::uint16_t research) const {
    const std::optional<std::uint32_t> row = find(key_of(owner, research));
    return row ? level[*row] : 0;
  }
};

/// Every hero. A player's fallen hero keeps its row here, its slot and its items.
struct Heroes : EntityTable {
  explicit Heroes(State& state) : EntityTable(state, "hero") {}

  Column<std::int32_t> experience{*this, "experience"};
  Column<std::uint8_t> levels_gained{*this, "levels_gained"};
};

/// Items by their holder. One on the ground holds itself, and so keeps its charges.
struct Items : EntityTable {
  explicit Items(State& state) : EntityTable(state, "item") {}

  Column<std::uint8_t> slot{*this, "slot"};
  Column<TypeId> type{*this, "type"};
  Column<std::uint8_t> charges{*this, "charges"};
};

/// For each shop, a row for each of its wares, in their order.
struct Stocks : EntityTable {
  explicit Stocks(State& state) : EntityTable(state, "stock") {}

  Column<std::uint8_t> missing{*this, "missing"};
  Column<Tick> restock_at{*this, "restock_at"};
};

/// For each shop, the unit through which each player buys.
struct Patrons : EntityTable {
  explicit Patrons(State& state) : EntityTable(state, "patron") {}

  Column<Owner> player{*this, "player"};
  Column<EntityId> unit{*this, "unit"};
};

/// One row for each of the scenario's triggers.
struct Firings : Table {
  Firings(State& state, std::uint32_t triggers) : Table(state, "trigger", triggers, triggers) {}

  Column<std::uint32_t> count{*this, "count"};
  Column<Tick> last_at{*this, "last_at"};
  /// Firings that were past their tick's limit, and are yet to come.
  Column<std::uint32_t> owed{*this, "owed"};
};

/// By trigger, the units inside its region, in ascending order.
struct Visitors : KeyedTable<std::uint16_t> {
  explicit Visitors(State& state) : KeyedTable(state, "visitor", "trigger") {}

  Column<EntityId> unit{*this, "id"};
};

/// How many living, finished entities of each type each owner has. It is a cache.
class Census {
 public:
  explicit Census(std::size_t types) : types_(types), counts_(types * owner_count) {}

  void reset() { std::fill(counts_.begin(), counts_.end(), 0); }
  void add(Owner owner, TypeId type, std::int32_t count) {
    counts_[owner * types_ + type] += count;
  }
  /// By type.
  [[nodiscard]] std::span<const std::int32_t> of(Owner owner) const {
    return std::span(counts_).subspan(owner * types_, types_);
  }

 private:
  std::size_t types_;
  std::vector<std::int32_t> counts_;
};

}  // namespace phalanx::core
