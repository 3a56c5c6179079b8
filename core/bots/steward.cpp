#include "core/bots/steward.hpp"

#include <algorithm>
#include <tuple>

#include "core/bots/sites.hpp"

namespace phalanx::core {
namespace {

constexpr std::size_t soldiers_to_expand = 8;
constexpr std::ptrdiff_t workers_per_rare_resource = 2;
constexpr std::int64_t spare_food_wanted = 7;
constexpr std::int32_t low_deposit = 2000;
constexpr std::int64_t low_lumber = 200;
constexpr Fixed short_haul = 1200_fx;
constexpr Fixed covering_distance = 600_fx;

bool is_on_run(const UnitView& worker, Resource resource) {
  return (worker.order.kind == OrderKind::harvest || worker.order.kind == OrderKind::return_load) &&
         worker.order.subject == static_cast<std::uint16_t>(resource);
}

/// A foundation would not last, and the lanes are full of fighters.
bool is_besieged(const Situation& situation) {
  return std::any_of(situation.enemies.begin(), situation.enemies.end(),
                     [&](const UnitView* enemy) {
                       return !situation.type_of(*enemy).gathers &&
                              within(enemy->position, situation.home->position, short_haul);
                     });
}

/// Money aside, which the steward reckons for itself.
bool is_allowed(const Button& button) {
  return button.refusal == Refusal::none || button.refusal == Refusal::no_gold ||
         button.refusal == Refusal::no_lumber;
}

bool hits_air(const TypeInfo& type) {
  return std::ranges::any_of(
      type.weapons, [](const WeaponInfo& weapon) { return (weapon.targets & Targets::air) != 0; });
}

/// Two in three of an army should shoot, so that all of it can fight and no flyer is safe from it.
/// Sturdy units outlast spells. The card must not be empty.
const Button& best_soldier(const Situation& situation, const std::vector<Button>& card) {
  const auto shooters = std::ranges::count_if(
      situation.army, [&](const UnitView* unit) { return hits_air(situation.type_of(*unit)); });
  const bool wants_shooter = shooters * 3 < std::ssize(situation.army) * 2;
  return *std::ranges::max_element(card, {}, [&](const Button& button) {
    const TypeInfo& type = situation.catalogue.types[button.action.subject];
    return std::tuple(button.refusal != Refusal::no_lumber, hits_air(type) == wants_shooter,
                      type.hp);
  });
}

}  // namespace

Steward::Steward(Situation& situation, EntityId scout)
    : situation_(situation),
      temper_(situation.temper),
      types_(situation.catalogue.types),
      purse_(situation.view.purse()) {
  for (const UnitView* worker : situation.workers) {
    if (worker->order.kind == OrderKind::build) {
      reserve(types_[worker->order.subject].price);
    } else if (!worker->hidden && worker->id != scout && worker->order.kind != OrderKind::repair) {
      free_workers_.push_back(worker);
    }
  }
  for (const UnitView* building : situation.buildings) {
    if (!building->unfinished && situation.view.info(building->id)->queue.empty())
      idle_buildings_.push_back(building);
  }
}

void Steward::run() {
  produce(0);
  finish_buildings();
  build_what_is_needed();
  produce(1);
  produce(2);
  work_seams();
  assign_workers();
}

bool Steward::reserve(Price price) {
  Price& funds = purse_.funds;
  // Nothing is put aside for what needs a rarer resource that it lacks.
  for (std::size_t resource = 2; resource < max_resources; ++resource) {
    if (funds[resource] < price[resource]) return false;
  }
  for (std::size_t resource = 2; resource < max_resources; ++resource)
    funds[resource] -= price[resource];
  const bool has_lumber = price.lumber == 0 || funds.lumber >= price.lumber;
  funds.lumber -= price.lumber;
  // Gold that could only wait for lumber is better spent on something else.
  if (has_lumber) funds.gold -= price.gold;
  return has_lumber && funds.gold >= 0;
}

std::int32_t Steward::count_buildings(TypeId type) const {
  std::int32_t count = 0;
  for (const UnitView* building : situation_.buildings) count += building->type == type;
  for (const UnitView* worker : situation_.workers)
    count += worker->order.kind == OrderKind::build && worker->order.subject == type;
  return count;
}

bool Steward::is_farm(TypeId type) const {
  return types_[type].food_supply > 0 && !types_[type].accepts_gold;
}

bool Steward::is_short_of_food() const {
  std::int64_t supply = purse_.food.supply;
  for (const UnitView* building : situation_.buildings) {
    if (building->unfinished) supply += types_[building->type].food_supply;
  }
  for (const UnitView* worker : situation_.workers) {
    if (worker->order.kind == OrderKind::build) supply += types_[worker->order.subject].food_supply;
  }
  const std::int32_t cap = situation_.catalogue.food_cap;
  return (cap == 0 || supply < cap) && supply < temper_.most_food &&
         supply - purse_.food.used < spare_food_wanted;
}

bool Steward::is_wanted(TypeId type) const {
  const TypeInfo& info = types_[type];
  if (is_farm(type)) return is_short_of_food();
  if (info.accepts_gold || (info.trains.empty() && info.researches.empty())) return false;
  const auto is_unarmed = [&](TypeId product) { return types_[product].weapons.empty(); };
  if (info.researches.empty() && std::all_of(info.trains.begin(), info.trains.end(), is_unarmed))
    return false;
  const bool trains_soldiers = !info.trains.empty() && !types_[info.trains.front()].hero;
  const std::int32_t count = count_buildings(type);
  if (!trains_soldiers && !temper_.has_refinements) return false;
  if (count > 0)
    return trains_soldiers && count < temper_.most_barracks &&
           purse_.funds.gold > temper_.gold_to_spare &&
           std::ssize(situation_.army) >= count * temper_.soldiers_per_barracks;
  return !info.trains.empty() || situation_.army.size() >= 2;
}

const UnitView* Steward::mine_to_claim() const {
  Group depots;
  for (const UnitView* building : situation_.buildings) {
    if (types_[building->type].accepts_gold) depots.push_back(building);
  }
  Group unclaimed;
  std::size_t rich_mines = 0;
  for (const UnitView* mine : situation_.mines) {
    if (nearest(depots, mine->position, short_haul)) {
      if (situation_.view.info(mine->id)->deposit > low_deposit) ++rich_mines;
    } else if (!nearest(situation_.creeps, mine->position, short_haul) &&
               !nearest(situation_.enemies, mine->position, short_haul)) {
      unclaimed.push_back(mine);
    }
  }
  const UnitView* mine = nearest(unclaimed, situation_.home->position);
  if (!mine || rich_mines == 0) return mine;
  // Guards that it has not seen would raze a hall that has no army beside it.
  const bool is_covered = situation_.army.size() >= soldiers_to_expand &&
                          nearest(situation_.army, mine->position, covering_distance);
  return rich_mines < temper_.mines && is_covered ? mine : nullptr;
}

const UnitView* Steward::draft(Vec2 point) {
  const auto reluctance = [&](const UnitView* worker) {
    return std::tuple(is_on_run(*worker, Resource::gold), worker->carries.has_value(),
                      length_squared(worker->position - point));
  };
  const auto found = std::min_element(
      free_workers_.begin(), free_workers_.end(),
      [&](const UnitView* a, const UnitView* b) { return reluctance(a) < reluctance(b); });
  if (found == free_workers_.end()) return nullptr;
  const UnitView* worker = *found;
  free_workers_.erase(found);
  return worker;
}

void Steward::build(const Button& button, Vec2 near) {
  const Price before = purse_.funds;
  if (!reserve(button.price)) return;
  Action action = button.action;
  action.at = find_site(situation_, action.subject, near);
  if (const UnitView* worker = action.at ? draft(*action.at) : nullptr) {
    situation_.order(*worker, action);
  } else {
    purse_.funds = before;
  }
}

void Steward::build_what_is_needed() {
  if (is_besieged(situation_)) return;
  const auto is_building = [](const UnitView* worker) {
    return worker->order.kind == OrderKind::build;
  };
  if (free_workers_.empty() ||
      std::ranges::count_if(situation_.workers, is_building) >= temper_.builders)
    return;
  for (const Button& button : situation_.view.command_card(free_workers_.front()->id)) {
    if (button.action.verb != Verb::build || !is_allowed(button)) continue;
    if (is_wanted(button.action.subject)) return build(button, situation_.home->position);
    if (const UnitView* mine =
            types_[button.action.subject].accepts_gold ? mine_to_claim() : nullptr) {
      return build(button, mine->position);
    }
  }
}

void Steward::finish_buildings() {
  for (const UnitView* building : situation_.buildings) {
    const bool hurt =
        building->hp < building->max_hp / 2 && purse_.funds.gold > 50 && purse_.funds.lumber > 50;
    const auto tends = [&](const UnitView* worker) {
      return worker->order.kind == OrderKind::repair && worker->order.target == building->id;
    };
    if ((!building->unfinished && !hurt) ||
        std::any_of(situation_.workers.begin(), situation_.workers.end(), tends))
      continue;
    if (const UnitView* worker = draft(building->position))
      situation_.order(*worker, {.verb = Verb::repair, .target = building->id});
  }
}

std::optional<std::int32_t> Steward::urgency_of(const Button& button) const {
  const std::size_t soldiers = situation_.army.size();
  if (!temper_.has_refinements && button.action.verb != Verb::train) return std::nullopt;
  switch (button.action.verb) {
    case Verb::revive: return 0;
    case Verb::research: return soldiers >= 5 ? std::optional(1) : std::nullopt;
    case Verb::upgrade:
      return soldiers >= temper_.soldiers_to_upgrade ? std::optional(1) : std::nullopt;
    case Verb::train: break;
    default: return std::nullopt;
  }
  const TypeInfo& type = types_[button.action.subject];
  if (type.weapons.empty() || purse_.food.used + type.food > purse_.food.supply)
    return std::nullopt;
  if (type.gathers) {
    const Price funds = situation_.view.purse().funds;
    const bool lacks_lumber = funds.lumber < low_lumber && funds.gold > funds.lumber + low_lumber;
    const std::size_t wanted = temper_.woodcutters +
                               (lacks_lumber ? temper_.spare_woodcutters : 0) +
                               temper_.miners * std::max<std::size_t>(mines_to_work().size(), 1);
    return situation_.workers.size() < wanted ? std::optional(0) : std::nullopt;
  }
  if (purse_.food.used >= temper_.most_food) return std::nullopt;
  if (type.hero && situation_.view.heroes().size() > soldiers / temper_.soldiers_per_hero)
    return std::nullopt;
  return type.hero ? 1 : 2;
}

void Steward::produce(std::int32_t urgency) {
  std::erase_if(idle_buildings_, [&](const UnitView* building) {
    std::vector<Button> card = situation_.view.command_card(building->id);
    std::erase_if(card, [&](const Button& button) {
      return !is_allowed(button) || urgency_of(button) != urgency;
    });
    if (card.empty()) return false;
    if (temper_.picks_soldiers && urgency == 2) card = {best_soldier(situation_, card)};
    const Button& choice = card[situation_.random.below(static_cast<std::uint32_t>(card.size()))];
    if (!reserve(choice.price)) return false;
    situation_.order(*building, choice.action);
    return true;
  });
}

void Steward::work_seams() {
  const Group& workers = situation_.workers;
  const UnitView& home = *situation_.home;
  ResourceSet served = 0;
  for (const UnitView* seam : situation_.seams) {
    const Resource resource = *situation_.type_of(*seam).yields;
    const auto at_work = std::count_if(workers.begin(), workers.end(), [&](const UnitView* worker) {
      return is_on_run(*worker, resource);
    });
    if (free_workers_.size() <= temper_.miners || has_resource(served, resource) ||
        at_work >= workers_per_rare_resource ||
        !has_resource(situation_.type_of(home).accepted_resources &
                          situation_.type_of(*free_workers_.front()).gathered_resources,
                      resource) ||
        !within(seam->position, home.position, short_haul * 2) ||
        nearest(situation_.creeps, seam->position, short_haul)) {
      continue;
    }
    served |= static_cast<ResourceSet>(1U << static_cast<int>(resource));
    situation_.order(*draft(seam->position), {.verb = Verb::harvest, .target = seam->id});
  }
}

Group Steward::mines_to_work() const {
  Group mines;
  const UnitView* first = nearest(situation_.mines, situation_.home->position);
  if (first && !nearest(situation_.creeps, first->position, short_haul)) mines.push_back(first);
  for (const UnitView* building : situation_.buildings) {
    if (building->unfinished || !types_[building->type].accepts_gold ||
        mines.size() >= temper_.mines)
      continue;
    const UnitView* mine = nearest(situation_.mines, building->position, short_haul);
    if (mine && std::ranges::count(mines, mine) == 0) mines.push_back(mine);
  }
  return mines;
}

void Steward::assign_workers() {
  const Vec2 home = situation_.home->position;
  const Group mines = mines_to_work();
  std::vector<std::size_t> miners(mines.size());
  for (const UnitView* worker : situation_.workers) {
    if (mines.empty() || !is_on_run(*worker, Resource::gold)) continue;
    const bool bound_there = worker->order.kind == OrderKind::harvest && !worker->carries;
    const UnitView* mine = nearest(mines, bound_there ? worker->order.point : worker->position);
    ++miners[static_cast<std::size_t>(std::ranges::find(mines, mine) - mines.begin())];
  }
  const UnitView* tree = nearest(situation_.trees, home);
  for (const UnitView* worker : free_workers_) {
    const bool idle = worker->order.kind == OrderKind::idle;
    const auto fewest = std::ranges::min_element(miners);
    if (!mines.empty() &&
        ((*fewest < temper_.miners && !is_on_run(*worker, Resource::gold) && !worker->carries) ||
         (idle && !tree))) {
      const UnitView* mine = mines[static_cast<std::size_t>(fewest - miners.begin())];
      situation_.order(*worker, {.verb = Verb::harvest, .target = mine->id});
      ++*fewest;
    } else if (idle && worker->carries && types_[situation_.home->type].accepts_gold) {
      situation_.order(*worker, {.verb = Verb::return_load});
    } else if (idle && tree) {
      situation_.order(*worker, {.verb = Verb::harvest,
                                 .target = nearest(situation_.trees, worker->position)->id});
    }
  }
}

}  // namespace phalanx::core
