// How a walker works its way round bodies that will not move.

#include <algorithm>
#include <cstdlib>

#include "core/query/reach.hpp"
#include "core/systems/movement/precedence.hpp"
#include "core/systems/movement/pusher.hpp"
#include "core/systems/movement/walker.hpp"

namespace phalanx::core {
namespace {

constexpr Tick wedged_ticks = 12;
/// One that shuffles on the spot is as wedged as one that stands.
constexpr std::uint8_t knotted_frustration = 6;
constexpr std::uint32_t most_neighbours_outside = 5;
constexpr std::uint32_t most_neighbours_behind_front = 2;
constexpr std::int32_t deepest_knot_radii = 10;

}  // namespace

Step Walker::work_round() {
  // Turning back toward the course only a little each tick keeps it hugging whatever it is going
  // round, and out of the pockets between bodies.
  std::int8_t& swerve = units_.swerve[slot_];
  const std::int32_t side = swerve > 0 ? 1 : -1;
  const std::int32_t first = std::max(std::abs(swerve) - hug, 1);
  const auto try_notches = [&](std::int32_t last) -> Step {
    for (std::int32_t notch = first; notch <= last; ++notch) {
      if (const Step step = stepper_.try_notch(side * notch)) {
        swerve = static_cast<std::int8_t>(side * notch);
        return step;
      }
    }
    return Step();
  };
  if (std::abs(swerve) <= widest_sidestep && is_in_reach_but_for(2)) {
    // An opening in a ring may be only just wide enough, so it feels its way in before it turns
    // back.
    const bool in_opening = is_in_reach_but_for(1);
    for (std::int32_t part = 1; in_opening && part <= 9; part *= 3) {
      stepper_.survey(intent_.course, stepper_.stride() / part);
      if (const Step step = try_notches(widest_sidestep)) return step;
    }
    // Two that wait beside an opening can hold each other out of it, like an arch.
    if (in_opening || units_.frustration[slot_] > 0) {
      if (const Step step = shoulder_in(side)) return step;
    }
  }
  stepper_.survey(intent_.course, stepper_.stride());
  const Step step = try_notches(widest_detour);
  if (!step) swerve = static_cast<std::int8_t>(-side);
  return step;
}

Step Walker::shoulder_in(std::int32_t side) {
  // Others that wait must not wedge the one that is nearest to an opening.
  const std::int64_t way_left = length_squared(intent_.goal - stepper_.position());
  const auto stays = [&](const Neighbour& other) {
    return !is_under_way(world_, other.slot) ||
           length_squared(intent_.goal - stepper_.position() - other.offset) < way_left;
  };
  for (std::int32_t notch = 0; notch < widest_sidestep; ++notch) {
    const Angle direction = intent_.course + side * notch * notch_steps;
    const Vec2 step = rough_step(direction, stepper_.stride() / 2);
    const auto bars = [&](const Neighbour& other) { return other.blocks(step) && stays(other); };
    if (stepper_.neighbours().any_near(step, 0_fx, bars)) continue;
    Pusher(tile_, slot_, direction).squeeze(stepper_, step);
    stepper_.look_again();
    return stepper_.try_step(direction, step);
  }
  return Step();
}

bool Walker::is_in_reach_but_for(std::int32_t radii) const {
  if (intent_.quarry == 0) return false;
  // The quarry may be in another thread's tile, so its position comes from the intent.
  const UnitType& quarry = world_.type_of(intent_.quarry);
  return gap_between(intent_.goal - stepper_.position(), quarry.half_footprint,
                     round_radius(quarry) + stepper_.radius())
      .at_most(intent_.reach + stepper_.radius() * radii);
}

bool Walker::is_wedged_before_quarry(Slot other) const {
  // Those who wait their turn pin the ones in front into the pockets of the ring. So a knot of them
  // must come undone from outside: whoever has room gives up waiting, and goes round.
  // Shooters have a long front to spread along, and do not wait at all.
  const Tick patience_ticks = intent_.reach > longest_melee_range ? 0 : wedged_ticks;
  const std::uint32_t neighbours = stepper_.neighbours().size();
  return is_closing_in(world_, slot_) &&
         ((units_.pose[other] == Pose::stand &&
           world_.now() - units_.pose_since[other] >= patience_ticks) ||
          units_.frustration[other] >= knotted_frustration) &&
         (neighbours <= most_neighbours_behind_front ||
          (neighbours <= most_neighbours_outside && !is_at_front())) &&
         is_in_reach_but_for(deepest_knot_radii);
}

bool Walker::is_at_front() const {
  return stepper_.neighbours().any(
      [&](const Neighbour& other) { return units_.target[other.slot] != units_.target[slot_]; });
}

}  // namespace phalanx::core
