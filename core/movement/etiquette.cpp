// How a walker deals with the bodies that it meets.

#include "core/control/alliances.hpp"
#include "core/movement/tune.hpp"
#include "core/movement/walker.hpp"

namespace phalanx::core {
namespace {

const std::int32_t keep_right_steps = tune("RIGHT", 3) * notch_steps;
const std::int32_t aside_steps = tune("ASIDE", 6) * notch_steps;
/// A shove loses a tick with each body that passes it on, so every ripple dies out.
const auto shove_lifetime_ticks = std::uint8_t(tune("SHOVE", 16));
/// After this much frustration, one of two friends that meet head on must back off.
const std::int32_t deadlock_frustration = tune("DEADLOCK", 30);
constexpr std::int32_t settle_frustration = 8;
/// The longer it has tried, the farther from its goal a walker is content to stop.
constexpr Fixed settle_distance_per_frustration = 3_fx;

}  // namespace

const Neighbour* Walker::first_in_way() const {
  const Neighbour* first = nullptr;
  for (const Neighbour& other : neighbours_.all()) {
    if (!other.blocks(straight_)) continue;
    if (!first || length_squared(other.offset - straight_) - squared(other.contact) <
                      length_squared(first->offset - straight_) - squared(first->contact)) {
      first = &other;
    }
  }
  return first;
}

bool Walker::is_friend(Slot other) const {
  const Owner mine = units_.owner[slot_];
  const Owner theirs = units_.owner[other];
  return mine == theirs || (is_passive(world_, mine, theirs) && is_passive(world_, theirs, mine));
}

bool Walker::is_under_way(Slot other) const {
  return world_.intents[other].moves() && units_.leg[other] != Leg::ended;
}

bool Walker::is_oncoming(Slot other) const {
  return is_under_way(other) &&
         separation(world_.intents[other].course, intent_.course) > Angle::full_turn / 3;
}

bool Walker::makes_way(Slot other) const {
  return world_.intents[other].aim == Aim::rest && is_friend(other);
}

void Walker::keep_right() {
  if (intent_.aim != Aim::travel) return;
  for (const Neighbour& other : neighbours_.all()) {
    if (!is_oncoming(other.slot)) continue;
    const Vec2 ahead = polar(course_, 1_fx);
    const bool on_my_left = cross(ahead, other.offset) < -std::int64_t{other.contact.raw} * 256;
    if (dot(ahead, other.offset) > 0 && !on_my_left) {
      course_ = course_ + keep_right_steps;
      return;
    }
  }
}

Walker::Encounter Walker::meet(const Neighbour& other) {
  if (is_oncoming(other.slot)) {
    // Courses are ranked alike for a whole stream of walkers, so one stream backs out as a whole.
    const Angle theirs = world_.intents[other.slot].course;
    if (units_.frustration[slot_] > deadlock_frustration && is_friend(other.slot) &&
        (intent_.course + notch_steps * 3).raw < (theirs + notch_steps * 3).raw) {
      shove(other, intent_.course + -2 * notch_steps, shove_lifetime_ticks);
    }
    return Encounter::oncoming;
  }
  if (is_under_way(other.slot)) return Encounter::passing;
  if (trade_places(other)) return Encounter::passing;
  settle_beside(other);
  if (!makes_way(other.slot)) return Encounter::obstacle;
  if (units_.in_stance(slot_, Stance::falls_short) && units_.leg[other.slot] == Leg::ended) {
    return Encounter::passing;
  }
  const bool on_my_right = cross(straight_, other.offset) > 0;
  shove(other, course_ + (on_my_right ? aside_steps : -aside_steps), shove_lifetime_ticks);
  return Encounter::passing;
}

void Walker::shove(const Neighbour& other, Angle direction, std::uint8_t ticks) {
  if (units_.shove_ticks[other.slot] > 0) return;
  units_.shove_ticks[other.slot] = ticks;
  units_.shove_direction[other.slot] = direction;
}

void Walker::pass_shove_on() {
  for (const Neighbour& other : neighbours_.all()) {
    if (!other.blocks(straight_)) continue;
    const bool behind_me = intent_.moves() && is_under_way(other.slot) &&
                           !is_oncoming(other.slot) && is_friend(other.slot);
    if (behind_me || makes_way(other.slot)) {
      shove(other, direction_of(other.offset), units_.shove_ticks[slot_]);
    }
  }
}

bool Walker::trade_places(const Neighbour& other) {
  // Rather than wade through a party that has arrived, send on the one in the way and take its
  // spot.
  const Slot mate = other.slot;
  const Vec2 place = units_.destination[slot_];
  const Vec2 spot = position_ + other.offset;
  if (units_.party[slot_] == 0 || units_.party[mate] != units_.party[slot_] ||
      intent_.aim != Aim::travel || units_.leg[slot_] != Leg::direct || intent_.goal != place ||
      units_.next_order[slot_] != 0 || units_.order[mate] != OrderKind::idle || !makes_way(mate) ||
      length_squared(place - spot) >= length_squared(place - position_)) {
    return false;
  }
  units_.order[mate] = units_.order[slot_];
  units_.destination[mate] = place;
  units_.leg[mate] = Leg::none;
  units_.destination[slot_] = spot;
  return true;
}

void Walker::settle_beside(const Neighbour& other) {
  const std::int32_t frustration = units_.frustration[slot_];
  const bool falls_short = units_.in_stance(slot_, Stance::falls_short);
  if (frustration < settle_frustration || (intent_.aim == Aim::chase && !falls_short)) return;
  const bool same_dead_end = falls_short && units_.leg[other.slot] == Leg::ended &&
                             units_.in_stance(other.slot, Stance::falls_short);
  const Leg leg = units_.leg[slot_];
  const bool near_enough = (leg == Leg::direct || leg == Leg::last) &&
                           within(position_, units_.waypoint[slot_],
                                  other.contact + settle_distance_per_frustration * frustration);
  if (same_dead_end || near_enough) units_.leg[slot_] = Leg::ended;
}

}  // namespace phalanx::core
