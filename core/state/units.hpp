#pragma once

#include <cstdint>

#include <algorithm>
#include "core/content/scenario.hpp"
#include "phalanx/core/ids.hpp"
#include "phalanx/sim/table.hpp"

namespace phalanx::core {

/// A row of the unit table. Row 0 is never used, so that zero means "none" and can be looked up.
using Slot = std::uint32_t;

inline constexpr int slot_bits = 21;
inline constexpr std::uint32_t max_slots = 1U << slot_bits;
inline constexpr std::uint32_t last_generation = UINT32_MAX >> slot_bits;

constexpr Slot slot_of(EntityId id) { return static_cast<std::uint32_t>(id) & (max_slots - 1); }
constexpr std::uint32_t generation_of(EntityId id) {
  return static_cast<std::uint32_t>(id) >> slot_bits;
}
constexpr EntityId make_id(Slot slot, std::uint32_t generation) {
  return static_cast<EntityId>(generation << slot_bits | slot);
}

/// What others need to know of an entity. A parallel pass may read other units' status
/// bits, so none may write them.
struct Status {
  enum Bit : std::uint16_t {
    alive = 1,
    /// Out of the world, as inside a mine.
    hidden = 2,
    /// Waits for room to stand in. Until then it neither blocks nor acts.
    unplaced = 4,
    /// Invisible, for whichever reason.
    veiled = 8,
    /// By a status, which the vision phase then turns into a veil.
    invisible = 16,
    /// A status lets it through other bodies.
    intangible = 32,
    /// On a gold run, and exempt from bodies.
    hauling = 64,
    /// A building that is still going up.
    unfinished = 128,
    stunned = 256,
    /// Rooted or disarmed. Its type's status flags say which.
    hampered = 512,
    /// In the cast time of the ability that its order names, or channelling it.
    casting = 1024,
    channelling = 2048,
    /// Hidden in a carrier.
    aboard = 4096,
    /// Hidden by an extension.
    withdrawn = 8192,
    /// Any of the reasons for which bodies do not keep it out.
    passing = unplaced | intangible | hauling,
  };
};

/// Whether it keeps other ground bodies out.
inline bool is_solid(const UnitType& type, std::uint16_t status) {
  return type.solid && !type.flying && !type.has_footprint() && (status & Status::passing) == 0;
}

/// Notes on how an order is going. In a parallel pass, only the unit itself reads them.
struct OrderFlag {
  enum Bit : std::uint8_t {
    /// Idle, but drawn away from its anchor by a fight.
    off_post = 1,
    /// Chased too far, and ignores enemies until it is back.
    recalled = 2,
    /// A wall was in its way, so its route needs another look.
    scraped = 4,
    /// Its route ends short of its goal.
    falls_short = 8,
    /// Artillery that holds its shot, since it would hit a friend.
    sparing = 64,
    /// An idle worker that goes back to work when there is a depot or a source for it.
    out_of_work = 128,
  };
};

/// How a unit is getting to its goal.
enum class Leg : std::uint8_t {
  none,
  /// It has asked for a route, and walks on a guess until the search budget reaches it.
  pending,
  /// The goal is in plain view.
  direct,
  /// The waypoint lies on a route.
  guided,
  /// The waypoint is the end of the route.
  last,
  /// It is as near as it can get.
  ended,
  count,
};

/// What a unit waits for while the phases pass it by.
enum class Nap : std::uint8_t {
  none,
  /// It has been woken early, and has not had its turn since.
  broken,
  /// An enemy to come. It stands its ground, or makes way for friends.
  standing,
  resting,
  /// The end of its cooldown, or the moment of its blow, which it deals without waking. It wakes if
  /// its target moves.
  fighting,
  swinging,
  /// Room to get on, toward its goal or toward its target. It wakes if the one in its way moves.
  queueing,
  pressing,
  /// The time to check its course. It walks on meanwhile, or waits for the one in its way to move.
  marching,
  /// The next count of its work on a tree.
  working,
  count,
};

/// Nobody naps with any of these.
inline constexpr unsigned nap_hindrances =
    Status::hidden | Status::unplaced | Status::unfinished | Status::stunned | Status::hampered;

/// A point to the nearest few units, in half the room. Zero is none.
enum class RoughPoint : std::uint32_t { none = 0 };

inline RoughPoint rough(Vec2 point) {
  const auto steps = [](Fixed value) { return static_cast<std::uint32_t>(value.raw) >> 10; };
  return RoughPoint{1U << 31 | steps(point.x) << 16 | steps(point.y)};
}

inline Vec2 point_of(RoughPoint point) {
  const auto value = [](std::uint32_t steps) { return Fixed::from_raw((steps & 0x7fff) << 10); };
  return {value(static_cast<std::uint32_t>(point) >> 16), value(static_cast<std::uint32_t>(point))};
}

/// Every entity: units, buildings, wards and destructibles.
struct Units : Table {
  explicit Units(State& state) : Table(state, "unit", max_slots, 1) {}

  /// Of the present tenant, or else of the last one.
  Column<EntityId> id{*this, "id"};
  Column<std::uint16_t> status{*this, "status"};
  Column<TypeId> type{*this, "type"};
  Column<Owner> owner{*this, "owner"};
  Column<GroupName> group_name{*this, "name"};
  Column<Fixed> hp{*this, "hp"};
  Column<Fixed> mana{*this, "mana"};
  Column<Vec2> position{*this, "position"};
  Column<Angle> facing{*this, "facing"};
  Column<std::uint16_t> propulsion_window{*this, "propulsion_window"};
  Column<Pose> pose{*this, "pose"};
  Column<Tick> pose_since{*this, "pose_since"};
  Column<std::uint8_t> order_flags{*this, "stance"};

  Column<OrderKind> order{*this, "order"};
  Column<EntityId> order_target{*this, "order_target"};
  Column<std::uint16_t> order_subject{*this, "order_subject"};
  /// In an attack, where the target was last seen.
  Column<Vec2> destination{*this, "destination"};
  /// The other end of a patrol, or the post that an idle unit returns to.
  Column<Vec2> anchor{*this, "anchor"};
  /// Units sent by one group move share a number, and may trade places. Zero for none.
  Column<std::uint16_t> party{*this, "party"};
  /// To take its place in a party that keeps one pace, it hurries for so many ticks, or below zero
  /// hangs back.
  Column<std::int16_t> form_up_ticks{*this, "form_up_ticks"};
  /// Where to look at the end of its walk: an Angle with the lowest bit set, or zero.
  Column<std::uint16_t> order_facing{*this, "order_facing"};
  /// The last place at which it was getting on with its walk.
  Column<RoughPoint> milestone{*this, "milestone"};
  /// Whom it follows. An attack order leaves this in place, which is how following resumes.
  Column<EntityId> leader{*this, "leader"};
  /// A row of the queued orders, plus one.
  Column<std::uint32_t> next_order{*this, "next_order"};

  Column<Nap> nap{*this, "nap"};
  /// How many more ticks it sleeps through.
  Column<std::uint8_t> nap_ticks{*this, "nap_ticks"};

  Column<Leg> leg{*this, "leg"};
  /// A row of the routes plus one, the row of the gate that it makes for, and its place across
  /// that.
  Column<std::uint32_t> route{*this, "route"};
  Column<std::uint32_t> gate{*this, "gate"};
  Column<std::uint8_t> lane{*this, "lane"};
  /// Where its goal was when it last planned, and how many ticks ago, up to 255.
  Column<Vec2> route_goal{*this, "route_goal"};
  Column<std::uint8_t> route_age{*this, "route_age"};
  Column<Vec2> waypoint{*this, "waypoint"};
  /// The direction and the raw length of the step that it repeats while it marches in a nap.
  Column<Angle> course{*this, "course"};
  Column<std::uint16_t> stride{*this, "stride"};
  /// How many notches off course it is while it works round something.
  Column<std::int8_t> swerve{*this, "swerve"};
  /// Rises with each tick without progress, and falls with progress.
  Column<std::uint8_t> frustration{*this, "frustration"};
  /// How long it has been trying to get through others to its target.
  Column<std::uint8_t> effort{*this, "effort"};
  /// How often it has looked in vain for room to stand in.
  Column<std::uint8_t> failed_placings{*this, "failed_placings"};
  /// The walker that it last found no way past.
  Column<EntityId> stuck_behind{*this, "stuck_behind"};
  /// It has made way for a friend, and stands aside for this long.
  Column<std::uint8_t> yield_ticks{*this, "yield_ticks"};
  /// How long it has stayed near its anchor while on its way to work.
  Column<std::uint8_t> held_up_ticks{*this, "held_up_ticks"};
  /// How often, under this order, it has looked for another gap than one that bodies plug.
  Column<std::uint8_t> bypasses{*this, "bypasses"};

  Column<Stance> stance{*this, "fighting_stance"};
  Column<EntityId> target{*this, "target"};
  /// Where it left its way to fight.
  Column<RoughPoint> post{*this, "post"};
  /// The place that it has picked to strike its target from.
  Column<RoughPoint> firing_spot{*this, "firing_spot"};
  /// The hit points that shots in flight will take from it.
  Column<Fixed> incoming{*this, "incoming"};
  /// When help was last called for it, as alarm_period() counts.
  Column<std::uint8_t> alarmed_in{*this, "alarmed_in"};
  Column<std::uint8_t> weapon{*this, "weapon"};
  Column<Swing> swing{*this, "swing"};
  Column<Tick> swing_since{*this, "swing_since"};
  Column<Tick> cooldown_until{*this, "cooldown_until"};
  /// It walks after no enemy for this long, having chased too far or found no way.
  Column<std::uint8_t> calm_ticks{*this, "calm_ticks"};
  /// The owner of its last victim, who sees it for a while.
  Column<Owner> revealed_to{*this, "revealed_to"};
  Column<Tick> revealed_until{*this, "revealed_until"};

  [[nodiscard]] bool has(Slot slot, unsigned bits) const { return (status[slot] & bits) != 0; }
  void set(Slot slot, unsigned bits, bool on) {
    status[slot] = static_cast<std::uint16_t>(on ? status[slot] | bits : status[slot] & ~bits);
  }
  [[nodiscard]] bool has_flag(Slot slot, unsigned bits) const {
    return (order_flags[slot] & bits) != 0;
  }
  void set_flag(Slot slot, unsigned bits, bool on) {
    order_flags[slot] =
        static_cast<std::uint8_t>(on ? order_flags[slot] | bits : order_flags[slot] & ~bits);
  }

  /// Must follow any change to what a unit is doing that comes from outside its own turn.
  void wake(Slot slot) {
    if (nap[slot] != Nap::none) nap[slot] = Nap::broken;
    nap_ticks[slot] = 0;
  }
  /// Wakes those that watch it too, as a step would.
  void stir(Slot slot) {
    wake(slot);
    pose[slot] = Pose::walk;
  }
  /// Its next turn is `ticks` after this one.
  void sleep(Slot slot, Nap kind, Tick ticks) {
    nap[slot] = kind;
    nap_ticks[slot] = static_cast<std::uint8_t>(std::clamp<Tick>(ticks, 1, UINT8_MAX) - 1);
  }

  [[nodiscard]] bool in_world(Slot slot) const {
    return (status[slot] & (Status::alive | Status::hidden)) == Status::alive;
  }
  [[nodiscard]] bool can_act(Slot slot) const {
    constexpr unsigned hindrances =
        Status::hidden | Status::unplaced | Status::unfinished | Status::stunned;
    return (status[slot] & (Status::alive | hindrances)) == Status::alive;
  }

  /// The living entity's slot, or zero. Any id is safe to ask for.
  [[nodiscard]] Slot find(EntityId entity) const {
    const Slot slot = slot_of(entity);
    return slot < rows() && id[slot] == entity && has(slot, Status::alive) ? slot : 0;
  }
};

}  // namespace phalanx::core
