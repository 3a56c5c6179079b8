#include "core/movement/walker.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/movement/tune.hpp"

namespace phalanx::core {
namespace {

// In notches: the widest detour, how fast a detour turns back, and the widest sidesteps in a queue.
const std::int32_t widest_detour = tune("DETOUR", 14);
const std::int32_t hug = tune("HUG", 3);
const std::int32_t widest_drift = tune("P1", 3);
const std::int32_t widest_half_step = tune("P2", 4);
const std::int32_t widest_sidestep = tune("P3", 7);
const std::int32_t widest_jostle = tune("JW", 12);
/// A walker this frustrated now and then steps any way at all, which breaks arches at a choke.
const std::int32_t patience = tune("PATIENCE", 12);
const std::uint32_t jostle_percent = std::uint32_t(tune("JOS", 30));
/// Until it is this frustrated, it tries to get past others on a journey without troubling them.
const std::int32_t courtesy = tune("COURTESY", 1);
const auto wait_refresh = std::uint8_t(tune("REFRESH", 12));
const int inherit = tune("INHERIT", 1);

}  // namespace

Walker::Walker(World& world, Body body, Neighbours& neighbours, Usher& usher)
    : world_(world),
      units_(world.units),
      usher_(usher),
      stepper_(world, body, neighbours),
      slot_(stepper_.slot()),
      intent_(world.intents[slot_]) {}

void Walker::walk() {
  if (is_waiting_its_turn()) return;
  const Vec2 to_waypoint = units_.waypoint[slot_] - stepper_.position();
  if (to_waypoint != Vec2{}) {
    intent_.has_turned = true;
    keep_distance();
    const bool arrives = length_squared(to_waypoint) <= squared(stepper_.stride());
    straight_ = arrives ? to_waypoint : polar(intent_.course, stepper_.stride());
    if (const std::optional<Step> step = steer()) {
      stepper_.take(*step);
    } else {
      stepper_.turn_toward(intent_.course);
    }
    note_progress();
  }
  if (intent_.aim == Aim::travel && units_.leg[slot_] == Leg::direct &&
      units_.position[slot_] == units_.waypoint[slot_]) {
    units_.leg[slot_] = Leg::ended;
  }
}

bool Walker::is_waiting_its_turn() {
  std::uint8_t& ticks = units_.yield_ticks[slot_];
  if (ticks == 0) return false;
  --ticks;
  for (const Neighbour& other : stepper_.neighbours()) {
    if (units_.yield_ticks[other.slot] == 0 && units_.pose[other.slot] == Pose::walk &&
        must_yield(world_, slot_, other.slot)) {
      ticks = std::max(ticks, wait_refresh);
    }
  }
  return true;
}

std::optional<Step> Walker::steer() {
  const std::span<const Neighbour> near = stepper_.neighbours();
  std::int8_t& swerve = units_.swerve[slot_];
  if (swerve != 0 && std::none_of(near.begin(), near.end(),
                                  [&](const Neighbour& other) { return is_obstacle(other.slot); })) {
    swerve = 0;
  }
  if (std::abs(swerve) <= hug) {
    if (const std::optional<Step> step = stepper_.try_step(intent_.course, straight_)) {
      swerve = 0;
      return step;
    }
  }

  hindered_ = true;
  std::int32_t side = 1;
  if (const Neighbour* other = first_in_way()) {
    if (is_content_beside(*other)) {
      units_.leg[slot_] = Leg::ended;
      return std::nullopt;
    }
    side = cross(straight_, other->offset) > 0 ? -1 : 1;
    if (trade_places(*other)) return std::nullopt;
    const bool idle = world_.intents[other->slot].aim == Aim::rest;
    if (is_obstacle(other->slot)) {
      if (swerve == 0) swerve = static_cast<std::int8_t>(side);
    } else if (inherit && units_.yield_ticks[other->slot] > inherit && !must_yield(world_, other->slot, slot_)) {
      units_.yield_ticks[slot_] = std::uint8_t(units_.yield_ticks[other->slot] - inherit);
      return std::nullopt;
    } else if ((idle || units_.yield_ticks[other->slot] > 0 || units_.frustration[slot_] >= courtesy) &&
               usher_.clear_way(stepper_, intent_.course, Claim::ordinary)) {
      stepper_.look_around();
    }
  }
  if (swerve != 0) return work_round();
  const std::optional<Step> step = slip_past(side);
  static const int SQ=tune("SQ",0),SQA=tune("SQA",4),SQD=tune("SQD",2),SQF=tune("SQF",0);
  if ((step && separation(step->direction, intent_.course) <= SQA * notch_steps) || units_.frustration[slot_] < SQ) return step;
  const Vec2 half = world_.ground.slide(stepper_.position(), straight_ / SQD, world_.type_of(slot_).radius);
  for (const Neighbour& other : stepper_.neighbours()) {
    if (other.blocks(half) && !SQF && (!is_under_way(world_, other.slot) || goes_first(other))) return step;
  }
  if (!usher_.squeeze(stepper_, half)) return step;
  stepper_.look_around();
  return stepper_.try_step(intent_.course, half);
}

std::optional<Step> Walker::slip_past(std::int32_t side) {
  const Fixed stride = std::min(stepper_.stride(), length(straight_) + Fixed{2});
  if (units_.frustration[slot_] > patience) {
    Random random = world_.random(slot_, Chance::jostle);
    if (random.percent(jostle_percent)) {
      stepper_.survey(intent_.course, stride / 2);
      if (auto step = stepper_.try_notch(random.between(-widest_jostle, widest_jostle))) return step;
    }
  }
  stepper_.survey(intent_.course, stride);
  const std::optional<Step> wide = stepper_.try_fan(side, widest_sidestep);
  if (wide && separation(wide->direction, intent_.course) <= widest_drift * notch_steps) return wide;
  stepper_.survey(intent_.course, stride / 2);
  const std::optional<Step> half = stepper_.try_fan(side, widest_half_step);
  return half ? half : wide;
}

std::optional<Step> Walker::work_round() {
  // Turning back toward the course only a little each tick keeps it hugging whatever it is going
  // round, and out of the pockets between bodies.
  std::int8_t& swerve = units_.swerve[slot_];
  const std::int32_t side = swerve > 0 ? 1 : -1;
  stepper_.survey(intent_.course, stepper_.stride());
  for (std::int32_t notch = std::max(std::abs(swerve) - hug, 1); notch <= widest_detour; ++notch) {
    if (const std::optional<Step> step = stepper_.try_notch(side * notch)) {
      swerve = static_cast<std::int8_t>(side * notch);
      return step;
    }
  }
  swerve = static_cast<std::int8_t>(-side);
  return std::nullopt;
}

const Neighbour* Walker::first_in_way() const {
  const Neighbour* first = nullptr;
  std::int64_t deepest = 0;
  for (const Neighbour& other : stepper_.neighbours()) {
    const std::int64_t depth = squared(other.contact) - length_squared(other.offset - straight_);
    if (depth <= deepest) continue;
    deepest = depth;
    first = &other;
  }
  return first;
}

static const int ARCH=tune("ARCH",6),MARGIN=tune("MARGIN",20),OPP=tune("OPP",8);
bool Walker::is_in_arch_with(const Neighbour& other) const {
  return units_.frustration[slot_] >= ARCH && is_under_way(world_, other.slot) && !goes_first(other);
}

bool Walker::goes_first(const Neighbour& other) const {
  const Angle theirs = world_.intents[other.slot].course;
  if (separation(theirs, intent_.course) < OPP * notch_steps) {
    return dot(polar(intent_.course + (theirs - intent_.course) / 2, 16_fx), other.offset) > 0;
  }
  const auto way_left = [&](Slot slot) {
    return std::pair(length_squared(units_.waypoint[slot] - units_.position[slot]), slot);
  };
  return way_left(other.slot) < way_left(slot_);
}

void Walker::keep_distance() {
  for (Neighbour& other : stepper_.neighbours()) {
    if (is_under_way(world_, other.slot) && goes_first(other) && !must_yield(world_, other.slot, slot_)) {
      other.contact += std::min(other.contact * MARGIN / 128, 16_fx);
    }
  }
}

bool Walker::is_obstacle(Slot other) const {
  if (is_under_way(world_, other)) return false;
  // There is no point in pushing past those who got as near as anyone can.
  return !must_yield(world_, other, slot_) ||
         (units_.in_stance(slot_, Stance::falls_short) && units_.in_stance(other, Stance::falls_short));
}

void Walker::note_progress() {
  std::uint8_t& frustration = units_.frustration[slot_];
  const Vec2 moved = units_.position[slot_] - stepper_.position();
  if (hindered_ && dot(moved, straight_) * 4 < length_squared(straight_)) {
    if (frustration < UINT8_MAX) ++frustration;
  } else {
    frustration = static_cast<std::uint8_t>(std::max(frustration - 2, 0));
  }
}

}  // namespace phalanx::core
