#pragma once

#include <optional>
#include <vector>

#include "core/pathing/flow_field.hpp"
#include "core/state/chunks.hpp"

namespace phalanx::core {

/// The routes phase: gives each unit that wants to move a waypoint that it can walk straight to.
class Router {
 public:
  explicit Router(World& world) : world_(world), units_(world.units), routes_(world.routes) {}

  void run();

  /// Portals settled by all searches in this process: a measure of work, not state.
  [[nodiscard]] std::uint64_t search_work() const { return search_work_; }

 private:
  /// A flow field, and what it was made for.
  struct CachedField {
    FlowField field;
    const Clearance* clearance = nullptr;
    Cell end;
    std::uint64_t ground_version = 0;
  };

  void forget_routes();
  /// Any thread. True if the unit needs a route's help.
  bool plan(Slot slot);
  [[nodiscard]] bool goal_has_moved(Slot slot) const;
  [[nodiscard]] bool wants_new_waypoint(Slot slot) const;
  void set_course(Slot slot);

  void guide(Slot slot);
  [[nodiscard]] std::optional<std::uint32_t> present_route(Slot slot, const Clearance& clearance,
                                                           Region region) const;
  std::optional<std::uint32_t> shared_route(Slot slot, const Clearance& clearance, Region region,
                                            bool exact);
  std::optional<std::uint32_t> new_route(Slot slot, const Clearance& clearance, Region region);
  void join_route(Slot slot, std::uint32_t row);
  void follow_route(Slot slot, std::uint32_t row, Clearance& clearance);

  World& world_;
  Units& units_;
  Routes& routes_;
  SlotList guided_;
  std::uint32_t searches_left_ = 0;
  /// Where the last unit of this tick found its route; the next one probably wants the same.
  std::uint32_t likely_row_ = 0;
  std::vector<CachedField> fields_;
  std::uint64_t search_work_ = 0;
};

}  // namespace phalanx::core
