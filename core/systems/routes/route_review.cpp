#include "core/systems/routes/route_review.hpp"

#include <algorithm>

#include <bit>
#include <numeric>
#include "core/query/ways.hpp"
#include "core/space/clearance.hpp"
#include "core/space/neighbourhood.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {

namespace {

constexpr int closing_shift = 4;

/// An opening is a new way if the ground on its two sides is not joined within this many nodes.
constexpr std::int32_t opening_margin = 6;
/// A route that falls short is tried again after any opening that is this near to its gap.
constexpr Fixed second_try_detour = 2048_fx;
constexpr Fixed least_saving = 96_fx;

constexpr unsigned sizes_of_a_class = 16;

/// One bit, for the route's movement class and body size.
std::uint64_t kind_of(const Routes& routes, std::uint32_t route) {
  return std::uint64_t{1} << (static_cast<unsigned>(routes.movement[route]) * sizes_of_a_class +
                              routes.size[route]);
}

}  // namespace

RouteReview::RouteReview(const World& world, Routes& routes)
    : world_(world),
      routes_(routes),
      closings_((world.terrain.width() >> closing_shift) + 1,
                (world.terrain.height() >> closing_shift) + 1) {}

bool RouteReview::run() {
  const GroundChanges& changes = world_.ground_changes;
  mark_closings();
  if (changes.rows() == 0) return false;
  list_openings();
  const auto voided_legs = [&] {
    const auto firsts = routes_.valid_from.values();
    return std::reduce(firsts.begin(), firsts.end(), std::uint64_t{0});
  };
  const std::uint64_t before = voided_legs();
  for_each_row(world_, routes_, [&](std::uint32_t route) {
    if (is_near_closing(routes_.bounds[route])) check_legs(route);
    if (openings_.empty() || routes_.valid_from[route] >= routes_.gate_count[route]) return;
    if ((routes_.notes[route] & Routes::falls_short) != 0) {
      check_short_route(route);
    } else if ((any_new_way_for_ & kind_of(routes_, route)) != 0) {
      check_openings(route);
    }
  });
  return voided_legs() != before;
}

void RouteReview::mark_closings() {
  const GroundChanges& changes = world_.ground_changes;
  CellBox& all = closed_blocks_;
  if (all.left <= all.right) closings_.fill(all, false);
  all = {INT16_MAX, INT16_MAX, -1, -1};
  for (std::uint32_t change = 0; change < changes.rows(); ++change) {
    if (changes.opened[change] != 0) continue;
    const CellBox blocks = changes.cells[change].coarser(closing_shift);
    closings_.fill(blocks, true);
    all = {std::min(all.left, blocks.left), std::min(all.top, blocks.top),
           std::max(all.right, blocks.right), std::max(all.bottom, blocks.bottom)};
  }
}

bool RouteReview::is_near_closing(CellBox cells) const {
  const CellBox blocks = cells.coarser(closing_shift);
  return blocks.meets(closed_blocks_) && closings_.any(closings_.clip(blocks));
}

void RouteReview::check_legs(std::uint32_t route) {
  const Ground& ground = world_.grounds.known(routes_.movement[route], routes_.owner[route]);
  // A hair less than the body, since a taut leg may graze a corner.
  const Fixed radius = Nodes{routes_.size[route]}.radius() - 1_fx;
  const std::uint32_t first = routes_.first_gate[route];
  for (std::uint32_t index = routes_.gate_count[route]; index-- > routes_.valid_from[route];) {
    const Vec2 from = world_.gates.point[first + std::max(index, 1U) - 1];
    const Vec2 to = world_.gates.point[first + index];
    if (!is_near_closing(swept_cells(from, to, radius)) || ground.clear_line(from, to, radius))
      continue;
    routes_.valid_from[route] = index + 1;
    return;
  }
}

void RouteReview::list_openings() {
  const GroundChanges& changes = world_.ground_changes;
  openings_.clear();
  any_new_way_for_ = 0;
  std::uint64_t kinds = 0;
  for (std::uint32_t route = 0; route < routes_.rows(); ++route) kinds |= kind_of(routes_, route);
  for (std::uint32_t change = 0; change < changes.rows() && kinds != 0; ++change) {
    if (changes.opened[change] == 0) continue;
    const CellBox cells = changes.cells[change];
    const Cell middle{(cells.left + cells.right + 1) / 2, (cells.top + cells.bottom + 1) / 2};
    Opening opening{{cell_size * middle.x, cell_size * middle.y}, changes.viewers[change]};
    for (std::uint64_t left = kinds; left != 0; left &= left - 1) {
      const auto kind = static_cast<unsigned>(std::countr_zero(left));
      const Nodes nodes{static_cast<std::uint8_t>(kind % sizes_of_a_class)};
      const BitGrid& blocked =
          world_.grounds.actual(static_cast<MovementClass>(kind / sizes_of_a_class)).blocked();
      if (Neighbourhood(blocked, nodes, middle).ways_into(nodes.touching(cells), opening_margin) >
          1)
        opening.new_way_for |= std::uint64_t{1} << kind;
    }
    any_new_way_for_ |= opening.new_way_for;
    openings_.push_back(opening);
  }
  // What they do to a route does not depend on their order, so ties do not matter.
  std::ranges::sort(openings_, {}, [](const Opening& opening) { return opening.centre.y; });
}

std::span<const RouteReview::Opening> RouteReview::openings_near(Vec2 centre, Fixed reach) const {
  const auto y_of = [](const Opening& opening) { return std::int64_t{opening.centre.y.raw}; };
  return {std::ranges::lower_bound(openings_, std::int64_t{centre.y.raw} - reach.raw, {}, y_of),
          std::ranges::upper_bound(openings_, std::int64_t{centre.y.raw} + reach.raw, {}, y_of)};
}

void RouteReview::check_openings(std::uint32_t route) {
  const Gates& gates = world_.gates;
  const std::uint32_t first = routes_.first_gate[route];
  const Vec2 end = gates.point[routes_.last_gate(route)];
  const Fixed whole = std::max(gates.remaining[first], 0_fx);
  for (const Opening& opening : openings_near(end, whole)) {
    if ((opening.new_way_for & kind_of(routes_, route)) == 0 ||
        !includes(opening.viewers, routes_.owner[route]) || !within(opening.centre, end, whole))
      continue;
    const Fixed beyond = length(end - opening.centre) + least_saving;
    for (std::uint32_t index = 0; index + 1 < routes_.gate_count[route] &&
                                  beyond + length(opening.centre - gates.point[first + index]) <
                                      gates.remaining[first + index];
         ++index) {
      routes_.valid_from[route] = std::max(routes_.valid_from[route], index + 2);
    }
  }
}

void RouteReview::check_short_route(std::uint32_t route) {
  const Vec2 end = world_.gates.point[routes_.last_gate(route)];
  const Vec2 goal = routes_.goal[route];
  const Fixed gap = length(goal - end);
  const auto is_on_the_way = [&](const Opening& opening) {
    return includes(opening.viewers, routes_.owner[route]) &&
           within(opening.centre, end, gap + second_try_detour) &&
           length(opening.centre - end) + length(goal - opening.centre) < gap + second_try_detour;
  };
  // A way that opens far off counts only if it has joined ground that lies nearer to the goal.
  const auto can_get_nearer = [&] {
    const Clearance& clearance = world_.grounds.known(routes_.movement[route], routes_.owner[route])
                                     .clearance(Nodes{routes_.size[route]}.radius());
    const Region region = clearance.region_at(end);
    return gap > cell_size * 2 && region != 0 &&
           clearance.nearest_in(region, {goal}, gap - cell_size * 2);
  };
  if (std::ranges::any_of(openings_near(end, gap + second_try_detour), is_on_the_way) ||
      ((any_new_way_for_ & kind_of(routes_, route)) != 0 && can_get_nearer())) {
    routes_.valid_from[route] = routes_.gate_count[route];
  }
}

bool RouteReview::check_route(Units& units, Slot slot) const {
  const std::uint32_t link = units.route[slot];
  if (link == 0 || units.gate[slot] - routes_.first_gate[link - 1] >= routes_.valid_from[link - 1])
    return false;
  units.leg[slot] = Leg::none;
  return true;
}

bool RouteReview::may_bar(std::span<const Slot> slots) const {
  if (closed_blocks_.left > closed_blocks_.right || slots.empty()) return false;
  const Units& units = world_.units;
  Vec2 least = units.position[slots[0]];
  Vec2 most = least;
  for (const Slot slot : slots) {
    const Vec2 from = units.position[slot];
    const Vec2 to = from + (units.waypoint[slot] - from) * (units.leg[slot] != Leg::none);
    least = {std::min({least.x, from.x, to.x}), std::min({least.y, from.y, to.y})};
    most = {std::max({most.x, from.x, to.x}), std::max({most.y, from.y, to.y})};
  }
  return is_near_closing(swept_cells(least, most, Fixed::from_int(max_radius)));
}

bool RouteReview::check_way(Units& units, Slot slot) const {
  if (units.leg[slot] == Leg::none || units.leg[slot] == Leg::pending ||
      !world_.intents[slot].moves() ||
      !is_near_closing(
          swept_cells(units.position[slot], units.waypoint[slot], world_.type_of(slot).radius)))
    return false;
  units.set_flag(slot, OrderFlag::scraped, true);
  return true;
}

}  // namespace phalanx::core
