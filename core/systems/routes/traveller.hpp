#pragma once

#include <cstdint>
#include <optional>

#include <initializer_list>
#include "core/query/beat.hpp"
#include "core/query/ways.hpp"

namespace phalanx::core {

/// Keeps one unit's waypoint in view and on its way. It writes only to its own slot, so any thread
/// may run it.
class Traveller {
 public:
  Traveller(const World& world, Units& units, Slot slot)
      : world_(world),
        units_(units),
        routes_(world.routes),
        gates_(world.gates),
        slot_(slot),
        type_(world.type_of(slot)),
        intent_(world.intents[slot]),
        position_(units.position[slot]) {}

  /// Leaves the unit with Leg::pending if it needs a route.
  void update();

  /// The places at which its journey may end.
  [[nodiscard]] Goal goal() const;
  /// Only a group move counts, and only while the unit's place is far off.
  [[nodiscard]] bool travels_with_party() const;
  /// How far from its own goal that of a borrowed route may be.
  [[nodiscard]] Fixed slack() const;

  /// Whether a route leads where the unit wants to go, wherever it starts.
  [[nodiscard]] bool is_served_by(std::uint32_t route) const;
  /// The gate that ends the route's nearest leg, if that is near enough to make for.
  [[nodiscard]] std::optional<std::uint32_t> nearest_gate(std::uint32_t route) const;
  /// False if nothing of the gate is in view.
  bool join(std::uint32_t route, std::uint32_t gate);
  /// For a route that starts at the unit's own node.
  void set_out_on(std::uint32_t route);

  /// Spreads what units do now and then over the ticks.
  [[nodiscard]] Tick phase() const { return beat_of(world_, slot_); }

 private:
  [[nodiscard]] const Ground& ground() const { return known_ground(world_, slot_); }
  [[nodiscard]] bool sees(Vec2 point) const {
    return ground().clear_line(position_, point, type_.radius);
  }
  [[nodiscard]] bool goal_has_moved() const;
  [[nodiscard]] bool is_due_to_look() const;
  [[nodiscard]] bool has_same_goal(std::uint32_t route) const;
  [[nodiscard]] bool sees_goal_from(Vec2 point) const;
  [[nodiscard]] bool is_far_off(std::uint32_t route, std::int32_t times) const;

  bool go_direct();
  void plan_afresh();
  void ask_for_route();
  void follow_route();
  /// False if it must first get nearer to the gate.
  bool pass_gate(std::uint32_t route, std::uint32_t gate);
  [[nodiscard]] bool may_leave_route() const;
  [[nodiscard]] bool may_leave_gate() const;
  /// Makes for the place on the gate that is nearest to its lane and in view.
  bool head_for(std::uint32_t gate, std::uint8_t lane);
  /// For one that sees nothing of a gate: makes for the leg that leads to it. It tries places so
  /// many eighths of the way on from the nearest.
  bool head_for_leg(std::uint32_t gate, std::initializer_list<std::int32_t> tries = {7, 4, 1});
  /// Whether a crowd has carried it past a waypoint short of the gate. To wade back to that would
  /// plug the way.
  [[nodiscard]] bool has_overshot(std::uint32_t gate) const;
  bool step_onto_leg(std::uint32_t gate);
  void take(std::uint32_t route);

  const World& world_;
  Units& units_;
  const Routes& routes_;
  const Gates& gates_;
  Slot slot_;
  const UnitType& type_;
  const Intent& intent_;
  Vec2 position_;
};

}  // namespace phalanx::core
