#include "core/systems/movement/turn_order.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include "core/state/chunks.hpp"

namespace phalanx::core {

namespace {

constexpr int rank_shift = 12;
constexpr std::int32_t last_rank = (tile_width << (SpatialGrid::square_shift - rank_shift)) - 1;
/// Fewer are not worth sorting.
constexpr std::size_t least_sorted = 8;

}  // namespace

inline void TurnOrder::foresee_bodies(CellBox squares) const {
  constexpr Body bodies_per_line = 8;
  const SpatialGrid& grid = world_.grid;
  for (std::int32_t row = std::max(squares.top - 1, 0);
       row <= std::min(squares.bottom + 1, grid.rows() - 1); ++row) {
    const auto [first, end] = grid.stretch(row, squares.left, squares.right);
    for (Body body = first; body < end; body += bodies_per_line) {
      turns_.foresee(body);
      prefetch(grid.x[body], grid.y[body], grid.girth[body], grid.near_point[body],
               grid.slot[body]);
    }
  }
}

// The sweep goes by place and the columns by slot, so the processor cannot foresee these reads.
inline void TurnOrder::foresee_thinkers(std::span<const Body> bodies) const {
  const Units& units = world_.units;
  for (const Body body : bodies) {
    if (!turns_.has(body, Turn::alert)) continue;
    const Slot slot = world_.grid.slot[body];
    world_.variants.foresee(slot);
    prefetch(world_.intents[slot], units.id[slot], units.status[slot], units.owner[slot],
             units.type[slot], units.position[slot], units.facing[slot],
             units.propulsion_window[slot], units.pose[slot], units.pose_since[slot],
             units.order[slot], units.order_flags[slot], units.destination[slot], units.party[slot],
             units.target[slot], units.nap[slot], units.nap_ticks[slot], units.leg[slot],
             units.waypoint[slot], units.swerve[slot], units.frustration[slot], units.effort[slot],
             units.stuck_behind[slot], units.yield_ticks[slot], units.held_up_ticks[slot]);
  }
}

std::span<const Body> TurnOrder::list(CellBox squares) {
  const bool outgrows_cache = world_.units.rows() > slots_per_chunk;
  if (outgrows_cache) foresee_bodies(squares);
  const std::span<Body> bodies = list_due(squares);
  // Whoever moves first has an edge in a crowd, so the direction alternates.
  if (world_.now() % 2 != 0) std::ranges::reverse(bodies);
  if (bodies.size() >= least_sorted) {
    put_leaders_first(bodies, world_.grid.origin() + Vec2{{squares.left}, {squares.top}} *
                                                         (1 << SpatialGrid::square_shift));
  }
  if (outgrows_cache) foresee_thinkers(bodies);
  return bodies;
}

std::span<Body> TurnOrder::list_due(CellBox squares) {
  std::size_t count = 0;
  for (std::int32_t row = squares.top; row <= squares.bottom; ++row) {
    const auto [first, end] = world_.grid.stretch(row, squares.left, squares.right);
    if (bodies_.size() < count + (end - first)) bodies_.resize(2 * (count + (end - first)));
    Body* listed = bodies_.data();
    // A list in place of a branch on each body, which would be as good as random.
    for (Body body = first; body < end; ++body) {
      listed[count] = body;
      count += turns_.has(body, Turn::due);
    }
  }
  return {bodies_.data(), count};
}

void TurnOrder::put_leaders_first(std::span<Body> bodies, Vec2 corner) {
  const SpatialGrid& grid = world_.grid;
  ranked_.resize(bodies.size());
  std::array<std::uint32_t, last_rank + 2> places{};
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const Body body = bodies[index];
    const Vec2 step = turns_.stride(body).offset();
    const Vec2 at = grid.position(body) - corner;
    const std::array<std::int32_t, 2> places_along{at.x.raw, at.y.raw};
    const std::array<std::int32_t, 2> steps_along{step.x.raw, step.y.raw};
    const std::size_t axis = abs(step.x) <= abs(step.y);
    const std::int32_t along = std::clamp(places_along[axis] >> rank_shift, 0, last_rank);
    // Those who jostle come last, in the alternating order, which is what undoes an arch.
    const auto rank = static_cast<std::uint32_t>((along ^ last_rank * (steps_along[axis] > 0)) |
                                                 last_rank * turns_.has(body, Turn::jostles));
    ranked_[index] = {body, rank};
    ++places[rank + 1];
  }
  std::partial_sum(places.begin(), places.end(), places.begin());
  for (const Ranked each : ranked_) bodies[places[each.rank]++] = each.body;
}

}  // namespace phalanx::core
