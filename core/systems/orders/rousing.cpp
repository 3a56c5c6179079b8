#include "core/systems/orders/rousing.hpp"

#include <array>

#include "core/space/in_lanes.hpp"

namespace phalanx::core {

namespace {

constexpr Aim aim_in(Nap nap) {
  switch (nap) {
    case Nap::resting: return Aim::rest;
    case Nap::fighting:
    case Nap::swinging: return Aim::face;
    case Nap::queueing:
    case Nap::pressing: return Aim::doze;
    case Nap::marching: return Aim::travel;
    case Nap::working: return Aim::act;
    default: return Aim::stand;
  }
}

constexpr int awake_bit = 0;
constexpr int marching_bit = 1;

}  // namespace

inline void Rousing::write_intent(Slot slot) {
  const Nap nap = units_.nap[slot];
  const bool marches = nap == Nap::marching;
  intents_[slot] = {
      .goal = units_.route_goal[slot],
      .quarry = slot_of(units_.target[slot]),
      .course = (marches ? units_.course : units_.facing)[slot],
      .pace = static_cast<std::uint16_t>(units_.stride[slot] * marches),
      .aim = marches && units_.target[slot] != EntityId::none ? Aim::doze : aim_in(nap)};
}

void Rousing::note_still(std::uint32_t chunk) {
  in_lanes(world_.workers, rows_of_chunk(units_, chunk),
           [still = still_.data(), ids = &units_.id[0], statuses = &units_.status[0],
            poses = &units_.pose[0]](std::size_t slot) {
             const unsigned seen =
                 statuses[slot] & (Status::alive | Status::hidden | Status::veiled);
             const bool is_still = all_of(seen == Status::alive, poses[slot] == Pose::stand);
             still[slot] = EntityId{static_cast<std::uint32_t>(ids[slot]) & (0U - is_still)};
           });
}

void Rousing::prepare() {
  intents_.resize(units_.rows());
  awake_.make_room(units_);
  marchers_.make_room(units_);
  still_.resize(units_.rows());
  world_.workers.run(awake_.chunks(), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    if (has_intents_) {
      for (const Slot slot : awake_.of_chunk(chunk)) {
        if (units_.nap_ticks[slot] != 0) write_intent(slot);
      }
    } else {
      for (const Slot slot : rows_of_chunk(units_, chunk)) write_intent(slot);
    }
    note_still(chunk);
  });
  has_intents_ = true;
}

void Rousing::find_watched(RowRange rows, Watches& watches) const {
  in_lanes(world_.workers, rows,
           [watches = watches.data(), first = rows.first, naps = &units_.nap[0],
            targets = &units_.target[0], blockers = &units_.stuck_behind[0]](std::size_t slot) {
             const Nap nap = naps[slot];
             const std::uint32_t is_held_up =
                 0U - any_of(nap == Nap::marching, nap == Nap::queueing, nap == Nap::pressing);
             watches[slot - first] = (static_cast<std::uint32_t>(blockers[slot]) & is_held_up) |
                                     (static_cast<std::uint32_t>(targets[slot]) & ~is_held_up);
           });
}

void Rousing::list_awake(std::uint32_t chunk) {
  const RowRange rows = rows_of_chunk(units_, chunk);
  Watches watches;
  find_watched(rows, watches);
  // A mark says first whether the one watched is still, and then which list the unit goes on.
  Marks marks{};
  const std::span<const EntityId> still(still_);
  for (std::size_t index = 0; index < rows.count; ++index) {
    const EntityId watched{watches[index]};
    marks[index] = still[std::min<std::size_t>(slot_of(watched), still.size() - 1)] == watched;
  }
  in_lanes(world_.workers, rows,
           [marks = marks.data(), watches = watches.data(), first = rows.first,
            statuses = &units_.status[0], naps = &units_.nap[0], nap_ticks = &units_.nap_ticks[0],
            frustrations = &units_.frustration[0]](std::size_t slot) {
             // Each of these is a mask of eight ones or none.
             const auto nap = static_cast<std::uint8_t>(naps[slot]);
             const std::uint8_t marches = mask_of(naps[slot] == Nap::marching);
             const std::uint8_t queues = marches | mask_of(naps[slot] == Nap::queueing);
             const std::uint8_t is_calm = mask_of(marks[slot - first] != 0);
             const std::uint8_t has_time = mask_of(nap_ticks[slot] != 0);
             const std::uint8_t sleeps =
                 has_time & (is_calm | marches) &
                 mask_of((statuses[slot] & (Status::alive | nap_hindrances)) == Status::alive);
             const std::uint8_t waits =
                 sleeps & queues & is_calm & mask_of(watches[slot - first] != 0);
             const std::uint8_t wakes = ~sleeps & mask_of((statuses[slot] & Status::alive) != 0);
             const std::uint8_t is_early = wakes & has_time;
             naps[slot] = static_cast<Nap>((nap & ~is_early) |
                                           (static_cast<std::uint8_t>(Nap::broken) & is_early));
             nap_ticks[slot] = static_cast<std::uint8_t>((nap_ticks[slot] - (sleeps & 1)) & ~wakes);
             frustrations[slot] = static_cast<std::uint8_t>(
                 frustrations[slot] + (waits & mask_of(frustrations[slot] != UINT8_MAX) & 1));
             marks[slot - first] = static_cast<std::uint8_t>(
                 (wakes & 1 << awake_bit) | (sleeps & marches & ~waits & 1 << marching_bit));
           });
  awake_.set_count(chunk, list_marked(rows, marks, awake_bit, awake_.room_for(chunk)));
  marchers_.set_count(chunk, list_marked(rows, marks, marching_bit, marchers_.room_for(chunk)));
}

}  // namespace phalanx::core
