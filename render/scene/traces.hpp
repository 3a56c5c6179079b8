#pragma once

#include <deque>

#include "render/scene/frame.hpp"

namespace phalanx::render {

/// What lingers after an event: corpses, the flashes of spells, and the count of a delivered load.
class Traces {
 public:
  /// `before` is the snapshot on show until now, which still has those who died.
  void note(const core::EventView& seen, const Snapshot& before, Tick tick);
  /// Forgets those that are over, and adds up to `most` of the others, the newest first.
  void add_to(Frame& frame, const Stage& stage, std::size_t most, double seconds);

 private:
  struct Trace {
    core::Event event;
    Figure figure;
    Tick since = 0;
  };

  std::deque<Trace> traces_;
  std::optional<double> decided_since_;
};

}  // namespace phalanx::render
