#include "core/systems/economy/harvest.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include "core/effects/lifecycle.hpp"
#include "core/effects/mines.hpp"
#include "core/effects/orders.hpp"
#include "core/effects/payments.hpp"
#include "core/query/beat.hpp"
#include "core/query/harvest.hpp"
#include "core/query/orders.hpp"
#include "core/query/reach.hpp"
#include "core/query/ways.hpp"
#include "core/query/workplaces.hpp"
#include "core/space/clearance.hpp"

namespace phalanx::core {
namespace {

/// A worker would rather walk this much farther than share a tree.
constexpr Fixed shared_tree_detour = 256_fx;
/// How soon a woodcutter sees that another has felled its tree.
constexpr Tick chopping_nap_ticks = 6;
/// How often a worker that is out of work looks for some.
constexpr Tick job_search_ticks = 32;

/// Whether the worker can walk to the middle of one of the source's sides.
bool can_get_beside(const World& world, Slot worker, Slot source) {
  if (world.type_of(worker).flying) return true;
  const Ground& ground = known_ground(world, worker);
  const Fixed radius = world.type_of(worker).radius;
  const Clearance& clearance = ground.clearance(radius);
  const Region region = clearance.region_at(world.units.position[worker]);
  const Fixed out = world.type_of(source).half_footprint + radius;
  for (const Vec2 side : {Vec2{out, 0_fx}, Vec2{-out, 0_fx}, Vec2{0_fx, out}, Vec2{0_fx, -out}}) {
    const Vec2 spot = world.units.position[source] + side;
    if (ground.fits(spot, radius) && clearance.region_at(spot) == region) return true;
  }
  return false;
}

}  // namespace

void Harvest::gather(Slot worker) {
  const Order order = present_order(world_, worker);
  const Slot source = units_.find(order.target);
  const Resource resource =
      static_cast<Resource>(order.subject < world_.rules.resources.size() ? order.subject : 0);
  if (!can_harvest(world_, worker, source)) return move_on(worker, resource, order.point, source);
  if (!gap(world_, worker, source).at_most(world_.economy.work_range)) {
    return move_on(worker, resource, units_.position[worker], source);
  }
  const std::uint32_t row = loads_.find_or_append(units_.id[worker]);
  loads_.source[row] = order.target;
  loads_.source_point[row] = units_.position[source];
  if (loads_.resource[row] == resource && loads_.amount[row] > 0) return head_for_depot(worker);
  const Tick since = std::exchange(loads_.chopping_since[row], 0);
  const Tick napped =
      since != 0 && world_.now() - since <= chopping_nap_ticks ? world_.now() - since : 1;
  const Tick worked = loads_.work_ticks[row] += napped;
  if (world_.rules.resource(resource).mined) {
    waiting_.push_back({source, -std::int64_t{worked}, worker});
    return;
  }
  deposits_.worker[deposits_.find_or_append(order.target)] = units_.id[worker];
  const Tick needed = world_.rules.resource(resource).work_ticks;
  if (worked >= needed) return take_load(worker, source);
  if (!world_.intents[worker].is_aligned || units_.has(worker, nap_hindrances)) return;
  loads_.chopping_since[row] = world_.now();
  units_.sleep(worker, Nap::working,
               std::min(needed - worked, ticks_to_beat(world_, worker, chopping_nap_ticks)));
}

void Harvest::run_mines() {
  // Backward, since a mine that runs out takes its row with it.
  for (std::uint32_t row = deposits_.rows(); row-- > 0;) {
    if (deposits_.busy_until[row] == 0 || deposits_.busy_until[row] > world_.now()) continue;
    const Slot worker = units_.find(deposits_.worker[row]);
    const EntityId mine = deposits_.key[row];
    evict_miner(world_, mine);
    if (worker != 0 && can_harvest(world_, worker, slot_of(mine))) take_load(worker, slot_of(mine));
  }
  std::sort(waiting_.begin(), waiting_.end());
  for (const Waiting& next : waiting_) {
    if (!can_harvest(world_, next.worker, next.mine) || !units_.can_act(next.worker)) continue;
    const std::uint32_t row = deposits_.find_or_append(units_.id[next.mine]);
    if (deposits_.busy_until[row] != 0) continue;
    deposits_.worker[row] = units_.id[next.worker];
    deposits_.busy_until[row] =
        world_.now() +
        std::max<Tick>(world_.rules.resource(world_.type_of(next.mine).role.yields).work_ticks, 1);
    units_.set(next.worker, Status::hidden, true);
  }
  waiting_.clear();
}

void Harvest::take_load(Slot worker, Slot source) {
  const Resource resource = world_.type_of(source).role.yields;
  const std::int32_t amount =
      std::min(world_.rules.resource(resource).load, deposit_left(world_, source));
  const std::uint32_t row = loads_.find_or_append(units_.id[worker]);
  loads_.resource[row] = resource;
  loads_.amount[row] = amount;
  loads_.work_ticks[row] = 0;
  deposits_.taken[deposits_.find_or_append(units_.id[source])] += amount;
  if (deposit_left(world_, source) == 0) kill(world_, source, units_.id[worker]);
  head_for_depot(worker);
}

void Harvest::head_for_depot(Slot worker) {
  const Resource resource = load_of(world_, worker).resource;
  const Slot depot = nearest_depot(world_, worker, resource);
  if (depot == 0) return lay_off(worker, Refusal::no_depot);
  replace_order(world_, worker, harvest_order(world_, OrderKind::return_load, depot, resource));
}

void Harvest::deliver(Slot worker) {
  const auto [resource, amount] = load_of(world_, worker);
  if (amount == 0) return finish_order(world_, worker);
  const Slot depot = units_.find(units_.order_target[worker]);
  if (!is_depot_for(world_, worker, resource, depot)) return head_for_depot(worker);
  if (!gap(world_, worker, depot).at_most(world_.economy.work_range)) {
    const Slot other = nearest_depot(world_, worker, resource);
    if (other == 0) return lay_off(worker, Refusal::unreachable);
    return other != depot ? head_for_depot(worker)
                          : abandon_order(world_, worker, Refusal::unreachable);
  }
  const std::uint32_t row = *loads_.find(units_.id[worker]);
  loads_.amount[row] = 0;
  credit(world_, units_.owner[worker], world_.ledgers.gathered, price_in(resource, amount));
  world_.events.push_back({EventKind::gathered, units_.owner[worker],
                           static_cast<std::uint16_t>(resource), units_.id[worker],
                           units_.id[depot], Fixed::from_int(amount)});
  const Slot source = units_.find(loads_.source[row]);
  if (units_.next_order[worker] != 0) {
    finish_order(world_, worker);
  } else if (can_harvest(world_, worker, source)) {
    replace_order(
        world_, worker,
        harvest_order(world_, OrderKind::harvest, source, world_.type_of(source).role.yields));
  } else {
    move_on(worker, resource, loads_.source_point[row], 0);
  }
}

bool Harvest::is_taken(Slot tree, Slot worker) const {
  const std::optional<std::uint32_t> row = deposits_.find(units_.id[tree]);
  const Slot other = row ? units_.find(deposits_.worker[*row]) : 0;
  return other != 0 && other != worker &&
         (units_.order_target[other] == units_.id[tree] ||
          units_.order[other] == OrderKind::return_load);
}

void Harvest::move_on(Slot worker, Resource resource, Vec2 point, Slot shunned) {
  const Refusal refusal = shunned != 0 ? Refusal::unreachable : Refusal::none;
  if (!world_.type_of(worker).mobile() ||
      (shunned != 0 && world_.type_of(shunned).kind == UnitKind::building)) {
    return abandon_order(world_, worker, refusal);
  }
  // What it was told to do next comes before a mine that it was never sent to.
  if (world_.rules.resource(resource).mined && units_.next_order[worker] != 0)
    return finish_order(world_, worker);
  if (take_next_source(worker, resource, point, shunned)) return;
  const std::uint32_t row = loads_.find_or_append(units_.id[worker]);
  if (loads_.amount[row] == 0) loads_.resource[row] = resource;
  loads_.source[row] = EntityId::none;
  loads_.source_point[row] = point;
  lay_off(worker, refusal);
}

void Harvest::lay_off(Slot worker, Refusal reason) {
  abandon_order(world_, worker, reason);
  units_.set_flag(worker, OrderFlag::out_of_work, units_.order[worker] == OrderKind::idle);
}

void Harvest::recall_workers() {
  for (std::uint32_t row = world_.now() % job_search_ticks; row < loads_.rows();
       row += job_search_ticks) {
    const Slot worker = slot_of(loads_.key[row]);
    if (!units_.has_flag(worker, OrderFlag::out_of_work) ||
        units_.order[worker] != OrderKind::idle || !units_.can_act(worker)) {
      continue;
    }
    if (loads_.amount[row] == 0) {
      take_next_source(worker, loads_.resource[row], loads_.source_point[row], 0);
    } else if (nearest_depot(world_, worker, loads_.resource[row]) != 0) {
      head_for_depot(worker);
    }
  }
}

bool Harvest::take_next_source(Slot worker, Resource resource, Vec2 point, Slot shunned) {
  Slot source = nearest_mine(world_, worker, resource, point);
  if (source == 0) {
    source = nearest_tree(worker, resource, point, shunned);
    if (source == 0) return false;
    deposits_.worker[deposits_.find_or_append(units_.id[source])] = units_.id[worker];
  }
  replace_order(world_, worker, harvest_order(world_, OrderKind::harvest, source, resource));
  return true;
}

Slot Harvest::nearest_tree(Slot worker, Resource resource, Vec2 point, Slot shunned) {
  const Fixed range = world_.economy.tree_search_distance;
  std::pair<Fixed, Slot> best;
  world_.grid.for_each_near(point, range, [&](Body body) {
    const Slot tree = world_.grid.slot[body];
    if (tree == shunned || world_.type_of(tree).kind == UnitKind::building ||
        !can_harvest(world_, worker, tree) || world_.type_of(tree).role.yields != resource ||
        !within(units_.position[tree], point, range)) {
      return;
    }
    const std::pair rank(length(units_.position[tree] - point) +
                             (is_taken(tree, worker) ? shared_tree_detour : 0_fx),
                         tree);
    if ((best.second == 0 || rank < best) && can_get_beside(world_, worker, tree)) best = rank;
  });
  return best.second;
}

}  // namespace phalanx::core
