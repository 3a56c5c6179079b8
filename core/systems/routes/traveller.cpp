#include "core/systems/routes/traveller.hpp"

#include <algorithm>
#include "core/query/on_detour.hpp"

namespace phalanx::core {

namespace {

/// How often a unit on a route looks further along it.
constexpr Tick look_interval_ticks = 2 * course_check_ticks;
/// How often one on a route checks whether a goal beyond this distance has come into view.
constexpr Tick far_look_interval_ticks = 3 * look_interval_ticks;
constexpr Fixed far_goal_distance = 2048_fx;

/// Travellers borrow a route whose goal is in view of their own, and no farther from it than this.
constexpr Fixed sharing_distance = 256_fx;
constexpr Fixed least_joining_distance = 384_fx;
/// This near to its place on a gate, a member of a column may turn toward the next.
constexpr Fixed gate_distance = 96_fx;
constexpr std::int32_t gate_frustration = 4;

constexpr std::int32_t last_lane = UINT8_MAX;

std::uint8_t lane_at(std::int64_t part, std::int64_t whole) {
  return static_cast<std::uint8_t>(
      std::clamp<std::int64_t>(part * last_lane / std::max<std::int64_t>(whole, 1), 0, last_lane));
}

Vec2 nearest_on_leg(Vec2 point, Vec2 from, Vec2 to) {
  constexpr std::int64_t parts = 1 << 14;
  const std::int64_t along = dot(point - from, to - from) / (length_squared(to - from) / parts + 1);
  return from + share_of(to - from, std::clamp<std::int64_t>(along, 0, parts), parts);
}

}  // namespace

void Traveller::update() {
  if (units_.route_age[slot_] < UINT8_MAX) ++units_.route_age[slot_];
  const Leg leg = units_.leg[slot_];
  if (leg == Leg::none || goal_has_moved()) return plan_afresh();
  if (leg == Leg::direct) {
    // A crowd may have carried it behind a wall that others keep it from touching.
    const bool may_have_drifted = intent_.aim == Aim::travel &&
                                  units_.frustration[slot_] >= gate_frustration &&
                                  phase() % look_interval_ticks == 0;
    if (may_have_drifted || units_.has_flag(slot_, OrderFlag::scraped)) return plan_afresh();
    if (intent_.quarry != 0) units_.waypoint[slot_] = approach_point(world_, slot_, intent_.quarry);
  } else if (leg == Leg::pending) {
    if (phase() % course_check_ticks == 0) go_direct();
  } else if (leg != Leg::ended && is_due_to_look()) {
    follow_route();
  }
}

bool Traveller::goal_has_moved() const {
  if (intent_.goal == units_.route_goal[slot_]) return false;
  // A detour ends short of the goal, and so serves for any that is near.
  if (intent_.aim == Aim::travel)
    return !is_on_detour(world_, slot_) ||
           !within(intent_.goal, units_.route_goal[slot_], sharing_distance);
  // One that waits for a route keeps its place in the line.
  if (units_.leg[slot_] == Leg::pending ||
      units_.route_age[slot_] < std::min<Tick>(world_.tuning.repath_ticks, UINT8_MAX))
    return false;
  const std::int64_t percent = world_.tuning.repath_percent;
  return length_squared(intent_.goal - units_.route_goal[slot_]) >
         length_squared(intent_.goal - position_) / 10000 * percent * percent;
}

bool Traveller::is_due_to_look() const {
  const Vec2 waypoint = units_.waypoint[slot_];
  if (position_ == waypoint) return true;
  // One that is not getting anywhere would only be told the same again.
  if (units_.stuck_behind[slot_] != EntityId::none && !units_.has_flag(slot_, OrderFlag::scraped))
    return phase() % far_look_interval_ticks == 0;
  if (phase() % course_check_ticks == 0 &&
      (phase() % look_interval_ticks == 0 || within(position_, waypoint, gate_distance * 2)))
    return true;
  const bool scraped = units_.has_flag(slot_, OrderFlag::scraped);
  if (units_.pose[slot_] != Pose::walk) return scraped && phase() % 4 == 0;
  return scraped || within(position_, waypoint, type_.radius + type_.speed) ||
         (intent_.quarry != 0 && within(position_, intent_.goal, cell_size * 6));
}

bool Traveller::go_direct() {
  const Vec2 spot =
      intent_.quarry != 0 ? approach_point(world_, slot_, intent_.quarry) : intent_.goal;
  if (!type_.flying && !sees(spot)) {
    // What lies beyond the place from which the job can be done is no obstacle.
    if (intent_.reach <= cell_size * 2) return false;
    const Fixed way = length(spot - position_) - intent_.reach + cell_size / 2;
    if (way > 0_fx && !sees(position_ + with_length(spot - position_, way))) return false;
  }
  units_.leg[slot_] = Leg::direct;
  units_.waypoint[slot_] = spot;
  units_.route[slot_] = 0;
  units_.route_goal[slot_] = intent_.goal;
  units_.route_age[slot_] = 0;
  units_.set_flag(slot_, OrderFlag::falls_short | OrderFlag::scraped, false);
  return true;
}

void Traveller::plan_afresh() {
  const Leg leg = units_.leg[slot_];
  if (go_direct()) return;
  // Until its route comes, it heads for the goal. A chaser's old waypoint is the better guess.
  if (intent_.aim == Aim::travel || (leg != Leg::guided && leg != Leg::last))
    units_.waypoint[slot_] = intent_.goal;
  units_.set_flag(slot_, OrderFlag::falls_short, false);
  ask_for_route();
}

void Traveller::ask_for_route() {
  units_.leg[slot_] = Leg::pending;
  units_.route[slot_] = 0;
  units_.route_goal[slot_] = intent_.goal;
  units_.route_age[slot_] = 0;
  units_.set_flag(slot_, OrderFlag::scraped, false);
}

void Traveller::follow_route() {
  const std::uint32_t route = units_.route[slot_] - 1;
  const bool is_detour = is_on_detour(world_, slot_);
  const bool scraped = units_.has_flag(slot_, OrderFlag::scraped);
  units_.set_flag(slot_, OrderFlag::scraped, false);
  if (!is_detour && may_leave_route() && go_direct()) return;

  if (units_.leg[slot_] == Leg::last) {
    if (is_detour && within(position_, units_.waypoint[slot_], gate_distance)) return plan_afresh();
    if (position_ == units_.waypoint[slot_]) {
      if (!has_same_goal(route)) return ask_for_route();
      units_.leg[slot_] = Leg::ended;
      units_.route_goal[slot_] = intent_.goal;
      return;
    }
  }
  // Near the end, a party's route serves only those who can see their places from its goal.
  if (routes_.party[route] != 0 && !is_far_off(route, 2) && !has_same_goal(route) &&
      !sees_goal_from(routes_.goal[route]))
    return ask_for_route();

  const std::uint32_t gate = units_.gate[slot_];
  if (units_.leg[slot_] == Leg::guided &&
      (is_detour && gates_.left[gate] == gates_.right[gate]
           ? within(position_, units_.waypoint[slot_], cell_size)
           : may_leave_gate()) &&
      pass_gate(route, gate))
    return;
  if (has_overshot(gate) &&
      (head_for(gate, units_.lane[slot_]) || head_for_leg(gate) || step_onto_leg(gate)))
    return;
  if (!scraped || sees(units_.waypoint[slot_]) || head_for(gate, units_.lane[slot_]) ||
      head_for_leg(gate))
    return;
  // On the way's own line it can only have grazed a corner.
  if (gate > routes_.first_gate[route] && units_.frustration[slot_] == 0 &&
      within(position_, nearest_on_leg(position_, gates_.point[gate - 1], gates_.point[gate]),
             2_fx)) {
    return;
  }
  ask_for_route();
}

bool Traveller::has_overshot(std::uint32_t gate) const {
  if (units_.frustration[slot_] < gate_frustration ||
      gate == routes_.first_gate[units_.route[slot_] - 1])
    return false;
  const Vec2 along = gates_.point[gate] - gates_.point[gate - 1];
  return dot(position_ - units_.waypoint[slot_], along) > 0 &&
         dot(gates_.point[gate] - position_, along) > 0;
}

bool Traveller::step_onto_leg(std::uint32_t gate) {
  const Vec2 foot = nearest_on_leg(position_, gates_.point[gate - 1], gates_.point[gate]);
  if (!sees(foot)) return false;
  units_.waypoint[slot_] = foot;
  return true;
}

bool Traveller::pass_gate(std::uint32_t route, std::uint32_t gate) {
  const Vec2 across = gates_.right[gate] - gates_.left[gate];
  const std::uint8_t lane = across == Vec2{} ? units_.lane[slot_]
                                             : lane_at(dot(position_ - gates_.left[gate], across),
                                                       length_squared(across));
  if (head_for(std::min(gate + 1, routes_.last_gate(route)), lane)) return true;
  if (!within(position_, units_.waypoint[slot_], cell_size / 2)) {
    // One that a crowd has carried past the gate must not wade back to it against the stream.
    return gate < routes_.last_gate(route) && units_.frustration[slot_] >= gate_frustration &&
           dot(position_ - gates_.point[gate], gates_.point[gate + 1] - gates_.point[gate]) > 0 &&
           head_for_leg(gate + 1, {7, 4, 1, 0});
  }
  // The way's own bends see each other, or miss by a hair that a slide makes good.
  if (position_ == gates_.point[gate] && gate < routes_.last_gate(route)) ++units_.gate[slot_];
  units_.waypoint[slot_] = gates_.point[units_.gate[slot_]];
  if (units_.gate[slot_] == routes_.last_gate(route)) units_.leg[slot_] = Leg::last;
  if (units_.gate[slot_] == gate && !sees(units_.waypoint[slot_])) ask_for_route();
  return true;
}

bool Traveller::may_leave_route() const {
  if (!within(position_, intent_.goal, far_goal_distance) && phase() % far_look_interval_ticks != 0)
    return false;
  // The outer files of a column see past a corner early, and would cut in on the inner ones.
  const std::uint32_t gate = units_.gate[slot_];
  return intent_.aim != Aim::travel ||
         within(gates_.left[gate], gates_.right[gate], cell_size * 2) ||
         length_squared(intent_.goal - position_) <
             2 * length_squared(units_.waypoint[slot_] - position_) ||
         sees_goal_from(gates_.point[std::max(gate, 1U) - 1]);
}

bool Traveller::may_leave_gate() const {
  const std::uint32_t gate = units_.gate[slot_];
  const Vec2 waypoint = units_.waypoint[slot_];
  // Leaving a wide gate early would cut its corner, and so draw the column into a single file.
  return within(gates_.left[gate], gates_.right[gate], cell_size) ||
         within(position_, waypoint, gate_distance) ||
         units_.frustration[slot_] >= gate_frustration ||
         cross(gates_.right[gate] - gates_.left[gate], position_ - waypoint) < 0;
}

bool Traveller::head_for(std::uint32_t gate, std::uint8_t lane) {
  const Vec2 across = gates_.right[gate] - gates_.left[gate];
  const auto try_place = [&](Vec2 place) {
    if (!sees(place)) return false;
    units_.gate[slot_] = gate;
    units_.lane[slot_] = lane;
    units_.waypoint[slot_] = place;
    units_.leg[slot_] =
        gate == routes_.last_gate(units_.route[slot_] - 1) ? Leg::last : Leg::guided;
    return true;
  };
  for (const std::int32_t shift : {0, -32, 32, -80, 80, -160, 160}) {
    if (across == Vec2{}) break;
    if (lane + shift < 0 || lane + shift > last_lane) continue;
    if (try_place(gates_.left[gate] + share_of(across, lane + shift, last_lane))) return true;
  }
  return try_place(gates_.point[gate]);
}

bool Traveller::head_for_leg(std::uint32_t gate, std::initializer_list<std::int32_t> tries) {
  const std::uint32_t route = units_.route[slot_] - 1;
  if (gate == routes_.first_gate[route]) return false;
  const Vec2 foot = nearest_on_leg(position_, gates_.point[gate - 1], gates_.point[gate]);
  for (const std::int32_t eighths : tries) {
    const Vec2 place = foot + share_of(gates_.point[gate] - foot, eighths, 8);
    if (within(position_, place, eighths == 0 ? cell_size / 2 : cell_size) || !sees(place))
      continue;
    units_.gate[slot_] = gate;
    units_.waypoint[slot_] = place;
    units_.leg[slot_] = Leg::guided;
    return true;
  }
  return false;
}

Goal Traveller::goal() const {
  return intent_.quarry != 0 ? goal_for(world_, slot_, intent_.quarry, intent_.reach)
                             : goal_for(world_, slot_, intent_.goal, intent_.reach);
}

bool Traveller::travels_with_party() const {
  return units_.party[slot_] != 0 && intent_.aim == Aim::travel &&
         !within(position_, intent_.goal, sharing_distance * 2);
}

Fixed Traveller::slack() const {
  return intent_.aim == Aim::chase ? std::min(world_.tuning.shared_route_slack, sharing_distance)
                                   : sharing_distance;
}

bool Traveller::has_same_goal(std::uint32_t route) const {
  const Vec2 goal = routes_.goal[route];
  return intent_.reach > 0_fx ? goal == intent_.goal : cell_at(goal) == cell_at(intent_.goal);
}

bool Traveller::sees_goal_from(Vec2 point) const {
  return ground().clear_line(point, intent_.goal, type_.radius);
}

bool Traveller::is_far_off(std::uint32_t route, std::int32_t times) const {
  return length_squared(intent_.goal - routes_.goal[route]) * times * times <=
         length_squared(intent_.goal - position_);
}

bool Traveller::is_served_by(std::uint32_t route) const {
  if (routes_.owner[route] != units_.owner[slot_] || routes_.movement[route] != type_.movement ||
      routes_.size[route] != Nodes::for_radius(type_.radius).size ||
      routes_.reach[route] != goal().reach) {
    return false;
  }
  if (has_same_goal(route)) return true;
  // A borrowed route that ends with the goal still out of view must give way to the unit's own.
  if (within(position_, gates_.point[routes_.last_gate(route)], cell_size * 2)) return false;
  const bool of_party = routes_.party[route] != 0 && routes_.party[route] == units_.party[slot_] &&
                        intent_.aim == Aim::travel;
  // A party's places are joined by open ground, so from afar the way to one is the way to all.
  if (of_party && is_far_off(route, 3)) return true;
  return (of_party || within(routes_.goal[route], intent_.goal, slack())) &&
         sees_goal_from(routes_.goal[route]);
}

std::optional<std::uint32_t> Traveller::nearest_gate(std::uint32_t route) const {
  const std::uint32_t first = routes_.first_gate[route];
  std::optional<std::uint32_t> nearest;
  std::int64_t least = squared(std::max(routes_.width[route], least_joining_distance));
  for (std::uint32_t gate = std::max(first + 1, first + routes_.valid_from[route]);
       gate <= routes_.last_gate(route); ++gate) {
    const Vec2 from = gates_.point[gate - 1];
    const Vec2 to = gates_.point[gate];
    const Vec2 in_box{std::clamp(position_.x, std::min(from.x, to.x), std::max(from.x, to.x)),
                      std::clamp(position_.y, std::min(from.y, to.y), std::max(from.y, to.y))};
    if (length_squared(in_box - position_) > least) continue;
    const std::int64_t apart = length_squared(nearest_on_leg(position_, from, to) - position_);
    if (apart > least) continue;
    least = apart;
    nearest = gate;
  }
  return nearest;
}

bool Traveller::join(std::uint32_t route, std::uint32_t gate) {
  const Vec2 from = gates_.point[gate - 1];
  const std::int64_t to_right =
      cross(with_length(gates_.point[gate] - from, 16_fx), position_ - from) / (16_fx).raw;
  const std::int64_t width = routes_.width[route].raw;
  units_.route[slot_] = route + 1;
  if (head_for(gate, lane_at(to_right + width / 2, width)) || head_for_leg(gate)) {
    take(route);
    return true;
  }
  units_.route[slot_] = 0;
  return false;
}

void Traveller::set_out_on(std::uint32_t route) {
  const std::uint32_t first = routes_.first_gate[route];
  if (routes_.gate_count[route] > 1 && join(route, first + 1)) return;
  units_.gate[slot_] = first;
  units_.lane[slot_] = last_lane / 2;
  units_.waypoint[slot_] = gates_.point[first];
  units_.leg[slot_] = routes_.gate_count[route] > 1 ? Leg::guided : Leg::last;
  take(route);
}

void Traveller::take(std::uint32_t route) {
  units_.route[slot_] = route + 1;
  units_.route_goal[slot_] = intent_.goal;
  units_.route_age[slot_] = 0;
  units_.set_flag(slot_, OrderFlag::falls_short, (routes_.notes[route] & Routes::falls_short) != 0);
}

}  // namespace phalanx::core
