#pragma once

#include <optional>

#include "core/systems/movement/stepper.hpp"

namespace phalanx::core {

/// One unit's step toward its waypoint. There is no plan for the crowd as a whole: surrounds,
/// queues and parked groups all come from how a walker treats the one body in its way.
class Walker {
 public:
  Walker(Tile& tile, Body body);

  void walk();

 private:
  // In notches off the course: the widest detour, and how fast a detour turns back.
  static constexpr std::int32_t widest_detour = 14;
  static constexpr std::int32_t hug = 3;
  /// A walker this frustrated now and then steps any way at all, so that no jam is for ever.
  static constexpr std::int32_t patience = 12;

  // walker.cpp: finding a step among others that move.
  bool is_standing_aside();
  Step steer();
  /// False if nobody was close ahead.
  bool let_leaders_go();
  /// Gives the index of the neighbour that is most in the way, or none.
  std::uint32_t keep_headway();
  [[nodiscard]] bool is_obstacle(Slot other) const;
  /// False if the walker stays where it is for this tick.
  bool deal_with(const Neighbour& other, std::int32_t side);
  Step slip_past(std::int32_t side);
  Step squeeze_through();
  void note_progress();
  [[nodiscard]] bool has_stepped() const {
    return tile_.turns().has(stepper_.body(), Turn::stepped);
  }

  [[nodiscard]] bool is_in_narrows() const {
    return tile_.turns().has(stepper_.body(), Turn::in_narrows);
  }

  // waiting.cpp: napping in a jam.
  void nap_if_it_can();
  [[nodiscard]] bool may_rest_behind_front(Tick ticks) const;
  void nap_in_press(Tick most_ticks);
  /// For one so far back that it has only to follow the one in front.
  void follow_in_nap(Tick ticks);
  /// For one that found no step: whether all that it can do is wait for the one in its way.
  [[nodiscard]] bool is_in_line() const;
  [[nodiscard]] bool is_stuck_in_fight() const;

  // detour.cpp: going round those that will not.
  Step work_round();
  Step shoulder_in(std::int32_t side);
  /// Whether it is at most this many of its own radii short of its quarry.
  [[nodiscard]] bool is_in_reach_but_for(std::int32_t radii) const;
  [[nodiscard]] bool is_wedged_before_quarry(Slot other) const;
  /// Whether those beside it have other targets. Round one that all share there is an opening to
  /// find, but along a front there seldom is.
  [[nodiscard]] bool is_at_front() const;

  // arrival.cpp: ending a walk among others.
  bool trade_places(const Neighbour& other);
  [[nodiscard]] bool is_content_beside(const Neighbour& other) const;

  Tile& tile_;
  const World& world_;
  Units& units_;
  Stepper stepper_;
  Slot slot_;
  Intent& intent_;
  /// The step that it would take if nothing were in the way.
  Vec2 straight_;
  Fixed pace_;
  bool hindered_ = false;
  Slot in_way_ = 0;
};

}  // namespace phalanx::core
