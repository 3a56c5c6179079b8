#include "sim/state/snapshot.hpp"

namespace phalanx {
namespace {

/// One integer of a column. A column that was left out holds zeros.
std::uint64_t stored_bits(const StoredColumn* column, std::size_t index) {
  if (!column || (index + 1) * column->type.width > column->values.size()) return 0;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < column->type.width; ++i) {
    bits |= std::uint64_t{column->values[index * column->type.width + i]} << (8 * i);
  }
  return bits;
}

std::string show_bits(std::uint64_t bits, FieldType type) {
  if (!type.is_signed) return std::to_string(bits);
  const int unused = 64 - 8 * type.width;
  return format_decimal(static_cast<std::int64_t>(bits << unused) >> unused, type.fraction_bits);
}

/// Visits each name on either side once, with null for a side that lacks it.
template <class Stored, class Visit>
void pair_by_name(const std::vector<Stored>& left, const std::vector<Stored>& right,
                  const Visit& visit) {
  for (const Stored& item : left) visit(item, &item, find_stored(right, item.name));
  for (const Stored& item : right) {
    if (!find_stored(left, item.name)) visit(item, nullptr, &item);
  }
}

void diff_tables(std::string_view name, const StoredTable& left, const StoredTable& right,
                 std::size_t most, std::vector<Difference>& found) {
  if (left.rows != right.rows && found.size() < most) {
    found.push_back({std::string(name), "rows", std::min(left.rows, right.rows), std::nullopt,
                     std::to_string(left.rows), std::to_string(right.rows)});
  }
  const StoredColumn* ids = find_stored(left.columns, "id");
  const auto diff_columns = [&](const StoredColumn& column, const StoredColumn* ours,
                                const StoredColumn* theirs) {
    const std::size_t lanes = column.type.lanes;
    const std::size_t values = std::min(left.rows, right.rows) * lanes;
    for (std::size_t index = 0; index < values && found.size() < most; ++index) {
      const std::uint64_t a = stored_bits(ours, index);
      const std::uint64_t b = stored_bits(theirs, index);
      if (a == b) continue;
      const auto row = static_cast<std::uint32_t>(index / lanes);
      std::string field(column.name);
      if (lanes == 2) field += index % 2 == 0 ? ".x" : ".y";
      found.push_back({std::string(name), field, row,
                       ids ? std::optional(stored_bits(ids, row)) : std::nullopt,
                       show_bits(a, column.type), show_bits(b, column.type)});
    }
  };
  pair_by_name(left.columns, right.columns, diff_columns);
}

}  // namespace

Result<std::vector<Difference>> diff_snapshots(ByteView left, ByteView right, std::size_t most) {
  const auto left_tables = parse_snapshot(left);
  if (!left_tables) return fail(left_tables.error());
  const auto right_tables = parse_snapshot(right);
  if (!right_tables) return fail(right_tables.error());

  std::vector<Difference> found;
  const StoredTable empty;
  pair_by_name(*left_tables, *right_tables,
               [&](const StoredTable& table, const StoredTable* ours, const StoredTable* theirs) {
                 diff_tables(table.name, ours ? *ours : empty, theirs ? *theirs : empty, most,
                             found);
               });
  return found;
}

}  // namespace phalanx
