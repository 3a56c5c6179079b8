#pragma once

#include "phalanx/sim/simulation.hpp"

namespace phalanx::test {

/// The mistakes that make real games desync. Each shows only once a miner has been sent to dig.
enum class Fault : std::uint8_t {
  none,
  unsaved_cache,  ///< "routes": a cached route arrives sooner than one that must be found.
  thread_order,   ///< "loot": the miners' claims are settled in the order that threads list them.
  stray_random,   ///< "damage": cave-ins are drawn from a generator outside the state.
  vector_path,    ///< "damage": the portable code rounds otherwise.
  picky_loader,   ///< load() refuses states that the game itself reaches.
};

/// A small game of miners with one planted fault. It takes any setup, and has two seats. A command
/// is one byte, and only `dig` does anything.
class FaultyGame : public Game {
 public:
  static constexpr std::uint8_t dig = 7;

  explicit FaultyGame(Fault fault) : fault_(fault) {}

  [[nodiscard]] std::string_view name() const override { return "miners"; }
  [[nodiscard]] std::uint32_t revision() const override { return 1; }
  [[nodiscard]] Result<MatchInfo> inspect(ByteView setup) const override;
  [[nodiscard]] Result<std::unique_ptr<Simulation>> create(ByteView setup,
                                                           RunOptions options) const override;

 private:
  Fault fault_;
};

}  // namespace phalanx::test
