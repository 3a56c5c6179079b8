#include "core/orders/orders_phase.hpp"

#include "core/orders/conduct.hpp"
#include "core/orders/order.hpp"
#include "core/state/timers.hpp"

namespace phalanx::core {

void OrdersPhase::run() {
  expire_timers(world_);
  world_.intents.resize(world_.units.rows());
  noted_.reset(world_);
  for_each_slot(world_, [&](Slot slot) {
    if (!world_.units.can_act(slot)) {
      world_.intents[slot] = {};
    } else if (!Conduct(world_, slot).decide() || world_.intents[slot].aim == Aim::act) {
      noted_.add(slot);
    }
  });

  world_.actors.clear();
  noted_.for_each([&](Slot slot) {
    // Each turn uses up a queued order, and resting never fails.
    for (bool busy = world_.intents[slot].aim == Aim::act; !busy;) {
      finish_order(world_, slot);
      busy = Conduct(world_, slot).decide();
    }
    if (world_.intents[slot].aim == Aim::act) world_.actors.push_back(slot);
  });
}

}  // namespace phalanx::core
