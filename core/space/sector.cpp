#include "core/space/sector.hpp"
#include <algorithm>
#include <cstring>
#include <utility>

namespace phalanx::core {
namespace {

constexpr std::int32_t last_in_sector = sector_size - 1;

constexpr Cost step_cost(std::size_t direction) {
  return direction < 4 ? straight_cost : diagonal_cost;
}

constexpr Spot step_from(std::size_t spot, std::size_t direction) {
  return static_cast<Spot>(static_cast<std::int32_t>(spot) + compass[direction].y * sector_size +
                           compass[direction].x);
}

/// Sweeping down and up until nothing changes beats a priority queue at this size. `relax` is given
/// the directions of the spots that the sweep has been to.
template <class Relax>
void sweep_down(const Relax& relax) {
  for (std::size_t spot = 0; spot < sector_area; ++spot) relax(spot, {2, 4, 6, 0});
}

template <class Relax>
void sweep_up(const Relax& relax) {
  for (std::size_t spot = sector_area; spot-- > 0;) relax(spot, {3, 5, 7, 1});
}

/// The costs from several portals, spread side by side in whatever vectors the machine has.
constexpr std::size_t lane_count = 8;
#if defined(__GNUC__)
using Lanes [[gnu::vector_size(2 * lane_count)]] = std::int16_t;

Lanes relaxed(Lanes best, Lanes from, std::int16_t step) {
  return from + step < best ? from + step : best;
}
#else
using Lanes = std::array<std::int16_t, lane_count>;

Lanes relaxed(Lanes best, Lanes from, std::int16_t step) {
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    best[lane] = std::min(best[lane], static_cast<std::int16_t>(from[lane] + step));
  }
  return best;
}
#endif

constexpr std::int16_t unreached = 32000;
static_assert(sector_area * diagonal_cost < unreached);

}  // namespace

SectorShape SectorShape::read(const BitGrid& blocked, Nodes nodes, Cell origin) {
  std::array<std::uint64_t, sector_size + 2> framed{};
  nodes.read_open(blocked, {origin.x - 1, origin.y - 1}, framed);
  SectorShape shape;
  for (std::size_t y = 0; y < sector_size; ++y) {
    const std::uint64_t row = framed[y + 1];
    const std::uint64_t pairs = row & row >> 1;
    shape.rows[y] = static_cast<std::uint16_t>(row >> 1);
    shape.crossings[0] |= static_cast<std::uint16_t>((pairs & 1) << y);
    shape.crossings[1] |= static_cast<std::uint16_t>((pairs >> sector_size & 1) << y);
  }
  shape.crossings[2] = static_cast<std::uint16_t>((framed[0] & framed[1]) >> 1);
  shape.crossings[3] =
      static_cast<std::uint16_t>((framed[sector_size] & framed[sector_size + 1]) >> 1);
  return shape;
}

Sector::Sector(const SectorShape& shape) : shape_(shape) {
  find_steps();
  find_parts();
  for (std::uint8_t side = 0; side < 4; ++side) {
    side_starts_[side] = static_cast<std::uint8_t>(portals_.size());
    find_portals(side);
  }
}

void Sector::find_steps() {
  // With a blocked frame all round, no step needs a bounds check.
  std::array<std::uint32_t, sector_size + 2> rows{};
  for (std::size_t y = 0; y < sector_size; ++y) rows[y + 1] = std::uint32_t{shape_.rows[y]} << 1;
  for (std::int32_t y = 0; y < sector_size; ++y) {
    const auto shifted = [&](std::int32_t dx, std::int32_t dy) {
      return rows[to_size(y + dy + 1)] >> (dx + 1);
    };
    unobstructed_ = unobstructed_ && shape_.rows[to_size(y)] == UINT16_MAX;
    for (std::size_t direction = 0; direction < compass.size(); ++direction) {
      const Cell step = compass[direction];
      const std::uint32_t free =
          shifted(0, 0) & shifted(step.x, step.y) & shifted(step.x, 0) & shifted(0, step.y);
      for (std::int32_t x = 0; x < sector_size; ++x) {
        steps_[spot_of({x, y})] |= static_cast<std::uint8_t>((free >> x & 1) << direction);
      }
    }
  }
}

void Sector::find_parts() {
  std::array<Spot, sector_area> found{};
  for (std::size_t first = 0; first < sector_area; ++first) {
    if (parts_[first] != 0 || (shape_.rows[first / sector_size] >> first % sector_size & 1) == 0)
      continue;
    parts_[first] = ++part_count_;
    found[0] = static_cast<Spot>(first);
    for (std::size_t count = 1; count > 0;) {
      const Spot spot = found[--count];
      for (std::size_t side = 0; side < 4; ++side) {
        const Spot next = step_from(spot, side);
        if ((steps_[spot] >> side & 1) == 0 || parts_[next] != 0) continue;
        parts_[next] = part_count_;
        found[count++] = next;
      }
    }
  }
}

void Sector::find_portals(std::uint8_t side) {
  const std::int32_t edge = side % 2 == 0 ? 0 : last_in_sector;
  const auto crosses = [&](std::int32_t along) {
    return (shape_.crossings[side] >> along & 1) != 0;
  };
  const auto add = [&](std::int32_t along) {
    const auto rank = static_cast<std::uint8_t>(portals_.size() - side_starts_[side]);
    portals_.push_back({spot_of(side < 2 ? Cell{edge, along} : Cell{along, edge}), side, rank});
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

bool Sector::is_joined_like(const Sector& other) const {
  return part_count_ == other.part_count_ && shape_.crossings == other.shape_.crossings &&
         std::ranges::all_of(portals_, [&](Portal portal) {
           return parts_[portal.spot] == other.parts_[portal.spot];
         });
}

void Sector::find_costs() const {
  const std::lock_guard lock(finding_costs_);
  if (has_costs_.load(std::memory_order_relaxed)) return;
  costs_.resize(portals_.size() * portals_.size());
  for (std::size_t first = 0; first < portals_.size(); first += lane_count) find_costs_from(first);
  has_costs_.store(true, std::memory_order_release);
}

void Sector::find_costs_from(std::size_t first) const {
  const std::size_t count = portals_.size();
  const std::size_t sources = std::min(count - first, lane_count);
  Lanes far{};
  for (std::size_t lane = 0; lane < lane_count; ++lane) far[lane] = unreached;
  std::array<Lanes, sector_area> costs{};
  costs.fill(far);
  for (std::size_t lane = 0; lane < sources; ++lane) costs[portals_[first + lane].spot][lane] = 0;

  const auto relax = [&](std::size_t spot, std::array<std::size_t, 4> directions) {
    Lanes best = costs[spot];
    for (const std::size_t direction : directions) {
      const bool open = (steps_[spot] >> direction & 1) != 0;
      best = relaxed(best, costs[open ? step_from(spot, direction) : spot],
                     static_cast<std::int16_t>(step_cost(direction)));
    }
    costs[spot] = best;
  };
  // NOLINTNEXTLINE(*-suspicious-memory-comparison): lanes are whole numbers, without padding.
  for (std::array<Lanes, sector_area> before{}; std::memcmp(&before, &costs, sizeof costs) != 0;) {
    before = costs;
    sweep_down(relax);
    sweep_up(relax);
  }

  for (std::size_t lane = 0; lane < sources; ++lane) {
    for (std::size_t to = 0; to < count; ++to) {
      const std::int16_t cost = costs[portals_[to].spot][lane];
      costs_[(first + lane) * count + to] =
          cost == unreached ? unconnected : static_cast<std::uint16_t>(cost);
    }
  }
}

void Sector::spread(Costs& costs) const {
  bool lowered = false;
  const auto relax = [&](std::size_t spot, std::array<std::size_t, 4> directions) {
    Cost best = costs[spot];
    for (const std::size_t direction : directions) {
      const Cost barrier = (steps_[spot] >> direction & 1) != 0 ? 0 : no_way;
      best = std::min(best, (costs[step_from(spot, direction)] + step_cost(direction)) | barrier);
    }
    lowered |= best < costs[spot];
    costs[spot] = best;
  };
  sweep_down(relax);
  // With nothing in the way, one sweep each way reaches everything.
  do {
    lowered = false;
    sweep_up(relax);
    if (!std::exchange(lowered, false) || unobstructed_) return;
    sweep_down(relax);
  } while (lowered);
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
