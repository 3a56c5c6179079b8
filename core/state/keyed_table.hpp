#pragma once

#include <algorithm>
#include <optional>

#include "core/state/tables.hpp"

namespace phalanx::core {

/// A side table in ascending order of its key. Rows with one key keep the order of their adding.
template <class Key>
struct KeyedTable : Table {
  struct Rows {
    std::uint32_t first;
    std::uint32_t end;

    [[nodiscard]] std::uint32_t size() const { return end - first; }
  };

  KeyedTable(State& state, std::string table_name, std::string key_name = "id")
      : Table(state, std::move(table_name), max_side_rows), key(*this, std::move(key_name)) {}

  Column<Key> key;

  [[nodiscard]] Rows rows_of(Key wanted) const {
    const std::span<const Key> keys = key.values();
    const auto [first, end] = std::equal_range(keys.begin(), keys.end(), wanted);
    return {static_cast<std::uint32_t>(first - keys.begin()),
            static_cast<std::uint32_t>(end - keys.begin())};
  }
  /// The key's first row.
  [[nodiscard]] std::optional<std::uint32_t> find(Key wanted) const {
    const Rows found = rows_of(wanted);
    return found.size() > 0 ? std::optional(found.first) : std::nullopt;
  }
  /// Adds a row after the key's others.
  std::uint32_t append(Key wanted) {
    const std::uint32_t row = rows_of(wanted).end;
    insert_rows(row);
    key[row] = wanted;
    return row;
  }
  std::uint32_t find_or_append(Key wanted) {
    const std::optional<std::uint32_t> row = find(wanted);
    return row ? *row : append(wanted);
  }
  void erase(Key wanted) {
    if (const Rows found = rows_of(wanted); found.size() > 0) erase_rows(found.first, found.size());
  }
};

using EntityTable = KeyedTable<EntityId>;

}  // namespace phalanx::core
