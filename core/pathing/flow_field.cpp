#include "core/pathing/flow_field.hpp"

#include <algorithm>
#include <functional>

namespace phalanx::core {
namespace {

constexpr std::size_t lookahead_nodes = 48;

}  // namespace

void FlowField::reset(Clearance& clearance, Cell end, Cell toward) {
  clearance_ = &clearance;
  end_ = end;
  toward_ = toward;
  region_ = clearance.regions().at(end);
  work_ = 0;
  row_starts_.assign(to_size(clearance.sectors_down()), 0);
  patch_indices_.clear();
  patches_.clear();
  tiles_.clear();
  frontier_.clear();

  const std::uint32_t patch = patch_of(end);
  const Sector& sector = *patches_[patch].sector;
  Sector::Costs costs;
  costs.fill(no_way);
  costs[spot_of(end)] = 0;
  sector.spread(costs);
  for (std::size_t portal = 0; portal < sector.portals().size(); ++portal) {
    offer(patch, portal, costs[sector.portals()[portal].spot]);
  }
}

std::uint32_t FlowField::patch_of(Cell node) {
  std::uint32_t& row_start = row_starts_[to_size(node.y >> sector_shift)];
  if (row_start == 0) {
    row_start = static_cast<std::uint32_t>(patch_indices_.size()) + 1;
    patch_indices_.resize(row_start - 1 + to_size(clearance_->sectors_across()));
  }
  std::uint32_t& index = patch_indices_[row_start - 1 + to_size(node.x >> sector_shift)];
  if (index == 0) {
    patches_.push_back({.sector = &clearance_->sector_of(node)});
    patches_.back().costs.fill(no_way);
    index = static_cast<std::uint32_t>(patches_.size());
  }
  return index - 1;
}

std::pair<std::uint32_t, std::size_t> FlowField::twin_of(std::uint32_t patch, std::size_t portal) {
  const Sector& sector = *patches_[patch].sector;
  const Portal near = sector.portals()[portal];
  const Cell node = sector.node_at(near.spot);
  const std::uint32_t far =
      patch_of({node.x + compass[near.side].x, node.y + compass[near.side].y});
  return {far, patches_[far].sector->twin_of(near)};
}

void FlowField::offer(std::uint32_t patch, std::size_t portal, Cost cost) {
  Patch& known = patches_[patch];
  if (cost >= known.costs[portal]) return;
  known.costs[portal] = cost;
  const Cell node = known.sector->node_at(known.sector->portals()[portal].spot);
  const std::uint64_t estimate = cost + octile_cost(node, toward_);
  frontier_.push_back(estimate << 32 | (patch * Sector::max_portals + portal));
  std::push_heap(frontier_.begin(), frontier_.end(), std::greater<>());
}

Cost FlowField::settle(std::uint32_t patch, std::size_t portal) {
  while ((patches_[patch].settled >> portal & 1) == 0 && !frontier_.empty()) {
    std::pop_heap(frontier_.begin(), frontier_.end(), std::greater<>());
    const auto packed = static_cast<std::uint32_t>(frontier_.back());
    frontier_.pop_back();
    const auto at = static_cast<std::uint32_t>(packed / Sector::max_portals);
    const std::size_t from = packed % Sector::max_portals;
    if ((patches_[at].settled >> from & 1) != 0) continue;
    patches_[at].settled |= 1U << from;
    ++work_;

    const Cost cost = patches_[at].costs[from];
    const Sector& sector = *patches_[at].sector;
    for (std::size_t to = 0; to < sector.portals().size(); ++to) {
      offer(at, to, cost + sector.cost_between(from, to));
    }
    const auto [far, twin] = twin_of(at, from);
    offer(far, twin, cost + straight_cost);
  }
  return patches_[patch].costs[portal];
}

void FlowField::build_tile(std::uint32_t patch) {
  const Sector& sector = *patches_[patch].sector;
  Sector::Costs costs;
  costs.fill(no_way);
  Directions directions;
  directions.fill(Sector::no_direction);
  for (std::size_t index = 0; index < sector.portals().size(); ++index) {
    const Portal portal = sector.portals()[index];
    // Asking for a portal of another region would drain the whole search.
    if (clearance_->regions().at(sector.node_at(portal.spot)) != region_) continue;
    const auto [far, twin] = twin_of(patch, index);
    const Cost cost = settle(far, twin) + straight_cost;
    if (cost >= costs[portal.spot]) continue;
    costs[portal.spot] = cost;
    directions[portal.spot] = portal.side;
  }
  if (sector.node_at(spot_of(end_)) == end_) costs[spot_of(end_)] = 0;
  sector.spread(costs);
  for (std::size_t spot = 0; spot < sector_area; ++spot) {
    const std::uint8_t inward = sector.downhill(costs, static_cast<Spot>(spot));
    if (inward != Sector::no_direction) directions[spot] = inward;
  }
  tiles_.push_back({.directions = directions});
  patches_[patch].tile = static_cast<std::uint32_t>(tiles_.size());
}

FlowField::Tile& FlowField::tile_at(Cell node) {
  const std::uint32_t patch = patch_of(node);
  if (patches_[patch].tile == 0) build_tile(patch);
  return tiles_[patches_[patch].tile - 1];
}

Vec2 FlowField::next_waypoint(const Ground& ground, Vec2 from, Fixed radius) {
  // A crowd treads the same nodes, so each node's answer is kept, and mostly serves as it is.
  const Cell node = clearance_->node_at(from);
  std::array<std::int8_t, 2> shortcut = tile_at(node).shortcuts[spot_of(node)];
  if (shortcut[0] == 0 && shortcut[1] == 0) {
    const Cell far =
        farthest_in_view(ground, clearance_->centre_of(node), cell_size * clearance_->size() / 2);
    shortcut = {static_cast<std::int8_t>(far.x - node.x), static_cast<std::int8_t>(far.y - node.y)};
    tile_at(node).shortcuts[spot_of(node)] = shortcut;
  }
  const Vec2 usual = clearance_->centre_of({node.x + shortcut[0], node.y + shortcut[1]});
  if (ground.clear_line(from, usual, radius)) return usual;
  return clearance_->centre_of(farthest_in_view(ground, from, radius));
}

Cell FlowField::farthest_in_view(const Ground& ground, Vec2 from, Fixed radius) {
  std::array<Cell, lookahead_nodes> way;
  std::size_t count = 0;
  Cell node = way[count++] = clearance_->node_at(from);
  const Directions* directions = &tile_at(node).directions;
  while (count < way.size() && node != end_) {
    const std::uint8_t direction = (*directions)[spot_of(node)];
    if (direction == Sector::no_direction) break;
    const Cell next{node.x + compass[direction].x, node.y + compass[direction].y};
    if (((next.x ^ node.x) | (next.y ^ node.y)) >= sector_size)
      directions = &tile_at(next).directions;
    node = way[count++] = next;
  }

  // The body's own node is always in view. Beyond it, bisection finds one that is at the edge of
  // view, which is all that a corner needs.
  std::size_t seen = 0;
  std::size_t unseen = count;
  for (std::size_t probe = count - 1; probe > seen; probe = (seen + unseen) / 2) {
    (ground.clear_line(from, clearance_->centre_of(way[probe]), radius) ? seen : unseen) = probe;
  }
  return way[seen];
}

}  // namespace phalanx::core
