#include "core/systems/routes/router.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <unordered_set>

#include "core/effects/footprints.hpp"
#include "core/space/clearance.hpp"
#include "core/systems/routes/detours.hpp"
#include "core/systems/routes/traveller.hpp"

namespace phalanx::core {

namespace {

constexpr Tick garbage_interval_ticks = 32;
constexpr std::uint8_t calm_after_giving_up_ticks = 40;
/// On a smaller map, no search waits long for its sectors.
constexpr std::int32_t least_prepared_cells = 300 * 300;

/// A bypass begins with the bends that lead its finder out of the gap. A crowd would jam on those.
std::uint32_t first_gate_beyond_crowd(const World& world, std::uint32_t route) {
  const std::uint32_t first = world.routes.first_gate[route];
  std::uint32_t gate = first + 1;
  while (gate + 1 < world.routes.last_gate(route) &&
         within(world.gates.point[gate], world.gates.point[first], cell_size * 6))
    ++gate;
  return gate;
}

}  // namespace

void Router::run() {
  const bool any_voided = review_.run();
  world_.ground_changes.resize(0);
  noted_.reset(world_);
  world_.workers.run(world_.awake.chunks(), [&](std::uint32_t chunk, std::uint32_t /*thread*/) {
    const std::span<const Slot> awake = world_.awake.of_chunk(chunk);
    if (review_.may_bar(awake)) {
      for (const Slot slot : awake) review_.check_way(units_, slot);
    }
    visit_rows(
        awake, [&](Slot slot) { foresee(slot); }, [&](Slot slot) { guide(slot, any_voided); });
    const std::span<const Slot> marchers = world_.marchers.of_chunk(chunk);
    const bool may_be_barred = review_.may_bar(marchers);
    if (!may_be_barred && !any_voided) return;
    visit_rows(marchers, [&](Slot slot) {
      if (units_.nap[slot] != Nap::marching || units_.target[slot] != EntityId::none) return;
      if (review_.check_route(units_, slot) || (may_be_barred && review_.check_way(units_, slot))) {
        units_.wake(slot);
        guide(slot, false);
      }
    });
  });

  askers_.clear();
  held_up_.clear();
  noted_.for_each(
      [&](Slot slot) { (units_.leg[slot] == Leg::pending ? askers_ : held_up_).push_back(slot); });
  planner_.run(askers_);
  for (const Slot slot : askers_) {
    set_course(slot);
    // An enemy that it picked for itself is not worth standing at a wall for.
    if (units_.has_flag(slot, OrderFlag::falls_short) && units_.target[slot] != EntityId::none &&
        units_.order[slot] != OrderKind::attack) {
      units_.target[slot] = EntityId::none;
      units_.calm_ticks[slot] = calm_after_giving_up_ticks;
      world_.intents[slot].aim = Aim::stand;
    }
  }
  help_held_up();

  if (world_.now() % garbage_interval_ticks != 0) return;
  store_.collect_garbage(units_);
  // It may refer to sectors that are about to be dropped.
  trial_ground_.reset();
  world_.grounds.tidy();
}

inline void Router::foresee(Slot slot) const {
  prefetch(world_.intents[slot], units_.position[slot], units_.waypoint[slot],
           units_.route_goal[slot], units_.route[slot], units_.gate[slot],
           units_.stuck_behind[slot]);
}

inline void Router::guide(Slot slot, bool any_voided) {
  const Intent& intent = world_.intents[slot];
  if (!intent.moves()) {
    // Those at rest remember having arrived, so that the rest of their party stops beside them.
    if (intent.aim != Aim::rest || units_.leg[slot] != Leg::ended) units_.leg[slot] = Leg::none;
    units_.route[slot] = 0;
    return;
  }
  // A change may have come while it napped.
  if (any_voided || units_.nap[slot] != Nap::none) review_.check_route(units_, slot);
  Traveller(world_, units_, slot).update();
  set_course(slot);
  if (units_.leg[slot] == Leg::pending || is_held_up(world_, slot)) noted_.add(slot);
}

inline void Router::set_course(Slot slot) {
  world_.intents[slot].course = direction_of(units_.waypoint[slot] - units_.position[slot]);
}

void Router::help_held_up() {
  // The start moves on, so that in a vast jam each has its turn.
  const std::size_t count = std::min<std::size_t>(held_up_.size(), world_.tuning.searches_per_tick);
  // A bypass is a whole search on changed ground, so a tick has time for only one.
  bool may_bypass = true;
  for (std::size_t index = 0; index < count; ++index) {
    const Slot slot = held_up_[(index + std::size_t{world_.now()} * 7919) % held_up_.size()];
    discover_by_touch(world_, slot);
    if (may_bypass && needs_bypass(world_, slot)) {
      may_bypass = false;
      bypass_plug(slot);
    } else if (const std::optional<std::uint32_t> route = store_.add(find_detour(world_, slot))) {
      Traveller(world_, units_, slot).set_out_on(*route);
      units_.swerve[slot] = 0;
      set_course(slot);
    }
  }
}

Ground& Router::trial_ground(Slot slot) {
  const Ground& known = known_ground(world_, slot);
  if (trial_ground_ && &trial_ground_->bare() == &known.bare()) {
    trial_ground_->assign(known.blocked());
  } else {
    trial_ground_ = std::make_unique<Ground>(known);
  }
  return *trial_ground_;
}

void Router::bypass_plug(Slot slot) {
  std::vector<Slot> company = company_of(world_, slot);
  company.push_back(slot);
  const std::optional<std::uint32_t> route = store_.add(find_bypass(
      world_, slot, Traveller(world_, units_, slot).goal(), company.size(), trial_ground(slot)));
  ++*world_.match.searches;
  for (const Slot member : company) {
    if (units_.bypasses[member] < UINT8_MAX) ++units_.bypasses[member];
    if (!route) continue;
    // One that sees nothing of the way goes to where it starts.
    Traveller traveller(world_, units_, member);
    if (!traveller.join(*route, first_gate_beyond_crowd(world_, *route)))
      traveller.set_out_on(*route);
    units_.swerve[member] = 0;
    units_.frustration[member] = 0;
    units_.held_up_ticks[member] = 0;
    units_.stuck_behind[member] = EntityId::none;
    units_.wake(member);
    set_course(member);
  }
}

void Router::prepare() const {
  if (world_.terrain.width() * world_.terrain.height() < least_prepared_cells) return;
  std::unordered_set<const Clearance*> prepared;
  for (const UnitSetup& group : world_.scenario.units) {
    const UnitType& type = world_.rules.types[group.type];
    if (!type.mobile() || type.flying) continue;
    // A player's own ground starts as a copy of the actual one.
    std::ignore = world_.ground_of(type).clearance(type.radius);
  }
  for (const UnitSetup& group : world_.scenario.units) {
    const UnitType& type = world_.rules.types[group.type];
    if (!type.mobile() || type.flying) continue;
    const Clearance& clearance =
        world_.grounds.known(type.movement, group.owner).clearance(type.radius);
    if (!prepared.insert(&clearance).second) continue;
    const Regions& regions = clearance.regions();
    world_.workers.run(static_cast<std::uint32_t>(regions.down()),
                       [&](std::uint32_t row, std::uint32_t /*thread*/) {
                         const auto across = static_cast<Site>(regions.across());
                         for (Site site = row * across; site < (row + 1) * across; ++site)
                           std::ignore = regions.sector(site)->costs_from(0);
                       });
  }
}

}  // namespace phalanx::core
