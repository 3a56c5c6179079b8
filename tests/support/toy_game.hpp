#pragma once

#include "phalanx/sim/simulation.hpp"

namespace phalanx::test {

/// A tiny game behind the simulation interface. Its state depends on every command's sender,
/// bytes, tick and order, so a lost, repeated or reordered command changes the hash.
class ToyGame : public Game {
 public:
  explicit ToyGame(std::uint32_t revision = 1) : revision_(revision) {}

  /// `pieces` sets the size of a snapshot: 16 bytes each.
  static Bytes setup(PlayerId players, std::uint32_t pieces = 16, std::uint64_t seed = 1);

  [[nodiscard]] std::string_view name() const override { return "toy"; }
  [[nodiscard]] std::uint32_t revision() const override { return revision_; }
  [[nodiscard]] Result<MatchInfo> inspect(ByteView setup) const override;
  [[nodiscard]] Result<std::unique_ptr<Simulation>> create(ByteView setup,
                                                           RunOptions options) const override;

 private:
  std::uint32_t revision_;
};

}  // namespace phalanx::test
