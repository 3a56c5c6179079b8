#pragma once

#include <deque>

#include "render/scene/frame.hpp"

namespace phalanx::render {

/// By what it chiefly does, for its flash, its missile and its button.
Rgb colour_of_ability(const core::AbilityInfo& ability);

/// What lingers after an event: corpses, sparks, the flashes of spells, and the count of a load.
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
    Rgb colour = 0;
    bool burns = false;
  };

  static void add(Frame& frame, const Stage& stage, const Trace& trace, float age);
  /// Marks the ground on which a spell fell, since it may have touched nobody.
  static void add_burst(Frame& frame, const Stage& stage, const Trace& trace, float share);

  std::deque<Trace> traces_;
  /// Apart, since a battle's many blows must not push its corpses out.
  std::deque<Trace> blows_;
  /// The last harmful spell. Its caster's hits in that tick are drawn as flames.
  Trace spell_;
  std::optional<double> decided_since_;
};

}  // namespace phalanx::render
