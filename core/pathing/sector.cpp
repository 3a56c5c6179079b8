#include "core/pathing/sector.hpp"

namespace phalanx::core {
namespace {

constexpr std::int32_t last_in_sector = sector_size - 1;

bool is_open_node(const BitGrid& open, Cell node) {
  return open.contains({node.x, node.y, node.x, node.y}) && open.at(node.x, node.y);
}

constexpr Cost step_cost(std::size_t direction) {
  return direction < 4 ? straight_cost : diagonal_cost;
}

constexpr Spot step_from(std::size_t spot, std::size_t direction) {
  return static_cast<Spot>(static_cast<std::int32_t>(spot) + compass[direction].y * sector_size +
                           compass[direction].x);
}

}  // namespace

Sector::Sector(const BitGrid& open, Cell origin) : origin_(origin) {
  find_steps(open);
  for (std::uint8_t side = 0; side < 4; ++side) {
    side_starts_[side] = portals_.size();
    find_portals(open, side);
  }
  find_costs();
}

void Sector::find_steps(const BitGrid& open) {
  // With a blocked frame all round, no step needs a bounds check.
  std::array<std::uint32_t, sector_size + 2> rows{};
  for (std::int32_t y = 0; y < sector_size && origin_.y + y < open.height(); ++y) {
    const std::uint64_t bits = open.row(origin_.y + y)[origin_.x >> 6] >> (origin_.x & 63);
    rows[to_size(y) + 1] = static_cast<std::uint32_t>(bits & 0xffff) << 1;
  }
  const auto at = [&](std::int32_t x, std::int32_t y) {
    return rows[to_size(y + 1)] >> (x + 1) & 1;
  };
  for (std::size_t spot = 0; spot < sector_area; ++spot) {
    const auto x = static_cast<std::int32_t>(spot % sector_size);
    const auto y = static_cast<std::int32_t>(spot / sector_size);
    unobstructed_ = unobstructed_ && at(x, y) != 0;
    for (std::size_t direction = 0; direction < compass.size(); ++direction) {
      const auto [dx, dy] = compass[direction];
      const std::uint32_t free = at(x, y) & at(x + dx, y + dy) & at(x + dx, y) & at(x, y + dy);
      steps_[spot] = static_cast<std::uint8_t>(steps_[spot] | free << direction);
    }
  }
}

void Sector::find_portals(const BitGrid& open, std::uint8_t side) {
  const Cell outward = compass[side];
  const std::int32_t edge = side % 2 == 0 ? 0 : last_in_sector;
  const auto node = [&](std::int32_t along) {
    return side < 2 ? Cell{origin_.x + edge, origin_.y + along}
                    : Cell{origin_.x + along, origin_.y + edge};
  };
  const auto crosses = [&](std::int32_t along) {
    const Cell inner = node(along);
    return along < sector_size && is_open_node(open, inner) &&
           is_open_node(open, {inner.x + outward.x, inner.y + outward.y});
  };
  const auto add = [&](std::int32_t along) {
    const auto rank = static_cast<std::uint8_t>(portals_.size() - side_starts_[side]);
    portals_.push_back({spot_of(node(along)), side, rank});
  };
  for (std::int32_t first = 0; first < sector_size; ++first) {
    if (!crosses(first)) continue;
    std::int32_t last = first;
    while (crosses(last + 1)) ++last;
    // Shortest routes hug the ends of an opening. No crossing is over four nodes from a portal.
    const std::int32_t width = last - first + 1;
    if (width > 3) add(first);
    if (width <= 3 || width > 9) add((first + last) / 2);
    if (width > 3) add(last);
    first = last;
  }
}

void Sector::find_costs() {
  costs_.reserve(portals_.size() * portals_.size());
  Costs costs{};
  for (const Portal from : portals_) {
    if (!unobstructed_) {
      costs.fill(no_way);
      costs[from.spot] = 0;
      spread(costs);
    }
    for (const Portal to : portals_) {
      const Cost cost =
          unobstructed_ ? octile_cost(node_at(from.spot), node_at(to.spot)) : costs[to.spot];
      costs_.push_back(static_cast<std::uint16_t>(std::min<Cost>(cost, UINT16_MAX)));
    }
  }
}

void Sector::spread(Costs& costs) const {
  // Sweeping down and up until nothing changes beats a priority queue at this size.
  const auto relax = [&](std::size_t spot, std::array<std::size_t, 4> directions) {
    Cost best = costs[spot];
    for (const std::size_t direction : directions) {
      const Cost barrier = (steps_[spot] >> direction & 1) != 0 ? 0 : no_way;
      best = std::min(best, (costs[step_from(spot, direction)] + step_cost(direction)) | barrier);
    }
    const bool lowered = best < costs[spot];
    costs[spot] = best;
    return lowered;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t spot = 0; spot < sector_area; ++spot) changed |= relax(spot, {2, 4, 6, 0});
    for (std::size_t spot = sector_area; spot-- > 0;) changed |= relax(spot, {3, 5, 7, 1});
    // With nothing in the way, one sweep each way reaches everything.
    if (unobstructed_) return;
  }
}

std::uint8_t Sector::downhill(const Costs& costs, Spot spot) const {
  for (std::uint8_t direction = 0; direction < no_direction; ++direction) {
    if ((steps_[spot] >> direction & 1) != 0 &&
        costs[step_from(spot, direction)] + step_cost(direction) == costs[spot]) {
      return direction;
    }
  }
  return no_direction;
}

}  // namespace phalanx::core
