#pragma once

// What each file in targets/ defines.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "phalanx/sim/bytes.hpp"

namespace phalanx::fuzz {

/// Good inputs to start from. They are made afresh, so they never fall behind the formats.
std::vector<Bytes> seeds();

/// Gives the input to the code under test, which may refuse it but must come to no harm.
void try_input(ByteView input);

/// For what must hold of any input, beyond what the sanitizers see.
inline void require(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", rule);
  std::abort();
}

}  // namespace phalanx::fuzz
