#include "core/systems/movement/pusher.hpp"

#include <algorithm>
#include "core/query/formation.hpp"
#include "core/systems/movement/precedence.hpp"

namespace phalanx::core {
namespace {

constexpr std::int32_t aside_notches = 5;
constexpr std::int32_t widest_way_out = 6;
// One that keeps its place steps across the walker's way, and never along it.
constexpr std::int32_t across_notches = 7;
constexpr std::int32_t widest_way_across = 3;
/// From here on, the walker has evidently found no way round those at rest.
constexpr std::int32_t dislodging_frustration = 20;
/// The open ground that stepping aside needs, in radii. With less, the unit is in a corridor.
constexpr std::int32_t room_to_step_aside = 6;
/// One that is this frustrated may be part of an arch.
constexpr std::int32_t wedged_frustration = 30;
constexpr std::uint8_t shoved_wait_ticks = 3;
/// Beyond the overlap, so that the walker gets through before the other is back.
constexpr Fixed nudge_extra = 4_fx;

/// Those of its group who have turned already would carry it off from the point that it must touch.
bool is_about_to_turn(const World& world, Slot slot) {
  const Units& units = world.units;
  const bool turns = units.order[slot] == OrderKind::patrol ||
                     (units.next_order[slot] != 0 && units.party[slot] != 0);
  return turns && world.intents[slot].aim == Aim::travel && units.leg[slot] == Leg::direct &&
         within(units.position[slot], units.waypoint[slot],
                world.type_of(slot).radius * room_to_step_aside);
}

/// One that lets a member of another rank of its party through goes back to its place afterward.
bool holds_its_rank(const World& world, Slot slot, Slot walker) {
  const Units& units = world.units;
  return units.order[slot] == OrderKind::idle && !units.has_flag(slot, OrderFlag::off_post) &&
         are_of_one_party(units, slot, walker) &&
         march_role_of(world.type_of(slot)) != march_role_of(world.type_of(walker));
}

}  // namespace

void Pusher::clear_way(const Stepper& asker, Angle direction, bool aside) {
  const Vec2 step = rough_step(direction, asker.stride());
  asker.neighbours().for_each_in_way(step, [&](const Neighbour& other) {
    if (rank_toward(world_, other.slot, walker_) != Rank::lower) return;
    make_way(other, aside ? std::optional(direction) : std::nullopt,
             cross(step, other.offset) > 0 ? 1 : -1);
  });
}

bool Pusher::keeps_its_place(const Stepper& stepper) const {
  return world_.intents[stepper.slot()].aim == Aim::rest &&
         world_.units.frustration[walker_] < dislodging_frustration &&
         !is_by_wall(stepper.ground(), stepper.position(), stepper.radius());
}

std::optional<Angle> Pusher::way_aside(const Stepper& stepper, std::int32_t side) const {
  const Vec2 position = stepper.position();
  const std::int32_t notches = keeps_its_place(stepper) ? across_notches : aside_notches;
  for (const std::int32_t sign : {side, -side}) {
    const Angle aside = course_ + sign * notches * notch_steps;
    const Vec2 clear_of_it = position + polar(aside, stepper.radius() * room_to_step_aside);
    if (stepper.ground().clear_line(position, clear_of_it, stepper.radius())) return aside;
  }
  return std::nullopt;
}

Angle Pusher::way_along(const Stepper& stepper, Vec2 from_asker) const {
  // A unit's own route leads round the bends of a corridor, and fans out at its mouth.
  const Intent& intent = world_.intents[stepper.slot()];
  if (intent.moves()) {
    const bool onward = dot(rough_step(intent.course, 16_fx), from_asker) > 0;
    return onward ? intent.course : intent.course + Angle::half_turn;
  }
  const Vec2 ahead =
      stepper.ground().slide(stepper.position(), rough_step(course_, 16_fx), stepper.radius());
  return length_squared(ahead) > squared(8_fx) ? course_ : direction_of(from_asker);
}

void Pusher::note_request(const Neighbour& other) {
  Units& units = tile_.units();
  const Slot slot = other.slot;
  if (holds_its_rank(world_, slot, walker_)) {
    units.anchor[slot] = world_.grid.position(other.body);
    units.set_flag(slot, OrderFlag::off_post, true);
    units.leg[slot] = Leg::none;
  } else if (world_.intents[slot].moves()) {
    tile_.turns().make_careful(other.body);
    if (is_about_to_turn(world_, slot)) units.leg[slot] = Leg::ended;
  } else {
    // It has no walk to put off, and must only not turn back to its front in the next tick.
    units.yield_ticks[slot] = std::max<std::uint8_t>(units.yield_ticks[slot], 1);
    return;
  }
  units.yield_ticks[slot] = yield_wait_ticks;
  units.wake(slot);
}

void Pusher::make_way(const Neighbour& other, std::optional<Angle> aside, std::int32_t side) {
  note_request(other);
  Turns& turns = tile_.turns();
  if (turns.has(other.body, Turn::taken) || !tile_.can_reach(other.body)) return;
  turns.set(other.body, Turn::taken);
  turns.clear(other.body, Turn::due);
  tile_.units().wake(other.slot);
  Stepper stepper(tile_, other.body);
  const bool keeps_place = keeps_its_place(stepper);
  const auto try_way = [&](Angle way, bool is_aside) {
    const std::int32_t widest = keeps_place && is_aside ? widest_way_across : widest_way_out;
    clear_way(stepper, way, is_aside);
    stepper.look_again();
    stepper.survey(way, stepper.stride());
    if (const Step step = stepper.try_fan(side, widest)) return step;
    stepper.survey(way, stepper.stride() / 2);
    return stepper.try_fan(side, widest);
  };
  // Those asked to move aside keep to the asker's side, so that a crowd parts rather than churns.
  if (!aside) aside = way_aside(stepper, side);
  Step step = aside ? try_way(*aside, true) : Step();
  if (step) return stepper.take(step);
  if (aside && keeps_place) return;
  const Angle along = way_along(stepper, other.offset);
  step = try_way(along, false);
  if (step) return stepper.take(step);
  stepper.turn_toward(along);
}

void Pusher::squeeze(const Stepper& asker, Vec2 step) {
  asker.neighbours().for_each_in_way(step, [&](const Neighbour& other) {
    if (rank_toward(world_, other.slot, walker_) == Rank::unmovable) return;
    const Vec2 apart = other.offset - step;
    if (!heedless_ && asker.slot() != walker_ &&
        world_.units.frustration[asker.slot()] > wedged_frustration &&
        would_set_back_leader(other, apart))
      return;
    nudge(other.body, apart, other.contact - length(apart) + nudge_extra);
  });
}

bool Pusher::would_set_back_leader(Neighbour other, Vec2 push) const {
  // Through the bodies of an arch, its two feet could push each other back for ever.
  if (!is_under_way(world_, other.slot) || is_closing_in(world_, walker_) ||
      dot(push, rough_step(world_.intents[other.slot].course, 16_fx)) >= 0) {
    return false;
  }
  other.offset = world_.units.position[other.slot] - world_.units.position[walker_];
  return goes_before(world_, other, walker_);
}

void Pusher::nudge(Body body, Vec2 direction, Fixed distance) {
  if (tile_.turns().has(body, Turn::stepped | Turn::nudged) || !tile_.can_reach(body)) return;
  tile_.turns().set(body, Turn::nudged);
  const Slot slot = world_.grid.slot[body];
  tile_.units().wake(slot);
  Stepper stepper(tile_, body);
  const Vec2 offset = stepper.ground().slide(
      stepper.position(), with_length(direction, std::min(distance, stepper.stride())),
      stepper.radius());
  squeeze(stepper, offset);
  stepper.look_again();
  for (const Vec2 part : {offset, offset / 2}) {
    if (const Step step = stepper.try_step({}, part)) {
      // One that is shoved would otherwise step straight back into the arch.
      if (heedless_ && is_under_way(world_, slot))
        tile_.units().yield_ticks[slot] = shoved_wait_ticks;
      return tile_.move(body, stepper.position() + step.offset());
    }
  }
  if (!is_closing_in(world_, walker_)) return;
  // Beside a ring of strikers, the only way to give is along it.
  stepper.survey(direction_of(direction), stepper.stride());
  if (const Step step = stepper.try_fan(1, widest_sidestep)) {
    tile_.move(body, stepper.position() + step.offset());
  }
}

}  // namespace phalanx::core
