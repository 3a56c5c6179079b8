#include <algorithm>

#include "replay/check/failing_tick.hpp"
#include "replay/check/variant.hpp"

namespace phalanx::replay {
namespace {

std::size_t count_commands(const Script& script) {
  std::size_t count = 0;
  for (const Step& step : script.steps) count += step.commands.size();
  return count;
}

/// Commands are numbered through the whole script.
Script without_commands(Script script, std::size_t first, std::size_t count) {
  std::size_t number = 0;
  for (Step& step : script.steps) {
    std::vector<Command> kept;
    for (Command& command : step.commands) {
      if (number < first || number >= first + count) kept.push_back(std::move(command));
      ++number;
    }
    step.commands = std::move(kept);
  }
  return script;
}

void cut_after(Script& script, Tick tick) {
  const std::size_t steps = std::max(tick, script.first_tick + 1) - script.first_tick;
  script.steps.resize(std::min(script.steps.size(), steps));
}

}  // namespace

Result<Script> shrink(const Game& game, Script script, const Finding& finding,
                      const CheckOptions& options, std::uint32_t most_trials) {
  std::uint32_t trials = 0;
  const auto keep_if_failing = [&](Script candidate) -> Result<bool> {
    ++trials;
    if (auto hashed = rehash(game, candidate); !hashed) return fail(hashed.error());
    const auto tick = failing_tick(game, candidate, finding.run, options);
    if (!tick) return fail(tick.error());
    if (!*tick) return false;
    script = std::move(candidate);
    cut_after(script, **tick);
    return true;
  };

  Script shorter = script;
  cut_after(shorter, finding.desync.tick);
  if (auto kept = keep_if_failing(std::move(shorter)); !kept) return fail(kept.error());

  // Delta debugging: drop all of the commands, then halves, then quarters, down to single ones.
  for (std::size_t size = count_commands(script); size > 0; size = size == 1 ? 0 : (size + 1) / 2) {
    for (std::size_t first = 0; first < count_commands(script) && trials < most_trials;) {
      const Result<bool> kept = keep_if_failing(without_commands(script, first, size));
      if (!kept) return fail(kept.error());
      if (!*kept) first += size;
    }
  }
  return script;
}

}  // namespace phalanx::replay
