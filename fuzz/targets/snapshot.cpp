// Snapshots as raw bytes, which tries their form. state.cpp tries their values.

#include "fuzz/rts_match.hpp"

namespace phalanx::fuzz {

std::vector<Bytes> seeds() {
  return {rts_snapshot_at(0), rts_snapshot_at(30), rts_snapshot_at(100), rts_snapshot_at(230)};
}

void try_input(ByteView input) {
  static const Bytes known = rts_snapshot_at(100);
  (void)rts_game().diff(known, input, 8);
  load_and_play(input);
}

}  // namespace phalanx::fuzz
