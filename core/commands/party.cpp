#include "core/commands/party.hpp"

#include <algorithm>

#include "core/effects/orders.hpp"
#include "core/query/unit_orders.hpp"

namespace phalanx::core {
namespace {

/// Nobody waits for a member whose walk is this much longer or shorter than most, beyond what the
/// party's own depth explains.
constexpr Fixed straggling_distance = 1500_fx;
constexpr Fixed depth_per_rank = 80_fx;
/// Those who hurry are in their places after this long, since the others hang back for them.
constexpr std::int64_t forming_ticks = 200;

}  // namespace

Refusal Party::send(const Action& action, OrderKind kind, Vec2 goal) {
  if (members_.empty()) return Refusal::none;
  const Units& units = world_.units;
  const bool shaped = action.line_to || action.facing;
  // A party that is sent again keeps its places, or each click would shuffle it.
  std::uint16_t party = action.queue || shaped ? 0 : party_bound_for(goal);
  for (Marcher& member : members_) {
    member.from = party != 0     ? units.destination[member.slot]
                  : action.queue ? planned_position(world_, member.slot)
                                 : units.position[member.slot];
    member.role = march_role_of(world_.type_of(member.slot));
  }
  const std::span<const Vec2> places =
      formation_.arrange(members_, {goal, action.line_to, action.facing, party != 0});
  const bool is_new = party == 0 && members_.size() > 1;
  if (is_new) party = static_cast<std::uint16_t>(*world_.match.last_party % 65535 + 1);
  const auto facing = static_cast<std::uint16_t>(shaped ? formation_.heading().raw | 1 : 0);
  orders_.clear();
  for (const Vec2 place : places) {
    orders_.push_back({.kind = kind, .point = place, .party = party, .facing = facing});
  }
  if (world_.tuning.group_pace && !action.run_free && is_mixed()) set_pace(action.queue);

  Refusal refusal = Refusal::none;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Refusal answer = issue(world_, members_[i].slot, orders_[i], action.queue);
    if (answer == Refusal::none && is_new) *world_.match.last_party = party;
    if (refusal == Refusal::none) refusal = answer;
  }
  return refusal;
}

std::uint16_t Party::party_bound_for(Vec2 goal) const {
  const Units& units = world_.units;
  const std::uint16_t party = units.party[members_.front().slot];
  Centroid places;
  Centroid positions;
  bool under_way = false;
  for (const Marcher& member : members_) {
    if (party == 0 || units.party[member.slot] != party) return 0;
    under_way = under_way || is_walk(units.order[member.slot]);
    places.add(units.destination[member.slot]);
    positions.add(units.position[member.slot]);
  }
  const Fixed slack = std::max(cell_size * 4, length(goal - positions.point()) / 8);
  return under_way && within(places.point(), goal, slack) ? party : 0;
}

bool Party::is_mixed() const {
  const UnitType& first = world_.type_of(members_.front().slot);
  return std::any_of(members_.begin(), members_.end(), [&](const Marcher& member) {
    const UnitType& type = world_.type_of(member.slot);
    return &type != &first &&
           (type.speed != first.speed || march_role_of(type) != march_role_of(first));
  });
}

void Party::set_pace(bool queued) {
  const std::size_t count = members_.size();
  distances_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const Slot slot = members_[i].slot;
    distances_.push_back(
        length(orders_[i].point - (queued ? members_[i].from : world_.units.position[slot])));
  }
  std::vector<Fixed> sorted = distances_;
  std::nth_element(sorted.begin(), sorted.begin() + std::ssize(sorted) / 2, sorted.end());
  const Fixed slack =
      straggling_distance + depth_per_rank * static_cast<std::int32_t>(integer_sqrt(count));
  const auto speed_of = [&](std::size_t i) { return world_.type_of(members_[i].slot).speed.raw; };
  const auto keeps_up = [&](std::size_t i) {
    return speed_of(i) > 0 && abs(distances_[i] - sorted[count / 2]) <= slack;
  };

  std::int64_t pace = max_stride.raw;
  std::int64_t ticks = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (!keeps_up(i)) continue;
    pace = std::min<std::int64_t>(pace, speed_of(i));
    ticks = std::max<std::int64_t>(ticks, distances_[i].raw / speed_of(i));
  }
  // How far the party has to go at its pace, once it is in shape.
  std::int64_t way = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (keeps_up(i))
      way =
          std::max(way, distances_[i].raw - std::min(ticks, forming_ticks) * (speed_of(i) - pace));
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!keeps_up(i)) continue;
    // It makes up its lag at its own speed, or loses its lead at half the pace.
    const std::int64_t lag = distances_[i].raw - way;
    const std::int64_t rate = lag > 0 ? speed_of(i) - pace : pace / 2;
    orders_[i].subject = static_cast<std::uint16_t>(pace);
    orders_[i].form_up_ticks = static_cast<std::int16_t>(
        rate == 0 ? 0 : std::clamp<std::int64_t>(lag / rate, -INT16_MAX, INT16_MAX));
  }
}

}  // namespace phalanx::core
