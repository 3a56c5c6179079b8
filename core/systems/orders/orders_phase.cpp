#include "core/systems/orders/orders_phase.hpp"

#include "core/effects/events.hpp"
#include "core/effects/orders.hpp"
#include "core/effects/timers.hpp"
#include "core/query/barrier.hpp"
#include "core/query/foresight.hpp"
#include "core/query/ways.hpp"
#include "core/query/weapons.hpp"
#include "core/space/clearance.hpp"
#include "core/systems/orders/order_runner.hpp"

namespace phalanx::core {

namespace {

/// A rooted or disarmed unit keeps its order, and leaves out the part that it cannot do.
void hamper(const World& world, Slot slot, Intent& intent) {
  const unsigned flags = world.type_of(slot).status_flags;
  if ((flags & StatusFlag::disarmed) != 0 && intent.aim == Aim::strike) intent.aim = Aim::face;
  if ((flags & StatusFlag::rooted) != 0 && (intent.moves() || intent.aim == Aim::rest)) {
    intent = {.looks = intent.looks};
  }
}

void foresee_decision(const World& world, Slot slot) {
  const Units& units = world.units;
  prefetch(world.intents[slot], units.position[slot], units.destination[slot],
           units.route_goal[slot], units.order_target[slot], units.cooldown_until[slot],
           units.swing_since[slot]);
  world.variants.foresee(slot);
  foresee_place(world, slot_of(units.target[slot]));
}

bool decide_for(World& world, Slot slot) {
  const bool busy = OrderRunner(world, world.units, world.intents, slot).decide();
  if (world.units.has(slot, Status::hampered)) hamper(world, slot, world.intents[slot]);
  return busy;
}

}  // namespace

void OrdersPhase::run() {
  expire_timers(world_);
  rousing_.prepare();
  noted_.reset(world_);
  world_.workers.run(world_.awake.chunks(), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    rousing_.list_awake(chunk);
    visit_rows(
        world_.awake.of_chunk(chunk), [&](Slot slot) { foresee_decision(world_, slot); },
        [&](Slot slot) {
          if (!world_.units.can_act(slot)) {
            world_.intents[slot] = {};
          } else if (!decide_for(world_, slot) || world_.intents[slot].aim == Aim::act) {
            noted_.add(slot);
          }
        });
  });

  world_.actors.clear();
  last_breach_ = {};
  noted_.for_each([&](Slot slot) {
    // Each turn uses up a queued order, and resting never fails.
    for (bool busy = world_.intents[slot].aim == Aim::act; !busy;) {
      end_order(slot);
      busy = decide_for(world_, slot);
    }
    if (world_.intents[slot].aim == Aim::act) world_.actors.push_back(slot);
  });
}

bool OrdersPhase::turn_on_barrier(Slot slot) {
  Units& units = world_.units;
  const UnitType& type = world_.type_of(slot);
  const bool ordered = units.order[slot] == OrderKind::attack;
  const bool marches =
      units.order[slot] == OrderKind::attack_move || units.order[slot] == OrderKind::patrol;
  if (!world_.tuning.break_through || is_rooted(world_, slot) || type.flying ||
      !(ordered ? units.target[slot] == units.order_target[slot]
                : marches && units.stance[slot] != Stance::hold_fire)) {
    return false;
  }
  const Intent& intent = world_.intents[slot];
  const Goal goal = ordered
                        ? goal_for(world_, slot, intent.quarry, intent.reach)
                        : Goal{units.destination[slot], 0_fx,
                               known_ground(world_, slot).fits(units.destination[slot], type.radius)
                                   ? 0_fx
                                   : beside_distance};
  const Region region =
      known_ground(world_, slot).clearance(type.radius).region_at(units.position[slot]);
  const Slot last = last_breach_.asker;
  const bool asked_before =
      last != 0 && units.type[last] == units.type[slot] && units.owner[last] == units.owner[slot] &&
      last_breach_.region == region && within(last_breach_.goal, goal.centre, beside_distance);
  if (!asked_before) last_breach_ = {slot, region, goal.centre, find_barrier(world_, slot, goal)};
  const EntityId barrier = units.id[last_breach_.barrier];
  if (last_breach_.barrier == 0 || barrier == units.order_target[slot]) return false;
  (ordered ? units.target : units.order_target)[slot] = barrier;
  units.leg[slot] = Leg::none;
  units.frustration[slot] = 0;
  units.set_flag(slot, OrderFlag::falls_short, false);
  return true;
}

void OrdersPhase::end_order(Slot slot) {
  Units& units = world_.units;
  const Refusal failure = world_.intents[slot].failure;
  if (failure == Refusal::unreachable && turn_on_barrier(slot)) return;
  if (failure != Refusal::unreachable || units.order[slot] != OrderKind::patrol) {
    return abandon_order(world_, slot, failure);
  }
  // From now on the patrol turns where it had to.
  report_refusal(world_, units.owner[slot], failure, units.id[slot]);
  units.destination[slot] = units.position[slot];
  units.leg[slot] = Leg::none;
  units.set_flag(slot, OrderFlag::falls_short, false);
}

}  // namespace phalanx::core
