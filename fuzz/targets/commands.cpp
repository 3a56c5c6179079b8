// Commands from any sender, through the game's decoder and into a running match.
// An input is a series of: the sender, a byte for the kind and the end of a tick, and the payload
// as a blob.

#include "fuzz/rts_match.hpp"

namespace phalanx::fuzz {
namespace {

constexpr Tick first_tick = 60;
constexpr Tick most_ticks = 16;
constexpr std::uint8_t ends_tick = 0x80;

}  // namespace

std::vector<Bytes> seeds() {
  std::vector<Bytes> all;
  for (const Bytes& payload : sample_payloads()) {
    ByteWriter out(all.emplace_back());
    for (const PlayerId player : {PlayerId{0}, PlayerId{1}}) {
      out.fixed(player);
      out.fixed(ends_tick);
      out.blob(payload);
    }
  }
  return all;
}

void try_input(ByteView input) {
  static const Bytes start = rts_snapshot_at(first_tick);
  Simulation& simulation = rts_match();
  require(simulation.load(start).has_value(), "the game takes its own snapshot");

  std::vector<Command> commands;
  for (ByteReader in(input); in.remaining() > 0 && simulation.tick() < first_tick + most_ticks;) {
    const auto player = in.fixed<PlayerId>();
    const auto marks = in.fixed<std::uint8_t>();
    const ByteView payload = in.blob();
    commands.push_back(
        {player, CommandKind(marks % ends_tick % 3), {payload.begin(), payload.end()}});
    (void)simulation.describe(commands.back());
    if (marks >= ends_tick) simulation.step(std::exchange(commands, {}));
  }
  simulation.step(commands);
  simulation.step({});
  look_at(simulation);

  Bytes snapshot;
  simulation.save(snapshot);
  require(simulation.load(snapshot).has_value(), "no command leads to a state that is refused");
}

}  // namespace phalanx::fuzz
