// Well-formed snapshots with impossible values, in every field that the game declares.
// An input picks a good state, and then lists edits: the table, the column, the place, the value.

#include <array>

#include "core/match/match.hpp"
#include "fuzz/rts_match.hpp"

namespace phalanx::fuzz {
namespace {

/// Values at the edge of a range find far more than random ones.
std::uint64_t read_value(ByteReader& in, std::size_t width) {
  const std::uint64_t sign_bit = std::uint64_t{1} << (8 * width - 1);
  const auto form = in.fixed<std::uint8_t>();
  const std::uint64_t small = in.fixed<std::uint8_t>();
  switch (form % 6) {
    case 0: return small;
    case 1: return ~small;
    case 2: return sign_bit + small;
    case 3: return sign_bit - 1 - small;
    case 4: return small << (form / 6 % (8 * width));
    default: return small << 32 | in.fixed<std::uint32_t>();
  }
}

void edit(State& state, ByteReader& in) {
  Table& table = *state.tables()[in.fixed<std::uint8_t>() % state.tables().size()];
  const std::size_t column = in.fixed<std::uint8_t>() % (table.fields().size() + 1);
  const std::uint32_t place = in.fixed<std::uint8_t>();
  if (column == table.fields().size()) {
    table.resize(std::clamp(place, table.least_rows(), table.most_rows()));
    return;
  }
  Field& field = *table.fields()[column];
  const std::size_t width = field.type().width;
  const std::uint64_t value = read_value(in, width);
  const std::span<std::uint8_t> bytes = field.bytes();
  for (std::size_t i = 0; i < width && !bytes.empty(); ++i) {
    bytes[(place * width + i) % bytes.size()] = static_cast<std::uint8_t>(value >> (8 * i));
  }
}

State& scratch_state() {
  static const std::unique_ptr<Simulation> scratch = new_rts_match();
  return static_cast<core::Match&>(*scratch).world().state;
}

}  // namespace

std::vector<Bytes> seeds() {
  std::vector<Bytes> all;
  const std::span<Table* const> tables = scratch_state().tables();
  for (std::size_t table = 0; table < tables.size(); ++table) {
    Bytes& seed = all.emplace_back(Bytes{1});
    for (std::uint8_t column = 1; column <= 4; ++column) {
      seed.insert(seed.end(), {static_cast<std::uint8_t>(table), column, 3, 0, 0});
    }
  }
  return all;
}

void try_input(ByteView input) {
  static const std::array starts{rts_snapshot_at(7), rts_snapshot_at(45), rts_snapshot_at(110)};
  ByteReader in(input);
  State& state = scratch_state();
  require(state.load(starts[in.fixed<std::uint8_t>() % starts.size()]).has_value(), "it loads");
  while (in.remaining() > 0) edit(state, in);
  Bytes snapshot;
  state.save(snapshot);
  load_and_play(snapshot);
}

}  // namespace phalanx::fuzz
