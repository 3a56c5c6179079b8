// A snapshot must be refused, or else be safe to play on from.

#include "fuzz/rts_match.hpp"

namespace phalanx::fuzz {

std::vector<Bytes> seeds() {
  return {rts_snapshot_at(0), rts_snapshot_at(30), rts_snapshot_at(100), rts_snapshot_at(230)};
}

void try_input(ByteView input) {
  static const Bytes known = rts_snapshot_at(100);
  (void)rts_game().diff(known, input, 8);

  Simulation& simulation = rts_match();
  const std::uint64_t hash_before = simulation.hash();
  if (!simulation.load(input)) {
    require(simulation.hash() == hash_before, "a refused snapshot changes nothing");
    return;
  }
  simulation.step({});
  look_at(simulation);
  static const std::vector<Bytes> payloads = sample_payloads();
  for (std::size_t i = 0; i < 8; ++i) {
    const Command command{.payload = payloads[(checksum(input) + i) % payloads.size()]};
    simulation.step({&command, 1});
  }
  look_at(simulation);
}

}  // namespace phalanx::fuzz
