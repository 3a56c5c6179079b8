#include "fuzz/target.hpp"
#include "phalanx/sim/random.hpp"

using namespace phalanx;

/// Tries each seed, and some copies of it with a byte changed or the end cut off.
int main() {
  constexpr int mutations_per_seed = 40;
  Random random(1);
  const std::vector<Bytes> seeds = fuzz::seeds();
  fuzz::require(!seeds.empty(), "a target has seeds");
  for (const Bytes& seed : seeds) {
    fuzz::try_input(seed);
    for (int i = 0; i < mutations_per_seed && !seed.empty(); ++i) {
      Bytes input = seed;
      const std::uint32_t at = random.below(static_cast<std::uint32_t>(input.size()));
      input[at] = static_cast<std::uint8_t>(random.next());
      if (random.percent(10)) input.resize(at);
      fuzz::try_input(input);
    }
  }
}
