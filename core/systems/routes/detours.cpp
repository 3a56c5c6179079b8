#include "core/systems/routes/detours.hpp"

#include <cstdint>
#include <utility>
#include <vector>

#include <optional>
#include "core/query/beat.hpp"
#include "core/query/nearby.hpp"
#include "core/query/on_detour.hpp"
#include "core/query/relations.hpp"
#include "core/query/sight.hpp"
#include "core/query/targets.hpp"
#include "core/query/ways.hpp"
#include "core/query/weapons.hpp"
#include "core/space/neighbourhood.hpp"

namespace phalanx::core {

namespace {

constexpr std::int32_t held_up_frustration = 8;
constexpr Tick detour_interval_ticks = 3 * course_check_ticks;
/// Any nearer, it is in the crowd at its goal.
constexpr Fixed least_detour_trip = 256_fx;
constexpr Fixed detour_sight = cell_size * (Neighbourhood::side / 2 - 4);

/// One that feels its way to and fro is never frustrated, but its order counts the lack of headway.
constexpr std::uint8_t held_up_count = 4;
/// A way round that is this much longer is worth taking as a group.
constexpr Fixed long_way_round = 256_fx;
/// Gaps that are plugged out of its sight could otherwise send it to and fro for ever.
constexpr std::uint8_t most_bypasses = 2;
constexpr Fixed bypass_sight = 2560_fx;
constexpr Fixed company_distance = 1536_fx;

/// A point of a unit's way, and the gate that comes after it.
struct WayPoint {
  Vec2 point;
  std::uint32_t next_gate;
};

/// The last point of the unit's way that is still well inside its neighbourhood.
WayPoint farthest_ahead(const World& world, Slot slot) {
  const Units& units = world.units;
  const Vec2 position = units.position[slot];
  const std::uint32_t last =
      units.route[slot] != 0 ? world.routes.last_gate(units.route[slot] - 1) : 0;
  Vec2 from = position;
  Vec2 to = units.waypoint[slot];
  std::uint32_t gate = units.gate[slot];
  while (gate < last && within(position, to, detour_sight)) {
    from = std::exchange(to, world.gates.point[++gate]);
  }
  if (within(position, to, detour_sight)) return {to, gate + 1};
  return {from + with_length(to - from, detour_sight - length(from - position)), gate};
}

bool is_friend_of(const World& world, Slot slot, Slot other) {
  const Units& units = world.units;
  return units.owner[other] == units.owner[slot] ||
         is_passive(world, units.owner[other], units.owner[slot]);
}

/// Whether `other` stands, and will not make way for the unit.
bool stands_firm(const World& world, Slot slot, Slot other) {
  const Intent& intent = world.intents[other];
  return !intent.moves() && !(intent.aim == Aim::rest && is_friend_of(world, slot, other));
}

/// Whether there is no use in waiting for `other` either. A fight in a gap will end.
bool is_lodged(const World& world, Slot slot, Slot other) {
  const Units& units = world.units;
  if (world.type_of(other).has_footprint() || !stands_firm(world, slot, other)) return false;
  if (is_friend_of(world, slot, other))
    return units.order[other] == OrderKind::hold || !world.type_of(other).mobile();
  return !picks_fights(world, slot) ||
         !weapon_against(world.type_of(slot), world.type_of(other), false);
}

/// A way to a point nearby, round the bodies that `counts`. It is empty if they leave none, and
/// missing if one stands on the point.
template <class Counts>
std::optional<Polyline> way_among_bodies(const World& world, Slot slot, Vec2 to,
                                         const Counts& counts) {
  const Vec2 position = world.units.position[slot];
  const Fixed radius = world.type_of(slot).radius;
  const Nodes nodes = Nodes::for_radius(radius);
  const Cell start = nodes.at(position);
  Neighbourhood around(known_ground(world, slot).blocked(), nodes, start);
  world.grid.for_each_near(position, cell_size * Neighbourhood::side / 2, [&](Body body) {
    if (world.grid.girth[body] != SpatialGrid::no_girth &&
        counts(world, slot, world.grid.slot[body])) {
      around.close_round(world.grid.position(body), Fixed{world.grid.girth[body]} + radius);
    }
  });
  if (!around.is_open(nodes.at(to))) return std::nullopt;
  around.set_open({start.x, start.y, start.x, start.y}, true);
  Polyline way = around.find_way(start, nodes.at(to));
  if (!way.empty()) way.insert(way.begin(), nodes.centre_of(start));
  return way;
}

bool touches_unseen_building(const World& world, Slot slot) {
  const UnitType& type = world.type_of(slot);
  const BitGrid& actual = world.ground_of(type).blocked();
  const BitGrid& known = known_ground(world, slot).blocked();
  if (&known == &actual || type.flying) return false;
  const CellBox cells =
      actual.clip(cells_under(world.units.position[slot], type.radius + cell_size / 2));
  if (!actual.any(cells)) return false;
  for (std::int32_t y = cells.top; y <= cells.bottom; ++y) {
    for (std::int32_t x = cells.left; x <= cells.right; ++x) {
      if (actual.at(x, y) && !known.at(x, y)) return true;
    }
  }
  return false;
}

}  // namespace

bool is_held_up(const World& world, Slot slot) {
  const Units& units = world.units;
  if (beat_of(world, slot) % course_check_ticks != 0) return false;
  if (units.frustration[slot] > 0 && touches_unseen_building(world, slot)) return true;
  if (beat_of(world, slot) % detour_interval_ticks != 0) return false;
  if (units.frustration[slot] < held_up_frustration &&
      (units.swerve[slot] == 0 || units.held_up_ticks[slot] < held_up_count))
    return false;
  const bool picked_its_target =
      units.target[slot] != EntityId::none && units.order[slot] != OrderKind::attack;
  return units.leg[slot] != Leg::ended && units.leg[slot] != Leg::pending && !picked_its_target &&
         (units.swerve[slot] != 0 || units.stuck_behind[slot] == EntityId::none) &&
         !units.has_flag(slot, OrderFlag::falls_short) &&
         !within(units.position[slot], world.intents[slot].goal,
                 least_detour_trip + world.intents[slot].reach +
                     (world.intents[slot].quarry != 0
                          ? world.type_of(world.intents[slot].quarry).extent()
                          : 0_fx));
}

FoundRoute find_detour(const World& world, Slot slot) {
  FoundRoute route{.slot = slot, .notes = Routes::detour};
  if (world.units.swerve[slot] == 0) return route;
  const WayPoint ahead = farthest_ahead(world, slot);
  const std::optional<Polyline> way = way_among_bodies(world, slot, ahead.point, stands_firm);
  if (!way || way->size() < 3) return route;
  lay_gates(known_ground(world, slot), world.type_of(slot).radius, 0_fx, *way, route.gates);
  if (is_on_detour(world, slot)) {
    // To plan again part of the way along a detour would lead back to what it goes round.
    const Gates& gates = world.gates;
    const std::uint32_t last = world.routes.last_gate(world.units.route[slot] - 1);
    for (std::uint32_t gate = ahead.next_gate; gate <= last; ++gate) {
      route.gates.push_back({gates.point[gate], gates.left[gate], gates.right[gate]});
    }
  }
  route.goal = {route.gates.back().point};
  return route;
}

bool needs_bypass(const World& world, Slot slot) {
  if (world.units.swerve[slot] == 0 || world.units.bypasses[slot] >= most_bypasses) return false;
  const WayPoint ahead = farthest_ahead(world, slot);
  const auto is_beside = [&](Slot other) { return other != slot && is_lodged(world, slot, other); };
  const Fixed beside = world.type_of(slot).radius + world.grid.max_girth() + cell_size;
  if (find_near(world, world.units.position[slot], beside, ~OwnerSet{0}, is_beside) == 0)
    return false;
  const std::optional<Polyline> way = way_among_bodies(world, slot, ahead.point, is_lodged);
  if (!way || way->empty()) return way.has_value();
  const std::optional<Polyline> bare =
      way_among_bodies(world, slot, ahead.point, [](const World&, Slot, Slot) { return false; });
  return bare && length_of(*way) > length_of(*bare) + long_way_round;
}

std::vector<Slot> company_of(const World& world, Slot slot) {
  const Units& units = world.units;
  const UnitType& type = world.type_of(slot);
  const Vec2 position = units.position[slot];
  const Vec2 onward = units.waypoint[slot] - position;
  std::vector<Slot> company;
  world.grid.for_each_near(position, company_distance, [&](Body body) {
    const Slot other = world.grid.slot[body];
    const UnitType& theirs = world.type_of(other);
    const bool same_errand =
        units.party[slot] != 0
            ? units.party[other] == units.party[slot] && units.target[other] == EntityId::none
            : world.intents[other].goal == world.intents[slot].goal;
    const bool is_through = dot(onward, units.position[other] - position) >
                            dot(onward, with_length(onward, type.radius * 2));
    if (other != slot && same_errand && !is_through && world.intents[other].moves() &&
        units.leg[other] != Leg::ended && units.owner[other] == units.owner[slot] &&
        theirs.movement == type.movement &&
        Nodes::for_radius(theirs.radius).size == Nodes::for_radius(type.radius).size) {
      company.push_back(other);
    }
  });
  return company;
}

FoundRoute find_bypass(const World& world, Slot slot, const Goal& goal, std::size_t travellers,
                       Ground& ground) {
  const Vec2 position = world.units.position[slot];
  const Fixed radius = world.type_of(slot).radius;
  const Nodes nodes = Nodes::for_radius(radius);

  world.grid.for_each_near(position, bypass_sight, [&](Body body) {
    const Slot other = world.grid.slot[body];
    if (world.grid.girth[body] == SpatialGrid::no_girth || other == world.intents[slot].quarry ||
        !is_lodged(world, slot, other))
      return;
    const Vec2 place = world.grid.position(body);
    if (within(position, place, cell_size * 8) || can_see(world, world.units.owner[slot], other)) {
      ground.set_blocked(ground.blocked().clip(cells_under(place, Fixed{world.grid.girth[body]})),
                         true);
    }
  });
  // Whole cells cover more than the bodies do, and may take in the unit's own.
  ground.set_blocked(cells_under(nodes.centre_of(nodes.at(position)), nodes.radius()), false);

  FoundRoute route{
      .slot = slot, .width = column_width(radius, travellers), .notes = Routes::detour};
  Polyline way = PathSearch().find(ground, radius, position, goal);
  if (way.size() < 3 || !is_at_hand(ground, goal, way.back(), radius)) return route;
  // From the last leg each can make for its own goal.
  way.back() -= (way.back() - way[way.size() - 2]) / 2;
  route.goal = {way.back()};
  lay_gates(ground, nodes.radius(), route.width, way, route.gates);
  return route;
}

}  // namespace phalanx::core
