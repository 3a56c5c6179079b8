#include "core/movement/walker.hpp"

#include <cstdlib>

#include "core/movement/stride.hpp"
#include "core/movement/tune.hpp"

namespace phalanx::core {
namespace {

/// How far beyond its step a walker notices others.
const Fixed foresight = Fixed::from_int(tune("FORESIGHT", 8));
/// In notches: the widest sidestep in a queue, the widest detour, and how fast a detour turns back.
const std::int32_t widest_slip = tune("SLIP", 7);
const std::int32_t widest_detour = tune("DETOUR", 14);
const std::int32_t hug = tune("HUG", 3);
/// A walker this frustrated stops waiting for others and tries its way round them.
const std::int32_t patience = tune("PATIENCE", 12);

}  // namespace

Walker::Walker(World& world, Body body, Neighbours& neighbours)
    : world_(world),
      units_(world.units),
      neighbours_(neighbours),
      body_(body),
      slot_(world.grid.slot[body]),
      type_(world.type_of(slot_)),
      intent_(world.intents[slot_]),
      position_(world.grid.position(body)),
      stride_(stride_of(type_, units_.status[slot_], world.tuning)),
      course_(intent_.course) {}

Pose Walker::walk() {
  if (world_.grid.girth[body_] == SpatialGrid::no_girth) {
    neighbours_.clear();
  } else {
    neighbours_.gather(world_.grid, body_, stride_ + foresight);
  }
  if (units_.shove_ticks[slot_] > 0) return take(give_way());

  const Vec2 to_waypoint = units_.waypoint[slot_] - position_;
  Pose pose = Pose::stand;
  if (to_waypoint != Vec2{}) {
    const bool arrives = length_squared(to_waypoint) <= squared(stride_);
    if (!arrives) keep_right();
    straight_ = arrives ? to_waypoint : polar(course_, stride_);
    pose = take(steer());
    note_progress(world_.grid.position(body_) - position_);
  }
  if (intent_.aim == Aim::travel && units_.leg[slot_] == Leg::direct &&
      units_.position[slot_] == units_.waypoint[slot_]) {
    units_.leg[slot_] = Leg::ended;
  }
  return pose;
}

std::optional<Walker::Step> Walker::try_step(Angle direction, Vec2 offset) {
  if (type_.flying) return Step{direction, world_.terrain.clamp(position_ + offset) - position_};
  const Vec2 slid = world_.ground.slide(position_, offset, type_.radius);
  if (slid != offset) {
    units_.set_stance(slot_, Stance::scraped, true);
    if (length_squared(slid) * 16 <= length_squared(offset)) return std::nullopt;
  }
  if (!neighbours_.allow(slid)) return std::nullopt;
  return Step{direction, slid};
}

std::optional<Walker::Step> Walker::try_notch(std::int32_t notch) {
  if ((blocked_notches_ >> (notch & (notch_count - 1)) & 1) != 0) return std::nullopt;
  const Angle direction = course_ + notch * notch_steps;
  return try_step(direction, polar(direction, stride_));
}

std::optional<Walker::Step> Walker::steer() {
  std::int8_t& swerve = units_.swerve[slot_];
  if (std::abs(swerve) <= hug) {
    if (const std::optional<Step> step = try_step(course_, straight_)) {
      swerve = 0;
      return step;
    }
  }
  hindered_ = true;
  const Neighbour* other = first_in_way();
  const Encounter encounter = other ? meet(*other) : Encounter::passing;
  blocked_notches_ = neighbours_.blocked_notches(course_, stride_);
  if (swerve != 0) return work_round();

  const std::int32_t open_side = other && cross(straight_, other->offset) > 0 ? -1 : 1;
  if (encounter == Encounter::passing && units_.frustration[slot_] < patience) {
    const std::optional<Step> step = slip(open_side, widest_slip);
    return step ? step : creep();
  }
  swerve = static_cast<std::int8_t>(encounter == Encounter::oncoming ? 1 : open_side);
  return work_round();
}

std::optional<Walker::Step> Walker::slip(std::int32_t side, std::int32_t widest) {
  for (std::int32_t notch = 1; notch <= widest; ++notch) {
    if (const std::optional<Step> step = try_notch(side * notch)) return step;
    if (const std::optional<Step> step = try_notch(-side * notch)) return step;
  }
  return std::nullopt;
}

std::optional<Walker::Step> Walker::creep() {
  const std::optional<Step> half = try_step(course_, straight_ / 2);
  return half ? half : try_step(course_, straight_ / 4);
}

std::optional<Walker::Step> Walker::work_round() {
  // Turning back toward the course only a little each tick keeps it hugging whatever it is going
  // round, and out of the pockets between bodies.
  std::int8_t& swerve = units_.swerve[slot_];
  const std::int32_t side = swerve > 0 ? 1 : -1;
  for (std::int32_t notch = std::max(std::abs(swerve) - hug, 1); notch <= widest_detour; ++notch) {
    if (const std::optional<Step> step = try_notch(side * notch)) {
      swerve = static_cast<std::int8_t>(side * notch);
      return step;
    }
  }
  swerve = static_cast<std::int8_t>(-side);
  return std::nullopt;
}

std::optional<Walker::Step> Walker::give_way() {
  std::uint8_t& ticks = units_.shove_ticks[slot_];
  --ticks;
  if (intent_.aim != Aim::rest && !intent_.moves()) return std::nullopt;
  course_ = units_.shove_direction[slot_];
  straight_ = polar(course_, stride_);
  std::optional<Step> step = try_step(course_, straight_);
  if (!step) {
    pass_shove_on();
    blocked_notches_ = neighbours_.blocked_notches(course_, stride_);
    step = slip(1, widest_slip);
  }
  // One step is all that an idle unit owes. It is asked again if that was not enough.
  if (step && intent_.aim == Aim::rest &&
      separation(units_.facing[slot_], step->direction) <= units_.propulsion_window[slot_]) {
    ticks = 0;
  }
  return step;
}

Pose Walker::take(const std::optional<Step>& step) {
  const Angle direction = step ? step->direction : course_;
  Angle& facing = units_.facing[slot_];
  facing = turn_toward(facing, direction, type_.turn_rate);
  const std::int32_t window = units_.propulsion_window[slot_];
  if (!step || window == 0 || separation(facing, direction) > window) return Pose::stand;
  set_position(world_, body_, position_ + step->offset);
  return Pose::walk;
}

void Walker::note_progress(Vec2 moved) {
  std::uint8_t& frustration = units_.frustration[slot_];
  if (hindered_ && dot(moved, straight_) * 4 < length_squared(straight_)) {
    if (frustration < UINT8_MAX) ++frustration;
  } else {
    frustration = static_cast<std::uint8_t>(std::max(frustration - 2, 0));
  }
}

}  // namespace phalanx::core
