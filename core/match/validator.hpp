#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/query/entities.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

/// Goes through a state table by table, and keeps the first fault that it finds.
class Validator {
 public:
  explicit Validator(const World& world) : world_(world), units_(world.units) {}

  Result<void> run();

 private:
  // validate.cpp: units, their ways and their sight.
  void check_units();
  void check_bodies();
  void check_free_slots();
  void check_order_lists();
  void check_routes();
  void check_ground();
  void check_projectiles();
  void check_side_tables();
  void check_fog();

  // validate_economy.cpp: work, goods and heroes.
  void check_work();
  void check_productions();
  void check_heroes_and_items();
  void check_shops_and_triggers();

  // validate_effects.cpp: statuses, spells and cargo.
  void check_statuses_and_talents();
  void check_spells();
  void check_berths();

  // What the checks are made of.
  void expect(bool holds, const Table& table, const Field& field, std::uint32_t row);

  template <class T, class Rule>
  void each(const Table& table, const Column<T>& column, const Rule& holds) {
    for (std::uint32_t row = 0; row < table.rows(); ++row) {
      expect(holds(column[row], row), table, column, row);
    }
  }

  template <class T>
  void below(const Table& table, const Column<T>& column, std::size_t bound) {
    each(table, column,
         [&](T value, std::uint32_t) { return static_cast<std::size_t>(value) < bound; });
  }

  template <class Enum>
  void in_enum(const Table& table, const Column<Enum>& column) {
    below(table, column, static_cast<std::size_t>(Enum::count));
  }

  void on_map(const Table& table, const Column<Vec2>& column) {
    each(table, column, [&](Vec2 point, std::uint32_t) { return world_.terrain.contains(point); });
  }

  template <class T>
  void ascending(const Table& table, const Column<T>& column) {
    each(table, column,
         [&](T value, std::uint32_t row) { return row == 0 || column[row - 1] <= value; });
  }

  /// True the first time that `index` is claimed, if it is in range.
  static bool claim(std::vector<bool>& claimed, std::uint32_t index) {
    if (index >= claimed.size() || claimed[index]) return false;
    claimed[index] = true;
    return true;
  }

  void one_for_each_entity(const EntityRecords& table) {
    each(table, table.key, [&](EntityId id, std::uint32_t row) {
      return units_.find(id) != 0 && table.find(id) == row;
    });
  }

  /// In order, with at most `most` rows a key. Each key is alive, or else a fallen hero if
  /// `fallen`.
  void keyed_by_entity(const EntityTable& table, std::uint32_t most, bool fallen = false) {
    ascending(table, table.key);
    each(table, table.key, [&](EntityId id, std::uint32_t row) {
      return (row < most || table.key[row - most] != id) &&
             (units_.find(id) != 0 || (fallen && is_fallen_hero(world_, id)));
    });
  }

  void few_for_each_unit(const UnitTable& table, std::uint32_t most) {
    std::vector<std::uint32_t> counts(table.rows() == 0 ? 0 : units_.rows());
    each(table, table.unit, [&](EntityId id, std::uint32_t) {
      return slot_of(id) < counts.size() && ++counts[slot_of(id)] <= most;
    });
  }

  void from_one_to(const Table& table, const Column<std::uint8_t>& column, std::uint8_t most) {
    each(table, column,
         [&](std::uint8_t value, std::uint32_t) { return value >= 1 && value <= most; });
  }

  const World& world_;
  const Units& units_;
  std::string fault_;
};

}  // namespace phalanx::core
