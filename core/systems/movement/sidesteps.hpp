#pragma once

#include <array>
#include <cstdint>

#include "core/systems/movement/notches.hpp"

namespace phalanx::core {

inline constexpr std::uint32_t sidestep_count = 16;
/// All but the last few count as progress.
inline constexpr std::uint32_t gainful_sidesteps = 14;
/// In notches off the course: the widest step that still gains ground.
inline constexpr std::int32_t widest_sidestep = 7;

/// The ways in which one in a stream may vary its step, the best first.
struct Sidesteps {
  std::array<std::int8_t, sidestep_count> notches;
  /// What each makes of one unit across, and of one down.
  std::array<Bearing, sidestep_count> of_across;
  std::array<Bearing, sidestep_count> of_down;
  /// By a number of notches, a bit for each that is farther off the course.
  std::array<std::uint16_t, widest_sidestep + 1> wider_than;
};
extern const Sidesteps sidesteps;

/// It is never longer than `step`.
inline Vec2 sidestep(Vec2 step, std::uint32_t index) {
  const Bearing across = sidesteps.of_across[index];
  const Bearing down = sidesteps.of_down[index];
  return {{scaled(across.across, step.x.raw) + scaled(down.across, step.y.raw)},
          {scaled(across.down, step.x.raw) + scaled(down.down, step.y.raw)}};
}

}  // namespace phalanx::core
