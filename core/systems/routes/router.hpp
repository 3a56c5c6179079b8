#pragma once

#include <cstdint>
#include <vector>

#include <memory>
#include "core/systems/routes/planner.hpp"
#include "core/systems/routes/route_review.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {

/// The routes phase: gives each unit that wants to move a waypoint that it can walk straight to.
class Router {
 public:
  explicit Router(World& world) : world_(world), units_(world.units) {}

  /// The grid must be this tick's.
  void run();
  /// After the state has been replaced.
  void rebuild_caches() { store_.reindex(); }
  /// Works out ahead what the first searches on a large map would otherwise wait for.
  void prepare() const;

  /// The work of all searches in this process: a measure, not state.
  [[nodiscard]] std::uint64_t search_work() const { return planner_.work(); }

 private:
  void foresee(Slot slot) const;
  void guide(Slot slot, bool any_voided);
  void help_held_up();
  /// Sends the unit and its company by another gap, if there is one.
  void bypass_plug(Slot slot);
  /// A copy of the ground that the unit knows, on which to try out changes.
  Ground& trial_ground(Slot slot);
  void set_course(Slot slot);

  World& world_;
  Units& units_;
  RouteStore store_{world_, world_.routes, world_.gates};
  RouteReview review_{world_, world_.routes};
  Planner planner_{world_, world_.match, units_, store_};
  /// Those that wait for a route, or are held up.
  SlotList noted_;
  std::vector<Slot> askers_;
  std::vector<Slot> held_up_;
  /// It is kept, since only what differs need then be worked out again.
  std::unique_ptr<Ground> trial_ground_;
};

}  // namespace phalanx::core
