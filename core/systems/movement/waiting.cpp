// In a jam, a search for a step nearly always fails. Most walkers there nap, and search again when
// the one that they are stuck behind has moved.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/query/beat.hpp"
#include "core/query/unit_orders.hpp"
#include "core/systems/movement/march_naps.hpp"
#include "core/systems/movement/precedence.hpp"
#include "core/systems/movement/walker.hpp"

namespace phalanx::core {

namespace {

/// This near to its quarry, in its own radii, a fighter that is getting on does not nap.
constexpr std::int32_t eager_radii = 4;
/// Any farther from its quarry, a fighter is not the next to get at it.
constexpr std::int32_t front_radii = 6;
/// From here, it cannot get to its quarry before its next look.
constexpr std::int32_t rear_radii = 10;
/// A fighter that has looked for a way round for this long, and has no step, is boxed in.
constexpr std::int32_t boxed_in_frustration = 20;

/// One that has looked for an opening for this long rests between its tries. The one that it stands
/// behind wakes it by moving or falling. Shooters have a longer front to spread along.
constexpr std::uint8_t tiring_effort = 20;
constexpr std::uint8_t tiring_effort_of_shooters = 120;
constexpr Tick longest_rest_ticks = 24;

}  // namespace

void Walker::nap_if_it_can() {
  std::uint8_t& effort = units_.effort[slot_];
  if (!hindered_) {
    effort = static_cast<std::uint8_t>(effort * 7 / 8);
    if (has_stepped()) nap_on_march(world_, units_, slot_, is_in_narrows());
    return;
  }
  const Tick to_check = ticks_to_beat(world_, slot_, headway_check_ticks);
  if (!is_closing_in(world_, slot_)) {
    if (units_.stuck_behind[slot_] != EntityId::none && units_.target[slot_] != EntityId::none) {
      units_.sleep(slot_, Nap::queueing, std::min(to_check, ticks_to_look(world_, slot_)));
    } else if (!is_in_narrows()) {
      nap_in_jam(world_, units_, slot_);
    }
    return;
  }
  if (may_rest_behind_front(to_check)) {
    units_.stuck_behind[slot_] = units_.id[in_way_];
    const bool is_deep_in = !has_stepped() && !is_in_reach_but_for(eager_radii);
    units_.sleep(slot_, Nap::pressing,
                 is_deep_in ? ticks_to_beat(world_, slot_, 2 * headway_check_ticks) : to_check);
  } else if (is_stuck_in_fight()) {
    nap_in_press(to_check);
  } else if (has_stepped() && units_.swerve[slot_] == 0 && !is_in_reach_but_for(rear_radii)) {
    follow_in_nap(ticks_to_look(world_, slot_));
  }
  effort = static_cast<std::uint8_t>(std::min(effort + 1 + units_.nap_ticks[slot_], UINT8_MAX));
}

bool Walker::may_rest_behind_front(Tick ticks) const {
  if (in_way_ == 0 || units_.frustration[slot_] == 0) return false;
  const bool shoots = intent_.reach > longest_melee_range;
  const bool is_tired =
      ticks <= longest_rest_ticks &&
      units_.effort[slot_] >= (shoots ? tiring_effort_of_shooters : tiring_effort);
  // A shooter keeps asking the rank in front of it to step up.
  const bool is_boxed_in = !has_stepped() && stepper_.neighbours().size() > 1 &&
                           (!shoots || is_under_way(world_, in_way_));
  return (is_tired || is_boxed_in) && is_at_front();
}

void Walker::nap_in_press(Tick most_ticks) {
  const Tick to_look = ticks_to_look(world_, slot_);
  if (units_.stuck_behind[slot_] == EntityId::none) {
    units_.sleep(slot_, Nap::pressing, std::min(most_ticks, to_look));
  } else if (is_in_reach_but_for(front_radii)) {
    // The more often it has tried in vain, the longer it waits.
    const Tick looks_missed = units_.frustration[slot_] / boxed_in_frustration / 2U;
    units_.sleep(slot_, Nap::pressing,
                 std::min(most_ticks, to_look + looks_missed * world_.tuning.acquisition_ticks));
  } else if (units_.swerve[slot_] == 0) {
    follow_in_nap(most_ticks);
  } else {
    units_.sleep(slot_, Nap::pressing, most_ticks);
  }
}

void Walker::follow_in_nap(Tick ticks) {
  units_.stride[slot_] = static_cast<std::uint16_t>(stepper_.stride().raw);
  units_.sleep(slot_, Nap::marching, ticks);
}

bool Walker::is_in_line() const {
  if (in_way_ == 0 || stepper_.neighbours().size() < neighbours_in_a_press) {
    return false;
  }
  const bool works_round = units_.swerve[slot_] != 0;
  if (is_closing_in(world_, slot_)) {
    return units_.facing[slot_] == intent_.course &&
           (!works_round || units_.frustration[slot_] >= boxed_in_frustration);
  }
  return !works_round &&
         !within(stepper_.position(), units_.waypoint[slot_],
                 stepper_.radius() * head_of_line_radii) &&
         !is_by_wall(stepper_.ground(), stepper_.position(), stepper_.radius()) &&
         !units_.has_flag(slot_, OrderFlag::falls_short) &&
         rank_toward(world_, in_way_, slot_) == Rank::equal;
}

bool Walker::is_stuck_in_fight() const {
  const std::int32_t swerve = std::abs(units_.swerve[slot_]);
  if (has_stepped() && is_in_reach_but_for(eager_radii)) return false;
  const bool in_a_press = stepper_.neighbours().size() >= neighbours_in_a_press;
  if (swerve == 0) return units_.frustration[slot_] >= (in_a_press ? 1 : patience);
  const bool edges_closer = has_stepped() && swerve <= widest_sidestep;
  return in_a_press && !edges_closer && units_.frustration[slot_] > patience;
}

}  // namespace phalanx::core
