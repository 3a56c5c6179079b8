#include "core/state/timers.hpp"

#include "core/state/lifecycle.hpp"

namespace phalanx::core {
namespace {

/// Rows are sorted by unit. Gives the timer's row, or the row before which it belongs.
std::pair<std::uint32_t, bool> locate_timer(const Timers& timers, EntityId unit, TimerKind kind,
                                            std::uint16_t subject) {
  const std::span<const EntityId> ids = timers.unit.values();
  auto row =
      static_cast<std::uint32_t>(std::lower_bound(ids.begin(), ids.end(), unit) - ids.begin());
  for (; row < timers.rows() && ids[row] == unit; ++row) {
    if (timers.kind[row] == kind && timers.subject[row] == subject) return {row, true};
  }
  return {row, false};
}

}  // namespace

void set_timer(World& world, Slot slot, TimerKind kind, std::uint16_t subject, Tick until) {
  Timers& timers = world.timers;
  const auto [row, running] = locate_timer(timers, world.units.id[slot], kind, subject);
  if (!running) {
    if (timers.full()) return;
    timers.insert_rows(row);
    timers.unit[row] = world.units.id[slot];
    timers.kind[row] = kind;
    timers.subject[row] = subject;
  }
  timers.until[row] = until;
}

Tick timer_deadline(const World& world, Slot slot, TimerKind kind, std::uint16_t subject) {
  const auto [row, running] = locate_timer(world.timers, world.units.id[slot], kind, subject);
  return running ? world.timers.until[row] : 0;
}

void expire_timers(World& world) {
  Timers& timers = world.timers;
  timers.erase_rows_if([&](std::uint32_t row) {
    const Slot slot = world.units.find(timers.unit[row]);
    if (slot == 0) return true;
    if (timers.until[row] > world.now()) return false;
    switch (timers.kind[row]) {
      case TimerKind::enchanted: world.units.set(slot, Status::enchanted, false); break;
      case TimerKind::sprinting: set_passing(world, slot, Status::sprinting, false); break;
      case TimerKind::lifetime: kill(world, slot); break;
      default: break;
    }
    return true;
  });
}

}  // namespace phalanx::core
