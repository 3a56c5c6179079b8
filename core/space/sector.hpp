#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "core/space/nodes.hpp"

namespace phalanx::core {

inline constexpr int sector_shift = 4;
inline constexpr std::int32_t sector_size = 1 << sector_shift;
inline constexpr std::size_t sector_area = std::size_t{sector_size} * sector_size;

/// A node of a sector, counted row by row.
using Spot = std::uint8_t;

constexpr Spot spot_of(Cell node) {
  return static_cast<Spot>((node.y & (sector_size - 1)) * sector_size +
                           (node.x & (sector_size - 1)));
}

constexpr Cell node_at(Cell origin, std::size_t spot) {
  return {origin.x + static_cast<std::int32_t>(spot % sector_size),
          origin.y + static_cast<std::int32_t>(spot / sector_size)};
}

/// All that a sector depends on.
struct SectorShape {
  /// A bit for each open node.
  std::array<std::uint16_t, sector_size> rows{};
  /// For each side, a bit for each node from which the border can be crossed.
  std::array<std::uint16_t, 4> crossings{};

  static SectorShape read(const BitGrid& blocked, Nodes nodes, Cell origin);
  friend bool operator==(const SectorShape&, const SectorShape&) = default;
};

/// A crossing to the next sector. Its twin there has the same rank on the opposite side.
struct Portal {
  Spot spot;
  std::uint8_t side;
  std::uint8_t rank;
};

/// 16 by 16 nodes: their connected parts, the crossings on their borders, and the costs between
/// those. It does not know its place, so all places of one shape share it.
class Sector {
 public:
  /// A border alternating between open and blocked has eight.
  static constexpr std::size_t max_portals = 32;
  static constexpr std::uint16_t unconnected = UINT16_MAX;
  static constexpr std::uint8_t no_direction = 8;
  using Costs = std::array<Cost, sector_area>;

  explicit Sector(const SectorShape& shape);

  [[nodiscard]] const SectorShape& shape() const { return shape_; }
  [[nodiscard]] bool is_unobstructed() const { return unobstructed_; }

  /// Parts count from one. A blocked spot is in part zero.
  [[nodiscard]] std::uint8_t part_at(Spot spot) const { return parts_[spot]; }
  [[nodiscard]] std::uint8_t part_count() const { return part_count_; }

  [[nodiscard]] std::span<const Portal> portals() const { return portals_; }
  [[nodiscard]] std::size_t twin_of(Portal theirs) const {
    return side_starts_[theirs.side ^ 1U] + theirs.rank;
  }

  /// Whether it has the same parts and portals, so that to swap the two changes no region.
  [[nodiscard]] bool is_joined_like(const Sector& other) const;

  /// From one portal to each, without leaving the sector. Any thread may ask.
  [[nodiscard]] const std::uint16_t* costs_from(std::size_t portal) const {
    if (!has_costs_.load(std::memory_order_acquire)) find_costs();
    return costs_.data() + portal * portals_.size();
  }

  /// Lowers each cost to that of the best way, inside the sector, from any other.
  void spread(Costs& costs) const;

  /// The compass direction in which the cost falls as spread() had it rise. None at a source.
  [[nodiscard]] std::uint8_t downhill(const Costs& costs, Spot spot) const;

 private:
  void find_steps();
  void find_parts();
  void find_portals(std::uint8_t side);
  void find_costs() const;
  /// From up to eight portals, from number `first` on, to all.
  void find_costs_from(std::size_t first) const;

  std::vector<Portal> portals_;
  std::array<std::uint8_t, 4> side_starts_{};
  bool unobstructed_ = true;
  std::uint8_t part_count_ = 0;
  // Costs take most of the time to make, and many sectors are never searched.
  mutable std::atomic<bool> has_costs_ = false;
  mutable std::vector<std::uint16_t> costs_;
  mutable std::mutex finding_costs_;
  SectorShape shape_;
  /// For each spot, a bit for each compass direction that stays inside and cuts no corner.
  std::array<std::uint8_t, sector_area> steps_{};
  std::array<std::uint8_t, sector_area> parts_{};
};

}  // namespace phalanx::core
