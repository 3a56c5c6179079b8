#include "core/movement/right_of_way.hpp"

#include "core/control/alliances.hpp"
#include "core/movement/tune.hpp"

namespace phalanx::core {
namespace {

constexpr std::size_t longest_chain = 32;
/// In notches from the walker's course.
const std::int32_t aside = tune("ASIDE", 6);
const std::int32_t aside_fan = tune("AFAN", 1);
const std::int32_t ahead_fan = tune("HFAN", 4);
const auto brief_wait_ticks = std::uint8_t(tune("BRIEF", 2));
const auto yield_wait_ticks = std::uint8_t(tune("WAIT", 12));

/// The same for all who travel together, so that one stream of walkers gives way as a whole.
std::uint32_t rank_of_journey(const World& world, Slot slot) {
  const std::uint32_t party = world.units.party[slot];
  if (party != 0) return Angle::full_turn + party;
  // The seam between the highest and the lowest heading lies off the axes and the diagonals.
  const Angle heading = direction_of(world.intents[slot].goal - world.units.position[slot]);
  return (heading + Angle::full_turn / 16).raw / std::uint32_t{Angle::quarter_turn};
}

}  // namespace

bool must_yield(const World& world, Slot slot, Slot walker, Claim claim) {
  const Owner owner = world.units.owner[slot];
  const Owner walkers_owner = world.units.owner[walker];
  if (!is_passive(world, owner, walkers_owner) || !is_passive(world, walkers_owner, owner)) {
    return false;
  }
  if (world.intents[slot].aim == Aim::rest) return true;
  // Those who close in on an enemy in plain view work round each other instead.
  const auto is_on_journey = [&](Slot unit) {
    return is_under_way(world, unit) &&
           (world.units.target[unit] == EntityId::none || world.units.leg[unit] != Leg::direct);
  };
  if (!is_on_journey(slot) || !is_on_journey(walker)) return false;
  const std::uint32_t rank = rank_of_journey(world, slot);
  const std::uint32_t walkers_rank = rank_of_journey(world, walker);
  return rank < walkers_rank || (rank == walkers_rank && claim == Claim::insistent);
}

Usher::Usher(World& world)
    : world_(world), neighbours_(longest_chain, Neighbours(world.workers.use_avx2())) {}

bool Usher::clear_way(const Stepper& walker, Angle course, Claim claim) {
  claim_ = claim;
  walker_ = walker.slot();
  course_ = course;
  return ask_blockers(walker, course, 0);
}

bool Usher::ask_blockers(const Stepper& asker, Angle direction, std::size_t depth) {
  const Vec2 step = polar(direction, asker.stride());
  bool moved = false;
  for (const Neighbour& other : asker.neighbours()) {
    if (!other.blocks(step) || !must_yield(world_, other.slot, walker_, claim_)) continue;
    moved |= make_way(other.body, direction, cross(step, other.offset) > 0 ? 1 : -1, depth);
  }
  return moved;
}

static const int ROOM=tune("ROOM",4),GEO=tune("GEO",1),FIX=tune("FIX",1);
bool Usher::has_room_toward(const Stepper& stepper, Angle direction) const {
  const Fixed radius = world_.type_of(stepper.slot()).radius;
  return world_.ground.clear_line(stepper.position(),
                                  stepper.position() + polar(direction, radius * ROOM), radius);
}

static const int BDEPTH=tune("BDEPTH",8),EXTRA=tune("EXTRA",256);
bool Usher::squeeze(const Stepper& walker, Vec2 step) {
  walker_ = walker.slot();
  return nudge_blockers(walker, step, 0);
}

bool Usher::nudge_blockers(const Stepper& asker, Vec2 step, std::size_t depth) {
  bool moved = false;
  for (const Neighbour& other : asker.neighbours()) {
    if (!other.blocks(step) || !must_yield(world_, other.slot, walker_, Claim::insistent)) continue;
    const Vec2 apart = other.offset - step;
    moved |= nudge(other.body, apart, other.contact - length(apart) + Fixed{EXTRA}, depth);
  }
  return moved;
}

bool Usher::nudge(Body body, Vec2 direction, Fixed distance, std::size_t depth) {
  const Slot slot = world_.grid.slot[body];
  Intent& intent = world_.intents[slot];
  const Fixed y = world_.grid.position(body).y;
  if (intent.stepped || intent.nudged || slot == walker_ || int(depth) == BDEPTH || y < top_ || y > bottom_) return false;
  intent.nudged = true;
  Stepper stepper(world_, body, neighbours_[depth]);
  const Vec2 offset = world_.ground.slide(stepper.position(), with_length(direction, std::min(distance, stepper.stride())), world_.type_of(slot).radius);
  if (nudge_blockers(stepper, offset, depth + 1)) stepper.look_around();
  for (const Vec2 part : {offset, offset / 2}) {
    if (const std::optional<Step> step = stepper.try_step({}, part)) {
      set_position(world_, body, stepper.position() + step->offset);
      return true;
    }
  }
  return false;
}

bool Usher::make_way(Body body, Angle direction, std::int32_t side, std::size_t depth) {
  const Slot slot = world_.grid.slot[body];
  Intent& intent = world_.intents[slot];
  if (intent.moves()) world_.units.yield_ticks[slot] = yield_wait_ticks;
  const Fixed y = world_.grid.position(body).y;
  if (intent.has_turned || depth == longest_chain || y < top_ || y > bottom_) return false;
  intent.has_turned = true;

  Stepper stepper(world_, body, neighbours_[depth]);
  if (direction == course_) {
    const auto aside_to = [&](std::int32_t sign) { return course_ + sign * aside * notch_steps; };
    if (GEO && has_room_toward(stepper, aside_to(side))) {
      stepper.survey(aside_to(side), stepper.stride());
      if (const std::optional<Step> step = stepper.try_fan(side, aside_fan)) return stepper.take(*step);
    }
    if (FIX) side = 1;
    if (has_room_toward(stepper, aside_to(side))) {
      direction = aside_to(side);
    } else if (has_room_toward(stepper, aside_to(-side))) {
      direction = aside_to(-side);
    }
  }
  // Where the side is shut after all, the only way out is ahead.
  for (const Angle way : {direction, course_}) {
    if (ask_blockers(stepper, way, depth + 1)) stepper.look_around();
    for (const Fixed pace : {stepper.stride(), stepper.stride() / 2}) {
      stepper.survey(way, pace);
      if (const std::optional<Step> step = stepper.try_fan(side, ahead_fan)) return stepper.take(*step);
    }
  }
  stepper.turn_toward(course_);
  return false;
}

}  // namespace phalanx::core
