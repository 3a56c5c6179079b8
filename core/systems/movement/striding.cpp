#include "core/systems/movement/striding.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/query/beat.hpp"
#include "core/space/in_lanes.hpp"
#include "core/systems/movement/precedence.hpp"
#include "core/systems/movement/walker.hpp"

namespace phalanx::core {

namespace {

constexpr std::int32_t held_up_frustration = 4;
/// One that is held up in a stream thinks now and then, in case it can squeeze through.
constexpr Tick ticks_between_squeezes = 4 * course_check_ticks;
/// The room that a walker likes to leave to the one ahead.
constexpr Fixed headway = 2_fx;

/// How far beyond `course` a step in this tick could point. Below zero, it must first turn.
inline std::int32_t turning_slack(const World& world, Slot slot, Angle course) {
  return world.type_of(slot).turn_rate + world.units.propulsion_window[slot] -
         separation(world.units.facing[slot], course);
}

/// Gives the notes on the walker's turn. It is plain as far as its turning and the ground go.
inline unsigned plan(const World& world, Stride& stride, Slot slot, Angle course, Vec2 step) {
  const Units& units = world.units;
  const UnitType& type = world.type_of(slot);
  const Vec2 position = units.position[slot];
  const std::int32_t slack = turning_slack(world, slot, course);
  stride = {static_cast<std::int16_t>(step.x.raw), static_cast<std::int16_t>(step.y.raw),
            sidesteps.wider_than[to_size(std::clamp(slack / notch_steps, 0, widest_sidestep))],
            type.movement};
  const auto turn_if = [&](bool is_clear) {
    return is_clear && slack >= 0 ? Turn::plain : Turn::careful;
  };
  const Ground& ground = world.ground_of(type);
  if (!is_by_wall(ground, position, type.radius)) return turn_if(true);
  if (type.flying) return turn_if(world.terrain.contains(position + step));
  return turn_if(ground.can_step(position, step, type.radius)) | Turn::by_wall |
         (has_wide_way(world, slot, type.radius) ? 0 : Turn::in_narrows);
}

/// For one that is awake: whether there is nothing to settle with the walker ahead.
bool is_in_stream(const World& world, Slot slot, Slot ahead) {
  const Units& units = world.units;
  if (world.intents[slot].aim != Aim::travel || units.yield_ticks[ahead] != 0 ||
      units.order[ahead] == OrderKind::idle)
    return false;
  const Fixed radius = world.type_of(slot).radius;
  const auto is_near_waypoint = [&](std::int32_t radii) {
    return within(units.position[slot], units.waypoint[slot], radius * radii);
  };
  const bool of_party = are_of_one_party(units, slot, ahead);
  if (!of_party &&
      separation(world.intents[slot].course, world.intents[ahead].course) >= same_way_steps)
    return false;
  if (units.frustration[slot] < held_up_frustration)
    return units.leg[slot] == Leg::guided || !is_near_waypoint(trading_radii);
  return of_party && units.target[ahead] == EntityId::none &&
         beat_of(world, slot) % ticks_between_squeezes != 0 &&
         (has_wide_way(world, slot, radius) || !is_near_waypoint(head_of_line_radii));
}

/// Lets those ahead go first, so that a column moves as one in whatever order the sweep comes to
/// it. Gives the body that is then still in the way, if any is.
inline Body let_column_go(Tile& tile, Body body, Neighbours& neighbours) {
  Turns& turns = tile.turns();
  const Vec2 step = turns.stride(body).offset();
  const Fixed at_least_its_length =
      std::max(abs(step.x), abs(step.y)) + std::min(abs(step.x), abs(step.y)) / 2;
  for (;;) {
    neighbours.gather(body, at_least_its_length + headway);
    const Body ahead = neighbours.first_in_way(step, headway);
    if (ahead == Neighbours::none || !turns.has(ahead, Turn::plain) || !tile.can_reach(ahead) ||
        dot(turns.stride(ahead).offset(), step) <= 0)
      return ahead;
    const std::uint32_t moves = tile.moves();
    take_turn(tile, ahead);
    if (tile.moves() == moves) return ahead;
  }
}

void walk_carefully(Tile& tile, Body body) {
  const Slot slot = tile.world().grid.slot[body];
  if (!tile.turns().has(body, Turn::alert)) {
    tile.units().wake(slot);
    // A sleeper's intent says too little of its quarry to go on with.
    if (tile.units().target[slot] != EntityId::none) return tile.turns().clear(body, Turn::due);
  }
  Walker(tile, body).walk();
}

/// Whether one that goes the same way is in front. Behind it there is nothing to settle.
bool follows_another(const World& world, Slot slot, const Neighbours& neighbours, Vec2 step) {
  return neighbours.any_near(step, headway, [&](const Neighbour& other) {
    return dot(other.offset, step) > 0 && is_under_way(world, other.slot) &&
           separation(world.intents[other.slot].course, world.intents[slot].course) <
               same_way_steps;
  });
}

/// False if the turn needs more thought.
inline bool slip_past(Tile& tile, Body body, Body ahead, const Neighbours& neighbours) {
  const World& world = tile.world();
  const SpatialGrid& grid = world.grid;
  Turns& turns = tile.turns();
  const Slot slot = grid.slot[body];
  if (!turns.has(ahead, Turn::under_way) && !is_under_way(world, grid.slot[ahead])) return false;
  // One that marches in a nap leaves any other walker to be dealt with when it wakes.
  if (turns.has(body, Turn::alert) && !is_in_stream(world, slot, grid.slot[ahead])) return false;
  Stride& stride = turns.stride(body);
  const Vec2 position = grid.position(body);
  const Fixed radius{grid.girth[body]};
  std::uint32_t blocked = neighbours.blocked_sidesteps(stride.offset()) | stride.too_sharp;
  const auto best = [&] { return static_cast<std::uint8_t>(std::countr_one(blocked)); };
  if (turns.has(body, Turn::by_wall)) {
    if ((turns.has(body, Turn::in_narrows) &&
         world.units.frustration[slot] >= held_up_frustration) ||
        !follows_another(world, slot, neighbours, stride.offset()))
      return false;
    const Ground& ground = world.grounds.actual(stride.movement);
    while (best() != Stride::blocked &&
           !ground.can_step(position, sidestep(stride.offset(), best()), radius))
      blocked |= 1U << best();
  }
  stride.outcome = best();
  if (stride.outcome == Stride::blocked) {
    const bool in_line =
        neighbours.size() >= neighbours_in_a_press &&
        (world.units.target[slot] != EntityId::none ||
         !within(position, world.units.waypoint[slot], radius * head_of_line_radii));
    tile.units().stuck_behind[slot] = in_line ? world.units.id[grid.slot[ahead]] : EntityId::none;
  } else {
    tile.move_in_grid(body, position + sidestep(stride.offset(), stride.outcome));
    turns.set(body, Turn::stepped);
  }
  return true;
}

}  // namespace

void plan_stride(const World& world, Turns& turns, Slot slot) {
  const Units& units = world.units;
  const Intent& intent = world.intents[slot];
  const UnitType& type = world.type_of(slot);
  const Body body = world.grid.body_of(slot);
  const Fixed stride = stride_of(type, intent);
  turns.set(body,
            Turn::under_way | Turn::alert |
                plan(world, turns.stride(body), slot, intent.course, polar(intent.course, stride)));
  if (any_of(units.swerve[slot] != 0, units.yield_ticks[slot] != 0,
             units.propulsion_window[slot] == 0, units.has_flag(slot, OrderFlag::falls_short),
             type.flying, within(units.position[slot], units.waypoint[slot], stride))) {
    turns.make_careful(body);
  } else if (turning_slack(world, slot, intent.course) < 0 && units.frustration[slot] == 0) {
    turns.clear(body, Turn::due);
    turns.set(body, Turn::turning);
  }
  turns.set(body,
            Turn::jostles * any_of(turns.has(body, Turn::careful), units.frustration[slot] > 0,
                                   units.target[slot] != EntityId::none));
}

void plan_march(const World& world, Turns& turns, Slot slot) {
  const Body body = world.grid.body_of(slot);
  const Angle course = world.units.course[slot];
  const Fixed stride = std::min(Fixed{world.units.stride[slot]}, world.type_of(slot).speed);
  turns.set(body, Turn::under_way |
                      plan(world, turns.stride(body), slot, course, rough_step(course, stride)));
}

void take_turn(Tile& tile, Body body) {
  Turns& turns = tile.turns();
  if (!turns.has(body, Turn::plain)) return walk_carefully(tile, body);
  turns.set(body, Turn::in_hand);
  Neighbours& neighbours = tile.push();
  const Body ahead = let_column_go(tile, body, neighbours);
  tile.pop();
  // One of those ahead may have asked it to make way.
  const bool is_plain = turns.has(body, Turn::plain);
  turns.clear(body, Turn::in_hand | Turn::due);
  if (!is_plain) return;
  if (ahead == Neighbours::none) {
    tile.move_in_grid(body, tile.world().grid.position(body) + turns.stride(body).offset());
    turns.stride(body).outcome = 0;
    turns.set(body, Turn::stepped);
  } else if (!slip_past(tile, body, ahead, neighbours)) {
    return walk_carefully(tile, body);
  }
  turns.set(body, Turn::taken);
}

void finish_stride(const World& world, Units& units, Turns& turns, Slot slot) {
  const Body body = world.grid.body_of(slot);
  const std::uint8_t side = turns.stride(body).outcome;
  if (side == Stride::untried) {
    if (turns.has(body, Turn::turning) && !turns.has(body, Turn::taken))
      units.facing[slot] =
          turn_toward(units.facing[slot], units.course[slot], world.type_of(slot).turn_rate);
    return;
  }
  const bool stepped = side != Stride::blocked;
  units.position[slot] = world.grid.position(body);
  units.facing[slot] =
      turn_toward(units.facing[slot],
                  units.course[slot] + sidesteps.notches[side % sidestep_count] * notch_steps,
                  world.type_of(slot).turn_rate);
  units.stuck_behind[slot] =
      EntityId{static_cast<std::uint32_t>(units.stuck_behind[slot]) * !stepped};
  units.frustration[slot] = frustration_after(units.frustration[slot], side < gainful_sidesteps);
  set_pose(world, units, slot, stepped ? Pose::walk : Pose::stand);
}

}  // namespace phalanx::core
