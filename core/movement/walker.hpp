#pragma once

#include <optional>

#include "core/movement/neighbours.hpp"
#include "core/state/world.hpp"

namespace phalanx::core {

inline void set_position(World& world, Body body, Vec2 position) {
  world.grid.x[body] = position.x.raw;
  world.grid.y[body] = position.y.raw;
  world.units.position[world.grid.slot[body]] = position;
}

/// One unit's step in one tick. There is no plan for the crowd as a whole: surrounds, lanes and
/// queues all come from how a walker treats the one body in its way.
class Walker {
 public:
  Walker(World& world, Body body, Neighbours& neighbours);

  Pose walk();

 private:
  struct Step {
    Angle direction;
    Vec2 offset;
  };

  /// What a body in the way is to the walker.
  enum class Encounter : std::uint8_t {
    /// It will move on, or aside. Slip past it if that is easy, and otherwise wait.
    passing,
    /// It is coming the other way. Keep right.
    oncoming,
    /// It will stay. Work round it.
    obstacle,
  };

  // walker.cpp: finding and taking a step.
  std::optional<Step> try_step(Angle direction, Vec2 offset);
  std::optional<Step> try_notch(std::int32_t notch);
  std::optional<Step> steer();
  std::optional<Step> slip(std::int32_t side, std::int32_t widest);
  std::optional<Step> creep();
  std::optional<Step> work_round();
  std::optional<Step> give_way();
  Pose take(const std::optional<Step>& step);
  void note_progress(Vec2 moved);

  // etiquette.cpp: dealing with others.
  [[nodiscard]] const Neighbour* first_in_way() const;
  [[nodiscard]] bool is_friend(Slot other) const;
  [[nodiscard]] bool is_under_way(Slot other) const;
  [[nodiscard]] bool is_oncoming(Slot other) const;
  [[nodiscard]] bool makes_way(Slot other) const;
  void keep_right();
  Encounter meet(const Neighbour& other);
  void shove(const Neighbour& other, Angle direction, std::uint8_t ticks);
  void pass_shove_on();
  bool trade_places(const Neighbour& other);
  void settle_beside(const Neighbour& other);

  World& world_;
  Units& units_;
  Neighbours& neighbours_;
  Body body_;
  Slot slot_;
  const UnitType& type_;
  const Intent& intent_;
  Vec2 position_;
  Fixed stride_;
  Angle course_;
  /// The step that it would take if nothing were in the way.
  Vec2 straight_;
  std::uint32_t blocked_notches_ = 0;
  bool hindered_ = false;
};

}  // namespace phalanx::core
