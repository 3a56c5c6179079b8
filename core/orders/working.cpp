// The part of a unit's conduct that takes it to its work.

#include "core/economy/construction.hpp"
#include "core/orders/conduct.hpp"

namespace phalanx::core {
namespace {

/// A worker that others have kept from its tree for about this many ticks looks for another.
constexpr std::uint8_t crowded_out_frustration = 30;

}  // namespace

bool Conduct::go_to_work(Slot target, Fixed reach) {
  const OrderKind order = units_.order[slot_];
  if (target == 0) {
    if (order != OrderKind::harvest && order != OrderKind::return_load) return false;
    intent_.goal = units_.destination[slot_];
  } else if (!close_in_on(target, reach) && type_.mobile()) {
    const bool at_end = units_.leg[slot_] == Leg::ended && units_.route_goal[slot_] == intent_.goal;
    const bool crowded_out =
        order == OrderKind::harvest && units_.frustration[slot_] >= crowded_out_frustration;
    if (!at_end && !crowded_out) return true;
  }
  intent_.aim = Aim::act;
  return true;
}

bool Conduct::go_to_work_at(bool near_enough) {
  intent_.goal = units_.destination[slot_];
  if (near_enough || !travel_to(intent_.goal)) intent_.aim = Aim::act;
  return true;
}

bool Conduct::go_to_build() {
  const TypeId type = units_.order_subject[slot_];
  return type < world_.rules.types.size() &&
         go_to_work_at(
             gap_to_site(world_, slot_, world_.rules.types[type], units_.destination[slot_])
                 .at_most(world_.economy.work_range));
}

}  // namespace phalanx::core
