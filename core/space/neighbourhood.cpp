#include "core/space/neighbourhood.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <span>

namespace phalanx::core {

Neighbourhood::Neighbourhood(const BitGrid& blocked, Nodes nodes, Cell middle)
    : nodes_(nodes), corner_{middle.x - side / 2, middle.y - side / 2} {
  nodes.read_open(blocked, corner_, std::span(open_).subspan(1, side));
}

bool Neighbourhood::has(const Rows& rows, Cell node) const {
  const std::int32_t x = node.x - corner_.x;
  const std::int32_t y = node.y - corner_.y;
  return x >= 0 && y >= 0 && x < side && y < side && (rows[to_size(y + 1)] >> x & 1) != 0;
}

Neighbourhood::Rows Neighbourhood::only(CellBox nodes) const {
  Rows rows{};
  const std::int32_t left = std::max(nodes.left - corner_.x, 0);
  const std::int32_t right = std::min(nodes.right - corner_.x, side - 1);
  for (std::int32_t y = std::max(nodes.top - corner_.y, 0);
       left <= right && y <= std::min(nodes.bottom - corner_.y, side - 1); ++y) {
    rows[to_size(y + 1)] = span_bits(0, left, right);
  }
  return rows;
}

void Neighbourhood::set_open(CellBox nodes, bool open) {
  const Rows box = only(nodes);
  for (std::size_t y = 0; y < box.size(); ++y)
    open_[y] = open ? open_[y] | box[y] : open_[y] & ~box[y];
}

void Neighbourhood::close_round(Vec2 centre, Fixed radius) {
  const Cell least = nodes_.at(centre - Vec2{radius, radius});
  const Cell most = nodes_.at(centre + Vec2{radius, radius});
  for (std::int32_t y = least.y; y <= most.y; ++y) {
    for (std::int32_t x = least.x; x <= most.x; ++x) {
      if (!is_open({x, y}) || !within(nodes_.centre_of({x, y}), centre, radius)) continue;
      open_[to_size(y - corner_.y + 1)] &= ~(std::uint64_t{1} << (x - corner_.x));
    }
  }
}

bool Neighbourhood::grow(Rows& rows) const {
  // With a copy to read from, several rows are worked on at once.
  const Rows before = rows;
  std::uint64_t added = 0;
  for (std::size_t y = 1; y <= side; ++y) {
    const std::uint64_t row = before[y];
    rows[y] = row | ((row << 1 | row >> 1 | before[y - 1] | before[y + 1]) & open_[y]);
    added |= rows[y] ^ row;
  }
  return added != 0;
}

void Neighbourhood::keep_within(Cell from, std::int32_t steps) {
  Rows reached = only({from.x, from.y, from.x, from.y});
  while (steps-- > 0 && grow(reached)) {
  }
  open_ = reached;
}

bool Neighbourhood::has_node_in(const Goal& goal) const {
  const std::int32_t middle = std::clamp(nodes_.at(goal.centre).x - corner_.x, 0, side - 1);
  for (std::int32_t y = 0; y < side; ++y) {
    // If any node of a row is in the goal, so is the nearest to its middle on that side.
    const std::uint64_t right = open_[to_size(y + 1)] >> middle;
    const std::uint64_t left = open_[to_size(y + 1)] << (63 - middle);
    const auto is_in = [&](std::int32_t x) {
      return goal.contains(nodes_.centre_of({corner_.x + x, corner_.y + y}));
    };
    if ((right != 0 && is_in(middle + std::countr_zero(right))) ||
        (left != 0 && is_in(middle - std::countl_zero(left)))) {
      return true;
    }
  }
  return false;
}

std::uint32_t Neighbourhood::ways_into(CellBox nodes, std::int32_t margin) {
  const Rows around = only(nodes.grown(margin));
  for (std::size_t y = 1; y <= side; ++y) open_[y] &= around[y];
  set_open(nodes, false);
  const Rows rim = only(nodes.grown(1));
  const Rows inside = only(nodes.grown(margin - 1));
  std::uint32_t ways = 0;
  for (std::size_t y = 1; y <= side; ++y) {
    while (const std::uint64_t seeds = rim[y] & open_[y]) {
      Rows piece{};
      piece[y] = seeds & (~seeds + 1);
      while (grow(piece)) {
      }
      std::uint64_t at_edge = 0;
      for (std::size_t row = 1; row <= side; ++row) {
        at_edge |= piece[row] & ~inside[row];
        open_[row] &= ~piece[row];
      }
      ways += at_edge != 0 ? 1 : 0;
    }
  }
  return ways;
}

bool Neighbourhood::is_clear_between(Cell from, Cell to) const {
  const Vec2 start = nodes_.centre_of(from);
  const Vec2 along = nodes_.centre_of(to) - start;
  const std::int32_t samples = 2 * std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  for (std::int32_t sample = 1; sample < samples; ++sample) {
    // A body between nodes covers some of each of them.
    const Vec2 point = start + share_of(along, sample, samples);
    const Fixed half = cell_size / 2 - Fixed{1};
    const Cell least = nodes_.at(point - Vec2{half, half});
    const Cell most = nodes_.at(point + Vec2{half, half});
    if (!is_open(least) || !is_open(most) || !is_open({least.x, most.y}) ||
        !is_open({most.x, least.y}))
      return false;
  }
  return true;
}

std::vector<Vec2> Neighbourhood::find_way(Cell from, Cell to) const {
  std::vector<Rows> waves{only({to.x, to.y, to.x, to.y})};
  while (!has(waves.back(), from)) {
    Rows next = waves.back();
    if (!grow(next)) return {};
    waves.push_back(next);
  }
  std::vector<Vec2> bends;
  Cell last_bend = from;
  Cell node = from;
  for (std::size_t wave = waves.size() - 1; wave-- > 0;) {
    // Trying the axes by turns makes a staircase, which is nearer to the straight line.
    for (std::size_t turn = 0; turn < 4; ++turn) {
      const Cell step = compass[(turn + 2 * wave) % 4];
      const Cell next{node.x + step.x, node.y + step.y};
      if (!has(waves[wave], next)) continue;
      if (!is_clear_between(last_bend, next)) bends.push_back(nodes_.centre_of(last_bend = node));
      node = next;
      break;
    }
  }
  bends.push_back(nodes_.centre_of(to));
  return bends;
}

}  // namespace phalanx::core
