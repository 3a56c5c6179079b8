#pragma once

#include <cstdint>

#include <span>
#include <vector>
#include "core/world/world.hpp"

namespace phalanx::core {

/// Finds the routes that the latest changes of the ground have blocked or made needlessly long.
class RouteReview {
 public:
  RouteReview(const World& world, Routes& routes);

  /// True if it has voided any part of a route.
  bool run();

  // Any thread may call these three.
  /// Has the unit plan again if its route has been voided. True if so.
  bool check_route(Units& units, Slot slot) const;
  /// False only if nothing has just closed between any of them and its waypoint.
  [[nodiscard]] bool may_bar(std::span<const Slot> slots) const;
  /// Has the unit look again if something has. True if so.
  bool check_way(Units& units, Slot slot) const;

 private:
  struct Opening {
    Vec2 centre;
    OwnerSet viewers = 0;
    /// A bit for each kind of body to which it is a new way.
    std::uint64_t new_way_for = 0;
  };

  void mark_closings();
  [[nodiscard]] bool is_near_closing(CellBox cells) const;
  void check_legs(std::uint32_t route);
  void list_openings();
  void check_openings(std::uint32_t route);
  void check_short_route(std::uint32_t route);
  /// All that are within `reach` of `centre`, and others in the same rows.
  [[nodiscard]] std::span<const Opening> openings_near(Vec2 centre, Fixed reach) const;

  const World& world_;
  Routes& routes_;
  /// A bit for each block of cells in which something has closed, and the box round them all.
  BitGrid closings_;
  CellBox closed_blocks_{0, 0, -1, -1};
  /// From the top of the map down.
  std::vector<Opening> openings_;
  std::uint64_t any_new_way_for_ = 0;
};

}  // namespace phalanx::core
