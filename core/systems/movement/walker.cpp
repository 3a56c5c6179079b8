#include "core/systems/movement/walker.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/systems/movement/precedence.hpp"
#include "core/systems/movement/pusher.hpp"
#include "core/systems/movement/striding.hpp"

namespace phalanx::core {
namespace {

// In notches off the course.
constexpr std::int32_t widest_drift = 5;
constexpr std::int32_t widest_half_step = 4;
constexpr std::int32_t widest_good_step = 4;
constexpr std::int32_t widest_jostle = 12;

/// From here on, slipping sideways has evidently not helped.
constexpr std::int32_t eager_to_squeeze = 6;

constexpr std::int32_t heedless_frustration = 40;
constexpr std::uint32_t jostle_percent = 10;
/// A leader more frustrated than this is wedged, and needs its followers free to be nudged.
constexpr std::int32_t most_leader_frustration = 20;

}  // namespace

Walker::Walker(Tile& tile, Body body)
    : tile_(tile),
      world_(tile.world()),
      units_(tile.units()),
      stepper_(tile, body),
      slot_(stepper_.slot()),
      intent_(tile.intents()[slot_]) {}

void Walker::walk() {
  units_.stuck_behind[slot_] = EntityId::none;
  if (is_standing_aside()) return;
  const Vec2 to_waypoint = units_.waypoint[slot_] - stepper_.position();
  if (to_waypoint != Vec2{}) {
    tile_.turns().set(stepper_.body(), Turn::taken);
    tile_.turns().clear(stepper_.body(), Turn::due);
    const bool arrives = length_squared(to_waypoint) <= squared(stepper_.stride());
    pace_ = arrives ? length(to_waypoint) : stepper_.stride();
    straight_ = arrives ? to_waypoint : polar(intent_.course, stepper_.stride());
    if (const Step step = steer()) {
      stepper_.take(step);
    } else {
      stepper_.turn_toward(intent_.course);
      if (is_in_line()) units_.stuck_behind[slot_] = units_.id[in_way_];
    }
    note_progress();
    if (tile_.turns().has(stepper_.body(), Turn::alert)) nap_if_it_can();
  }
  if (intent_.aim == Aim::travel && units_.leg[slot_] == Leg::direct &&
      units_.position[slot_] == units_.waypoint[slot_]) {
    units_.leg[slot_] = Leg::ended;
  }
}

bool Walker::is_standing_aside() {
  std::uint8_t& ticks = units_.yield_ticks[slot_];
  if (ticks == 0) return false;
  --ticks;
  const auto is_passing = [&](const Neighbour& other) {
    return units_.yield_ticks[other.slot] == 0 && units_.pose[other.slot] == Pose::walk &&
           rank_toward(world_, slot_, other.slot) == Rank::lower;
  };
  if (stepper_.neighbours().any(is_passing)) ticks = yield_wait_ticks - 1;
  return true;
}

Step Walker::steer() {
  const std::uint32_t in_way = let_leaders_go() ? keep_headway() : Neighbours::none;
  const bool is_clear = in_way == Neighbours::none;
  std::int8_t& swerve = units_.swerve[slot_];
  const auto stays = [&](const Neighbour& beside) { return is_obstacle(beside.slot); };
  if (swerve != 0 && !stepper_.neighbours().any(stays)) swerve = 0;
  if (is_clear && std::abs(swerve) <= hug) {
    if (const Step step = stepper_.try_ground(intent_.course, straight_)) {
      // A fighter keeps to its side in a pocket of the ring, or it could go to and fro for ever.
      swerve =
          is_closing_in(world_, slot_) ? std::clamp<std::int8_t>(swerve, -1, 1) : std::int8_t{0};
      return step;
    }
  }

  hindered_ = true;
  std::int32_t side = 1;
  if (!is_clear) {
    const Neighbour other = stepper_.neighbours()[in_way];
    in_way_ = other.slot;
    side = cross(straight_, other.offset) > 0 ? -1 : 1;
    if (!deal_with(other, side)) return {};
  }
  if (swerve != 0) return work_round();
  if (units_.frustration[slot_] >= eager_to_squeeze) {
    const Step squeezed = squeeze_through();
    return squeezed ? squeezed : slip_past(side);
  }
  const Step step = slip_past(side);
  if (step && separation(step.direction(), intent_.course) <= widest_good_step * notch_steps) {
    return step;
  }
  const Step squeezed = squeeze_through();
  if (squeezed || !step) return squeezed;
  return stepper_.try_step(step.direction(), step.offset());
}

bool Walker::let_leaders_go() {
  // A column then moves as one, in whatever order the sweep comes to it.
  bool close = false;
  stepper_.neighbours().for_each_near(straight_, max_headway, [&](const Neighbour& other) {
    close = true;
    if (tile_.turns().has(other.body, Turn::due) && other.blocks(straight_) &&
        is_under_way(world_, other.slot) && units_.yield_ticks[other.slot] == 0 &&
        units_.frustration[other.slot] <= most_leader_frustration &&
        separation(world_.intents[other.slot].course, intent_.course) < Angle::quarter_turn &&
        tile_.can_reach(other.body)) {
      take_turn(tile_, other.body);
    }
  });
  stepper_.look_again();
  return close;
}

std::uint32_t Walker::keep_headway() {
  Neighbours& neighbours = stepper_.neighbours();
  std::uint32_t first = Neighbours::none;
  std::int64_t deepest = 0;
  neighbours.for_each_near(straight_, max_headway, [&](Neighbour other) {
    const Neighbour wider = other.with_headway();
    if (!wider.blocks(straight_)) return;
    // Whoever is in front needs a little room to wriggle.
    if (is_under_way(world_, other.slot) && goes_before(world_, other, slot_) &&
        rank_toward(world_, other.slot, slot_) != Rank::lower) {
      neighbours.widen(other = wider);
    }
    const std::int64_t depth = squared(other.contact) - length_squared(other.offset - straight_);
    if (depth > deepest) first = other.index;
    deepest = std::max(deepest, depth);
  });
  return first;
}

bool Walker::is_obstacle(Slot other) const {
  if (is_under_way(world_, other)) return is_wedged_before_quarry(other);
  // There is no point in pushing past those who got as near as anyone can.
  return rank_toward(world_, other, slot_) != Rank::lower ||
         (units_.has_flag(slot_, OrderFlag::falls_short) &&
          units_.has_flag(other, OrderFlag::falls_short));
}

bool Walker::deal_with(const Neighbour& other, std::int32_t side) {
  if (is_content_beside(other)) {
    units_.leg[slot_] = Leg::ended;
    return false;
  }
  if (trade_places(other)) return false;
  const std::uint8_t their_wait = units_.yield_ticks[other.slot];
  if (is_obstacle(other.slot)) {
    if (units_.swerve[slot_] == 0) units_.swerve[slot_] = static_cast<std::int8_t>(side);
  } else if (rank_toward(world_, other.slot, slot_) == Rank::lower) {
    // Another walker is troubled only after one try at getting past it.
    if (is_under_way(world_, other.slot) && their_wait == 0 && units_.frustration[slot_] == 0) {
      return true;
    }
    Pusher(tile_, slot_, intent_.course).clear_way(stepper_);
    stepper_.look_again();
  } else if (their_wait > 1) {
    units_.yield_ticks[slot_] = their_wait - 1;
    return false;
  }
  return true;
}

Step Walker::slip_past(std::int32_t side) {
  const Fixed stride = pace_;
  if (units_.frustration[slot_] > patience) {
    Random random = world_.random(slot_, Chance::jostle);
    if (random.percent(jostle_percent)) {
      stepper_.survey(intent_.course, stepper_.stride() / 2);
      if (auto step = stepper_.try_notch(random.between(-widest_jostle, widest_jostle)))
        return step;
    }
  }
  stepper_.survey(intent_.course, stride);
  const Step wide = stepper_.try_fan(side, widest_sidestep);
  if (wide && separation(wide.direction(), intent_.course) <= widest_drift * notch_steps)
    return wide;
  stepper_.survey(intent_.course, stride / 2);
  const Step half = stepper_.try_fan(side, widest_half_step);
  if (half || wide) return half ? half : wide;
  // The survey rounds, and so can miss the one step that only just fits.
  return stepper_.try_step(intent_.course, straight_ / 2);
}

Step Walker::squeeze_through() {
  if (is_closing_in(world_, slot_)) return Step();
  // Deep in a jam, a shove would only set the whole crowd shuffling.
  if (in_way_ != 0 && is_jammed_with(world_, slot_, in_way_) &&
      units_.stuck_behind[in_way_] != EntityId::none &&
      !is_by_wall(stepper_.ground(), stepper_.position(), stepper_.radius()))
    return Step();
  const Vec2 half = stepper_.ground().slide(
      stepper_.position(), pace_ * 2 > stepper_.stride() ? straight_ / 2 : straight_,
      stepper_.radius());
  // Precedence can run in a circle, so in the end it is not heeded.
  const bool heedless = units_.frustration[slot_] > heedless_frustration &&
                        world_.random(slot_, Chance::shove).percent(jostle_percent);
  const auto bars = [&](const Neighbour& other) {
    return other.blocks(half) &&
           (!is_under_way(world_, other.slot) || (!heedless && goes_before(world_, other, slot_)));
  };
  if (stepper_.neighbours().any_near(half, 0_fx, bars)) return Step();
  Pusher pusher(tile_, slot_, intent_.course);
  if (heedless && is_in_narrows()) {
    pusher.shove(stepper_, half);
  } else {
    pusher.squeeze(stepper_, half);
  }
  return stepper_.look_again() ? stepper_.try_step(intent_.course, half) : Step();
}

void Walker::note_progress() {
  std::uint8_t& frustration = units_.frustration[slot_];
  const Vec2 moved = units_.position[slot_] - stepper_.position();
  // Steps to and fro about a waypoint that it cannot stand on are no progress.
  const bool in_vain =
      pace_ < stepper_.stride() || dot(moved, straight_) * 4 < length_squared(straight_);
  if (hindered_ && in_vain) {
    frustration = frustration_after(frustration, false);
  } else if (units_.leg[slot_] != Leg::last || !units_.has_flag(slot_, OrderFlag::falls_short)) {
    // At a dead end nothing is forgiven, or going to and fro could keep it trying for ever.
    frustration = frustration_after(frustration, true);
  }
}

}  // namespace phalanx::core
