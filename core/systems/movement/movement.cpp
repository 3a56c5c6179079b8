#include "core/systems/movement/movement.hpp"

#include <algorithm>
#include <utility>
#include "core/query/beat.hpp"
#include "core/query/unit_orders.hpp"
#include "core/systems/movement/flocking.hpp"
#include "core/systems/movement/march_naps.hpp"
#include "core/systems/movement/precedence.hpp"
#include "core/systems/movement/stepper.hpp"
#include "core/systems/movement/striding.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {
namespace {

/// A flyer that had room looks whether it still has only in ticks that it does not nap through.
bool looks_for_room(const World& world, Slot slot) {
  const Tick ready = world.units.cooldown_until[slot];
  return world.units.target[slot] != EntityId::none && ready >= world.now()
             ? ready == world.now()
             : beat_of(world, slot) % world.tuning.acquisition_ticks == 0;
}

/// A unit that is out of the world has no body, and is given the spare place after the last.
Body likely_body(const SpatialGrid& grid, Slot slot) {
  return std::min(grid.body_of(slot), grid.size());
}

}  // namespace

Movement::Movement(const World& world, Units& units, Intents& intents, SpatialGrid& grid)
    : world_(world),
      units_(units),
      intents_(intents),
      tiles_(world.workers.threads(), Tile(world, units, intents, grid, turns_)) {}

void Movement::run() {
  const SpatialGrid& grid = world_.grid;
  turns_.reset(grid);
  world_.workers.run(world_.awake.chunks(), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    visit_rows(
        world_.awake.of_chunk(chunk),
        [&](Slot slot) {
          foresee_plan(slot);
          foresee_thought(slot);
        },
        [&](Slot slot) { prepare(slot); });
    visit_rows(
        world_.marchers.of_chunk(chunk), [&](Slot slot) { foresee_plan(slot); },
        [&](Slot slot) {
          // Something may have come between since it was listed.
          if (units_.nap[slot] == Nap::marching && units_.in_world(slot))
            plan_march(world_, turns_, slot);
        });
  });

  const Cell tiles{(grid.columns() + tile_width - 1) / tile_width,
                   (grid.rows() + tile_height - 1) / tile_height};
  for (const Cell first : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
    const std::int32_t across = (tiles.x + 1 - first.x) / 2;
    const std::int32_t down = (tiles.y + 1 - first.y) / 2;
    share_out(world_, static_cast<std::uint32_t>(across * down),
              [&](std::uint32_t job, std::uint32_t thread) {
                const auto index = static_cast<std::int32_t>(job);
                sweep({(index % across * 2 + first.x) * tile_width,
                       (index / across * 2 + first.y) * tile_height},
                      tiles_[thread]);
              });
  }
  world_.workers.run(world_.awake.chunks(), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    visit_rows(
        world_.awake.of_chunk(chunk),
        [&](Slot slot) {
          foresee_outcome(slot);
          foresee_thought(slot);
        },
        [&](Slot slot) { settle(slot); });
    visit_rows(
        world_.marchers.of_chunk(chunk), [&](Slot slot) { foresee_outcome(slot); },
        [&](Slot slot) { settle_marcher(slot); });
  });
}

inline void Movement::foresee_plan(Slot slot) const {
  turns_.foresee(likely_body(world_.grid, slot));
}

inline void Movement::foresee_thought(Slot slot) const {
  prefetch(intents_[slot], units_.position[slot], units_.waypoint[slot], units_.target[slot],
           units_.order_target[slot], units_.stuck_behind[slot], units_.gate[slot]);
}

inline void Movement::foresee_outcome(Slot slot) const {
  const Body body = likely_body(world_.grid, slot);
  turns_.foresee(body);
  prefetch(world_.grid.x[body], world_.grid.y[body], units_.pose_since[slot]);
}

inline void Movement::prepare(Slot slot) {
  Units& units = units_;
  units.nap[slot] = Nap::none;
  if (!units.in_world(slot)) return;
  const Body body = world_.grid.body_of(slot);
  if (is_under_way(world_, slot)) {
    units.course[slot] = intents_[slot].course;
    return plan_stride(world_, turns_, slot);
  }
  const bool was_crowded = std::exchange(units.swerve[slot], 0) != 0;
  units.frustration[slot] = 0;
  units.effort[slot] = 0;
  units.yield_ticks[slot] = 0;
  units.stuck_behind[slot] = EntityId::none;
  const UnitType& type = world_.type_of(slot);
  if (type.flying && (was_crowded || looks_for_room(world_, slot)) && type.mobile() &&
      units.order[slot] != OrderKind::hold &&
      (type.status_flags & (StatusFlag::stunned | StatusFlag::rooted)) == 0) {
    turns_.stride(body) = {};
    turns_.set(body, Turn::careful);
  }
}

void Movement::sweep(Cell corner, Tile& tile) {
  const SpatialGrid& grid = world_.grid;
  // This tile may read and write as far as the middle of each of its neighbours.
  const auto point_of = [&](std::int32_t column, std::int32_t row) {
    return grid.origin() +
           Vec2{{corner.x + column}, {corner.y + row}} * (1 << SpatialGrid::square_shift);
  };
  const Fixed reach = (grid.max_girth() + grid.drift()) * 2 + max_headway + 1_fx;
  tile.confine(point_of(-tile_width / 2, -tile_height / 2) + Vec2{reach, reach},
               point_of(tile_width * 3 / 2, tile_height * 3 / 2) - Vec2{reach, reach});

  const CellBox squares{corner.x, corner.y, std::min(corner.x + tile_width, grid.columns()) - 1,
                        std::min(corner.y + tile_height, grid.rows()) - 1};
  for (const Body body : tile.order().list(squares)) {
    if (turns_.has(body, Turn::plain)) {
      take_turn(tile, body);
    } else if (turns_.has(body, Turn::careful)) {
      move(body, tile);
    }
  }
}

void Movement::move(Body body, Tile& tile) {
  const Slot slot = world_.grid.slot[body];

  if (!is_under_way(world_, slot)) {
    if (world_.type_of(slot).flying) spread_flyer(tile, body);
    return;
  }
  if (world_.grid.girth[body] == SpatialGrid::no_girth && world_.type_of(slot).flying)
    keep_flyer_apart(tile, body);
  // One that stands aside need only look round now and then to see whether others still pass.
  std::uint8_t& yield_ticks = units_.yield_ticks[slot];
  if (yield_ticks % 4 == 0) return take_turn(tile, body);
  Tick ticks = 1;
  if (turns_.has(body, Turn::alert) && is_walk(units_.order[slot]) &&
      !units_.has(slot, nap_hindrances)) {
    ticks = std::min({Tick{yield_ticks} % 4, ticks_to_look(world_, slot),
                      ticks_to_beat(world_, slot, course_check_ticks)});
    units_.stuck_behind[slot] = EntityId::none;
    units_.sleep(slot, Nap::queueing, ticks);
  }
  yield_ticks = static_cast<std::uint8_t>(yield_ticks - ticks);
}

inline void Movement::settle_marcher(Slot slot) {
  if (!units_.in_world(slot)) return;
  const Body body = world_.grid.body_of(slot);
  if (turns_.has(body, Turn::under_way)) finish_stride(world_, units_, turns_, slot);
  if (!turns_.has(body, Turn::stepped)) set_pose(world_, units_, slot, Pose::stand);
  review_march(world_, units_, slot, turns_.has(body, Turn::in_narrows));
}

inline void Movement::settle(Slot slot) {
  if (!units_.in_world(slot)) return set_pose(world_, units_, slot, Pose::stand);
  Intent& intent = intents_[slot];
  const Body body = world_.grid.body_of(slot);
  intent.stepped = turns_.has(body, Turn::stepped);
  intent.nudged = turns_.has(body, Turn::nudged);
  if (turns_.has(body, Turn::under_way)) {
    finish_stride(world_, units_, turns_, slot);
    if (turns_.stride(body).outcome != Stride::untried)
      nap_on_march(world_, units_, slot, turns_.has(body, Turn::in_narrows));
  }
  // One that waits in a nap must not be seen to walk on the spot.
  if (intent.stepped &&
      (units_.nap_ticks[slot] == 0 ||
       (units_.nap[slot] == Nap::marching && units_.stuck_behind[slot] == EntityId::none)))
    return;
  set_pose(world_, units_, slot, Pose::stand);
  if (!intent.faces_goal() || turns_.has(body, Turn::taken) || is_under_way(world_, slot)) return;
  const UnitType& type = world_.type_of(slot);
  intent.is_aligned = true;
  if (!type.mobile()) return;
  const Angle to_goal = direction_of(intent.goal - units_.position[slot]);
  units_.facing[slot] = turn_toward(units_.facing[slot], to_goal, type.turn_rate);
  intent.is_aligned = units_.facing[slot] == to_goal;
}

}  // namespace phalanx::core
