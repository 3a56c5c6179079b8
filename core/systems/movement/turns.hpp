#pragma once

#include <cstdint>
#include <vector>

#include "core/space/spatial_grid.hpp"
#include "core/state/prefetch.hpp"
#include "core/systems/movement/sidesteps.hpp"

namespace phalanx::core {

/// Notes on a body's turn in this tick's sweep.
struct Turn {
  enum Bit : std::uint16_t {
    /// It has yet to look round and think.
    careful = 1,
    /// It has yet to take its planned step, or a sidestep.
    plain = 2,
    due = careful | plain,
    /// It is trying to get somewhere. One that waits in a nap does not have this bit.
    under_way = 4,
    /// It has had its turn, or has used it to make way.
    taken = 8,
    stepped = 16,
    nudged = 32,
    /// Its step is being worked out right now.
    in_hand = 64,
    /// It is awake, and so deals with whoever is in its way.
    alert = 128,
    /// It vies with others for room, so that it matters who goes first.
    jostles = 256,
    by_wall = 512,
    /// By a wall, and not bound for a wide gate. Arches form there, and only those who think in
    /// each tick undo them.
    in_narrows = 1024,
    /// It faces so far from its course that it has only to turn.
    turning = 2048,
  };
};

/// The step that a walker would take with no other body about.
struct Stride {
  static constexpr std::uint8_t untried = UINT8_MAX;
  static constexpr std::uint8_t blocked = sidestep_count;

  std::int16_t across = 0;
  std::int16_t down = 0;
  /// A bit for each sidestep that it cannot turn to in time.
  std::uint16_t too_sharp = 0;
  MovementClass movement = MovementClass::ground;
  /// The sidestep that it took, or one of the two above.
  std::uint8_t outcome = untried;

  [[nodiscard]] Vec2 offset() const { return {{across}, {down}}; }
};

/// By body, so that a plain step touches nothing that is kept by slot.
class Turns {
 public:
  void reset(const SpatialGrid& grid) {
    // The spare place is for prefetching on behalf of a unit that has no body.
    notes_.assign(grid.size() + 1, {});
    strides_.resize(grid.size() + 1);
  }

  [[nodiscard]] bool has(Body body, unsigned bits) const { return (notes_[body] & bits) != 0; }
  void set(Body body, unsigned bits) { notes_[body] = static_cast<Notes>(notes_[body] | bits); }
  void clear(Body body, unsigned bits) { notes_[body] = static_cast<Notes>(notes_[body] & ~bits); }
  /// For one whose plan no longer holds.
  void make_careful(Body body) {
    if (has(body, Turn::plain)) set(body, Turn::careful);
    clear(body, Turn::plain);
  }

  void foresee(Body body) const { prefetch(notes_[body], strides_[body]); }

  /// Only for one that is under way.
  Stride& stride(Body body) { return strides_[body]; }
  [[nodiscard]] const Stride& stride(Body body) const { return strides_[body]; }

 private:
  using Notes = std::uint16_t;

  std::vector<Notes> notes_;
  std::vector<Stride> strides_;
};

}  // namespace phalanx::core
