#pragma once

#include <optional>

#include "core/movement/right_of_way.hpp"
#include "core/movement/stepper.hpp"

namespace phalanx::core {

/// One unit's step toward its waypoint. There is no plan for the crowd as a whole: surrounds,
/// queues and parked groups all come from how a walker treats the one body in its way.
class Walker {
 public:
  Walker(World& world, Body body, Neighbours& neighbours, Usher& usher);

  void walk();

 private:
  // walker.cpp: finding a step.
  [[nodiscard]] bool is_waiting_its_turn();
  std::optional<Step> steer();
  /// For when the body in the way will move on.
  std::optional<Step> slip_past(std::int32_t side);
  /// For when it will stay.
  std::optional<Step> work_round();
  [[nodiscard]] const Neighbour* first_in_way() const;
  [[nodiscard]] bool is_obstacle(Slot other) const;
  [[nodiscard]] bool is_in_arch_with(const Neighbour& other) const;
  [[nodiscard]] bool goes_first(const Neighbour& other) const;
  void keep_distance();
  void note_progress();

  // arrival.cpp: ending a walk among others.
  bool trade_places(const Neighbour& other);
  [[nodiscard]] bool is_content_beside(const Neighbour& other) const;

  World& world_;
  Units& units_;
  Usher& usher_;
  Stepper stepper_;
  Slot slot_;
  Intent& intent_;
  /// The step that it would take if nothing were in the way.
  Vec2 straight_;
  bool hindered_ = false;
};

}  // namespace phalanx::core
