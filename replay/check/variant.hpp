#pragma once

#include "phalanx/replay/check.hpp"

namespace phalanx::replay {

/// A way of running a match that must not change it.
struct Variant {
  std::string name;
  std::string suspect;
  RunOptions options;
  /// Zero never restores.
  Tick restore_interval_ticks = 0;
};

/// Each differs from a plain run, which comes first, in one thing, so a failure points at that.
std::vector<Variant> variants_for(const CheckOptions& options);

/// A script being played in one variant. The game and the script must outlive it.
class VariantRun {
 public:
  static Result<VariantRun> begin(const Game& game, const Script& script, Variant variant = {});

  [[nodiscard]] Simulation& simulation() { return *simulation_; }
  [[nodiscard]] Bytes snapshot() const;
  [[nodiscard]] std::size_t steps_taken() const { return steps_taken_; }
  [[nodiscard]] bool done() const { return steps_taken_ == script_->steps.size(); }

  /// Both fail if the game refuses a snapshot that it has just made.
  Result<void> step();
  Result<std::vector<PhaseHash>> step_by_phase();

 private:
  VariantRun(const Game& game, const Script& script, Variant variant,
             std::unique_ptr<Simulation> simulation);
  Result<void> restore_if_due();

  const Game* game_;
  const Script* script_;
  Variant variant_;
  std::unique_ptr<Simulation> simulation_;
  std::size_t steps_taken_ = 0;
};

/// Replaces the script's hashes with those of a plain run.
Result<void> rehash(const Game& game, Script& script);

}  // namespace phalanx::replay
