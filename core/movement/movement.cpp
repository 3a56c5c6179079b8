#include "core/movement/movement.hpp"

#include "core/movement/precedence.hpp"
#include "core/movement/walker.hpp"
#include "core/state/chunks.hpp"

namespace phalanx::core {
namespace {

/// 1,024 world units. Bodies of the largest radius and stride reach less than half as far.
constexpr std::int32_t rows_per_band = 8;

}  // namespace

Movement::Movement(World& world)
    : world_(world), placement_(world), bands_(world.workers.threads(), Band(world)) {}

void Movement::place_and_sort(Effort effort) {
  world_.grid.build(world_);
  if (placement_.place_waiting(effort)) world_.grid.build(world_);
}

void Movement::run() {
  place_and_sort();
  const std::int32_t bands = (world_.grid.rows() + rows_per_band - 1) / rows_per_band;
  for (std::int32_t colour = 0; colour < 2; ++colour) {
    const auto count = static_cast<std::uint32_t>((bands + 1 - colour) / 2);
    share_out(world_, count, [&](std::uint32_t index, std::uint32_t thread) {
      sweep(2 * static_cast<std::int32_t>(index) + colour, bands_[thread]);
    });
  }
  update_poses();
}

void Movement::sweep(std::int32_t number, Band& band) {
  const SpatialGrid& grid = world_.grid;
  const std::int32_t top = number * rows_per_band;
  // This band may read and write as far as the middle of each of its neighbours.
  const auto edge_of = [&](std::int32_t row) {
    return grid.origin().y + Fixed{row * (1 << SpatialGrid::square_shift)};
  };
  const Fixed reach = (grid.max_girth() + grid.drift()) * 2 + max_headway + 1_fx;
  band.confine(edge_of(top - rows_per_band / 2) + reach,
               edge_of(top + rows_per_band * 3 / 2) - reach);

  const auto [first, end] = grid.band(top, std::min(top + rows_per_band, grid.rows()));
  // Whoever moves first has an edge in a crowd, so the direction alternates.
  const bool forward = world_.now() % 2 == 0;
  for (Body step = 0; step < end - first; ++step) {
    move(forward ? first + step : end - 1 - step, band);
  }
}

void Movement::move(Body body, Band& band) {
  Units& units = world_.units;
  const Slot slot = world_.grid.slot[body];
  const Intent& intent = world_.intents[slot];
  if (intent.has_turned) return;
  if (is_under_way(world_, slot)) {
    // One that stands aside need only look round now and then to see whether others still pass.
    if (units.yield_ticks[slot] % 4 != 0) {
      --units.yield_ticks[slot];
    } else {
      Walker(band, body).walk();
    }
    return;
  }
  units.swerve[slot] = 0;
  units.frustration[slot] = 0;
  units.yield_ticks[slot] = 0;
  const UnitType& type = world_.type_of(slot);
  if (!type.mobile()) return;
  if (intent.aim > Aim::stand) {
    const Angle to_goal = direction_of(intent.goal - world_.grid.position(body));
    units.facing[slot] = turn_toward(units.facing[slot], to_goal, type.turn_rate);
  }
  if (type.flying && units.order[slot] != OrderKind::hold) spread_flyer(body, band);
}

void Movement::update_poses() {
  Units& units = world_.units;
  for_each_slot(world_, [&](Slot slot) {
    const Pose pose = world_.intents[slot].stepped ? Pose::walk : Pose::stand;
    if (units.pose[slot] == pose) return;
    units.pose[slot] = pose;
    units.pose_since[slot] = world_.now();
  });
}

void Movement::spread_flyer(Body body, Band& band) {
  SpatialGrid& grid = world_.grid;
  const Slot slot = grid.slot[body];
  const UnitType& type = world_.type_of(slot);
  const Vec2 position = grid.position(body);
  const Fixed spacing = type.radius + world_.tuning.flyer_spacing;
  Vec2 away;
  grid.for_each_near(position, spacing + type.radius, [&](Body other) {
    if (grid.girth[other] != SpatialGrid::no_girth || other == body) return;
    const Slot neighbour = grid.slot[other];
    const UnitType& their_type = world_.type_of(neighbour);
    const Vec2 offset = position - grid.position(other);
    if (!their_type.flying || world_.intents[neighbour].moves() ||
        length_squared(offset) >= squared(spacing + std::min(type.radius, their_type.radius))) {
      return;
    }
    // Two on the very same spot part in a direction that the golden angle picks.
    away += offset == Vec2{} ? polar(Angle::from_raw(std::int32_t(slot % 65536) * 25033), 1_fx)
                             : with_length(offset, 1_fx);
  });
  if (away == Vec2{}) return;
  band.move(body, world_.terrain.clamp(position + with_length(away, type.speed / 4)));
}

}  // namespace phalanx::core
