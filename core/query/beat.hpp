#pragma once

// Spreads what units do now and then over the ticks.

#include <algorithm>
#include "core/world/world.hpp"

namespace phalanx::core {

/// How often a walker checks that it is getting anywhere.
inline constexpr Tick headway_check_ticks = 30;
/// How often one that marches in a nap checks its course. All else that it does now and then has a
/// multiple of this for its period.
inline constexpr Tick course_check_ticks = 6;
/// Nothing wakes a fighter when fog hides its target, so it does not sleep through a long cooldown.
inline constexpr Tick longest_fighting_nap_ticks = 24;

/// Runs of slots act together, so that a search finds its data still in the cache.
inline constexpr Slot slots_in_step = 16;

inline Tick beat_of(const World& world, Slot slot) { return world.now() + slot / slots_in_step; }

/// Calls `visit(slot)` for each slot of a chunk whose beat is a multiple of `period`.
template <class Visit>
void for_each_on_beat(const World& world, std::uint32_t chunk, Tick period, const Visit& visit) {
  const Slot first = chunk * slots_per_chunk;
  const Slot end = std::min(first + slots_per_chunk, static_cast<Slot>(world.intents.size()));
  for (Slot run = first + (period - beat_of(world, first) % period) % period * slots_in_step;
       run < end; run += period * slots_in_step) {
    for (Slot slot = run; slot < std::min(run + slots_in_step, end); ++slot) visit(slot);
  }
}

/// From one to `period`: how long until the unit's beat is next a multiple of that.
inline Tick ticks_to_beat(const World& world, Slot slot, Tick period) {
  return period - beat_of(world, slot) % period;
}

inline Tick ticks_to_look(const World& world, Slot slot) {
  return ticks_to_beat(world, slot, world.tuning.acquisition_ticks);
}

inline void nap_through_cooldown(const World& world, Units& units, Slot slot) {
  const Tick left = std::max(units.cooldown_until[slot], world.now()) - world.now();
  units.sleep(slot, Nap::fighting, std::min(left, longest_fighting_nap_ticks));
}

}  // namespace phalanx::core
