#include "core/systems/routes/planner.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/systems/routes/traveller.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {

namespace {

/// What the rules' `searches_per_tick` allows for each search. Short ones take much less, so more
/// of them fit.
constexpr std::uint64_t work_per_search = 400;
/// The allowance is given again for each so many entities.
constexpr std::uint32_t entities_per_allowance = 25'000;
constexpr std::uint32_t largest_batch = 8;
/// A batch is searched whatever it costs, so of journeys across a vast map it holds only one.
constexpr std::uint32_t cells_per_batch = 2048;

/// The first round finds a group's route, and later ones serve those who could not join it.
constexpr int rounds = 4;
constexpr int start_shift = 4;
constexpr std::uint32_t askers_per_job = 128;

Cell block_of(Vec2 point, int shift) {
  const Cell cell = cell_at(point);
  return {cell.x >> shift, cell.y >> shift};
}

}  // namespace

void Planner::run(std::span<const Slot> askers) {
  askers_.clear();
  for (const Slot slot : askers) askers_.push_back({slot});
  const std::uint32_t allowances = units_.rows() / entities_per_allowance + 1;
  const std::uint64_t work_limit =
      work_ + work_per_search * world_.tuning.searches_per_tick * allowances;
  const std::size_t batch =
      std::size_t{std::min(world_.tuning.searches_per_tick, largest_batch)} * allowances;

  const auto most_cells = static_cast<std::int32_t>(cells_per_batch * allowances);
  borrow_routes(0);
  for (int round = 0; round < rounds && !askers_.empty() && work_ < work_limit; ++round) {
    const std::uint32_t oldest = world_.routes.rows();
    choose_requests(round > 0);
    for (auto next = requests_.begin(); next != requests_.end() && work_ < work_limit;) {
      batch_.clear();
      for (std::int32_t cells = 0;
           next != requests_.end() && batch_.size() < batch && cells < most_cells; ++next) {
        const Slot slot = next->asker.slot;
        if (may_borrow_from_batch(slot)) continue;
        batch_.push_back(*next);
        cells += length(world_.intents[slot].goal - units_.position[slot]).raw / cell_size.raw;
      }
      search_batch(batch_);
    }
    borrow_routes(oldest);
  }
}

void Planner::borrow_routes(std::uint32_t oldest) {
  const auto count = static_cast<std::uint32_t>(askers_.size());
  share_out(world_, (count + askers_per_job - 1) / askers_per_job,
            [&](std::uint32_t job, std::uint32_t /*thread*/) {
              for (std::uint32_t index = job * askers_per_job;
                   index < std::min(count, (job + 1) * askers_per_job); ++index) {
                if (units_.leg[askers_[index].slot] == Leg::pending)
                  borrow_route(askers_[index], oldest);
              }
            });
  std::erase_if(askers_,
                [&](const Asker& asker) { return units_.leg[asker.slot] != Leg::pending; });
}

void Planner::borrow_route(Asker& asker, std::uint32_t oldest) const {
  Traveller traveller(world_, units_, asker.slot);
  const auto joins = [&](std::uint32_t route) {
    if (!traveller.is_served_by(route)) return false;
    const std::optional<std::uint32_t> gate = traveller.nearest_gate(route);
    if (!gate) return false;
    asker.trunk = route;
    asker.trunk_gate = gate;
    return traveller.join(route, *gate);
  };
  const std::uint16_t party = traveller.travels_with_party() ? units_.party[asker.slot] : 0;
  if (party != 0 && store_.any_route(RouteStore::key_of_party(party), oldest, joins)) return;

  const Vec2 goal = world_.intents[asker.slot].goal;
  const CellBox blocks =
      cells_under(goal, traveller.slack() + Fixed{1}).coarser(RouteStore::goal_shift);
  for (std::int32_t y = std::max(blocks.top, 0); y <= blocks.bottom; ++y) {
    for (std::int32_t x = std::max(blocks.left, 0); x <= blocks.right; ++x) {
      if (store_.any_route(RouteStore::key_of_block({x, y}), oldest, joins)) return;
    }
  }
}

void Planner::choose_requests(bool by_start) {
  for (Asker& asker : askers_) {
    const Slot slot = asker.slot;
    const UnitType& type = world_.type_of(slot);
    const bool with_party = !by_start && Traveller(world_, units_, slot).travels_with_party();
    const Cell goal = block_of(world_.intents[slot].goal, RouteStore::goal_shift);
    const Cell start = by_start ? block_of(units_.position[slot], start_shift) : Cell{};
    const bool near_trunk = asker.trunk_gate.has_value();
    const std::uint32_t aim = near_trunk   ? 1U << 30 | asker.trunk
                              : with_party ? RouteStore::key_of_party(units_.party[slot])
                                           : RouteStore::key_of_block(goal);
    const auto kind =
        static_cast<std::uint32_t>((units_.owner[slot] * 4 + static_cast<int>(type.movement)) * 16 +
                                   Nodes::for_radius(type.radius).size);
    asker.key =
        std::uint64_t{aim} << 32 | kind << 16 | static_cast<std::uint32_t>(start.y << 8 | start.x);
  }
  std::sort(askers_.begin(), askers_.end(), [](const Asker& a, const Asker& b) {
    return std::tie(a.key, a.slot) < std::tie(b.key, b.slot);
  });

  requests_.clear();
  for (auto first = askers_.begin(); first != askers_.end();) {
    const auto end = std::find_if(first, askers_.end(),
                                  [&](const Asker& asker) { return asker.key != first->key; });
    const std::span<const Asker> group(std::exchange(first, end), end);
    const auto count = static_cast<std::int64_t>(group.size());
    std::int64_t sum_x = 0;
    std::int64_t sum_y = 0;
    std::uint8_t wait = 0;
    for (const Asker& asker : group) {
      sum_x += units_.position[asker.slot].x.raw;
      sum_y += units_.position[asker.slot].y.raw;
      wait = std::max(wait, units_.route_age[asker.slot]);
    }
    // The route of the one in the middle is the easiest for the others to join.
    const Vec2 middle{Fixed::from_raw(sum_x / count), Fixed::from_raw(sum_y / count)};
    const Asker& leader = *std::ranges::min_element(group, {}, [&](const Asker& asker) {
      return length_squared(units_.position[asker.slot] - middle);
    });
    const Vec2 goal = world_.intents[leader.slot].goal;
    const auto travellers = std::ranges::count_if(group, [&](const Asker& asker) {
      return world_.intents[asker.slot].goal == goal ||
             (units_.party[asker.slot] != 0 &&
              units_.party[asker.slot] == units_.party[leader.slot]);
    });
    // Waits are counted only so far, so those of equal wait take turns at being first.
    const std::uint32_t rank = (leader.slot + world_.now() * 7919) % units_.rows();
    requests_.push_back({leader, static_cast<std::uint32_t>(travellers),
                         std::uint64_t{UINT8_MAX - unsigned{wait}} << 32 | rank});
  }
  std::ranges::sort(requests_, {}, &Request::turn);
}

bool Planner::may_borrow_from_batch(Slot slot) const {
  const Fixed slack = Traveller(world_, units_, slot).slack();
  return world_.intents[slot].aim == Aim::chase &&
         std::ranges::any_of(batch_, [&](const Request& request) {
           const Slot other = request.asker.slot;
           return !request.asker.trunk_gate &&
                  within(world_.intents[other].goal, world_.intents[slot].goal, slack) &&
                  within(units_.position[other], units_.position[slot], cell_size * 12);
         });
}

void Planner::search_batch(std::span<const Request> batch) {
  answers_.resize(std::max(answers_.size(), batch.size()));
  share_out(world_, static_cast<std::uint32_t>(batch.size()),
            [&](std::uint32_t index, std::uint32_t thread) {
              answer(batch[index], searches_[thread], answers_[index]);
            });
  for (const Answer& each : std::span(answers_).first(batch.size())) {
    ++*match_.searches;
    work_ += each.work;
    if (const std::optional<std::uint32_t> route = store_.add(each.route)) {
      Traveller(world_, units_, each.route.slot).set_out_on(*route);
    } else if (each.route.gates.empty()) {
      units_.leg[each.route.slot] = Leg::ended;
      units_.set_flag(each.route.slot, OrderFlag::falls_short, true);
    }
  }
}

void Planner::answer(const Request& request, PathSearch& search, Answer& answer) const {
  const Slot slot = request.asker.slot;
  const Traveller traveller(world_, units_, slot);
  const Fixed radius = world_.type_of(slot).radius;
  const Ground& ground = known_ground(world_, slot);
  FoundRoute& route = answer.route;
  route.slot = slot;
  answer.work = 0;
  if (link_to_trunk(request.asker, search, answer)) return;

  route.goal = traveller.goal();
  route.party = traveller.travels_with_party() ? units_.party[slot] : 0;
  route.width = column_width(radius, request.travellers);
  route.gates.clear();
  const Polyline& way = search.find(ground, radius, units_.position[slot], route.goal);
  answer.work += search.work();
  if (way.empty()) return;
  route.notes = is_at_hand(ground, route.goal, way.back(), radius) ? 0 : Routes::falls_short;
  lay_gates(ground, Nodes::for_radius(radius).radius(), route.width, way, route.gates);
}

bool Planner::link_to_trunk(const Asker& asker, PathSearch& search, Answer& answer) const {
  if (!asker.trunk_gate) return false;
  const Routes& routes = world_.routes;
  const Gates& gates = world_.gates;
  const Vec2 from = units_.position[asker.slot];
  const Vec2 meeting = gates.point[*asker.trunk_gate];
  const Fixed radius = world_.type_of(asker.slot).radius;
  const Ground& ground = known_ground(world_, asker.slot);
  const Polyline& way = search.find(ground, radius, from, {meeting});
  answer.work += search.work();
  // With a wall between the unit and the trunk, a route of its own may be far shorter.
  if (way.empty() || !within(way.back(), meeting, cell_size) ||
      length_of(way) > length(meeting - from) * 3 / 2 + cell_size * 8)
    return false;

  FoundRoute& route = answer.route;
  route.goal = {routes.goal[asker.trunk], 0_fx, routes.reach[asker.trunk]};
  route.party = routes.party[asker.trunk];
  route.width = std::min(routes.width[asker.trunk], cell_size * 8);
  route.notes = routes.notes[asker.trunk];
  lay_gates(ground, Nodes::for_radius(radius).radius(), route.width, way, route.gates);
  // The way ends at the node nearest to the meeting, which may see round a corner that hides that.
  if (way.size() > 1 &&
      ground.clear_line(route.gates[route.gates.size() - 2].point, meeting, radius))
    route.gates.pop_back();
  for (std::uint32_t gate = *asker.trunk_gate; gate <= routes.last_gate(asker.trunk); ++gate) {
    route.gates.push_back({gates.point[gate], gates.left[gate], gates.right[gate]});
  }
  return true;
}

}  // namespace phalanx::core
