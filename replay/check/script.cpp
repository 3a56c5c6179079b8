#include "phalanx/replay/script.hpp"

namespace phalanx::replay {

Result<std::unique_ptr<Simulation>> begin_script(const Game& game, const Script& script,
                                                 RunOptions options) {
  auto simulation = create_match(game, script.header, options);
  if (!simulation || script.first_snapshot.empty()) return simulation;
  if (auto loaded = (*simulation)->load(script.first_snapshot); !loaded)
    return fail(loaded.error());
  return simulation;
}

}  // namespace phalanx::replay
