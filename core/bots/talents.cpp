// The part of a general that uses abilities and items.

#include <algorithm>
#include <iterator>

#include "core/bots/general.hpp"

namespace phalanx::core {
namespace {

constexpr Fixed loot_distance = 900_fx;
constexpr std::int64_t gold_for_shopping = 250;

bool is_badly_hurt(const UnitView& unit) { return unit.hp < unit.max_hp / 2; }

}  // namespace

bool General::use_talents(const UnitView& unit) {
  if (unit.order.kind == OrderKind::cast || unit.order.kind == OrderKind::use ||
      unit.order.kind == OrderKind::pick_up)
    return true;
  const bool hero = situation_.type_of(unit).hero;
  // Looking at the card of every soldier in a great battle would cost more than the battle.
  if (!hero && (!unit.fighting || !situation_.home)) return false;
  const Catalogue& catalogue = situation_.catalogue;
  const std::vector<ItemView> inventory = situation_.view.info(unit.id)->inventory;
  for (const Button& button : situation_.view.command_card(unit.id)) {
    std::optional<std::uint16_t> ability;
    if (button.action.verb == Verb::cast) ability = button.action.subject;
    for (const ItemView& item : inventory) {
      if (button.action.verb == Verb::use && item.slot == button.action.subject)
        ability = catalogue.types[item.type].use;
    }
    if (ability && button.refusal == Refusal::none &&
        use_ability(unit, catalogue.abilities[*ability], button.action))
      return true;
  }
  if (!hero || unit.fighting || inventory.size() >= 6) return false;
  if (inventory.size() < 3) go_shopping(unit);
  const UnitView* item = nearest(situation_.loot, unit.position, loot_distance);
  if (item) situation_.order(unit, {.verb = Verb::pick_up, .target = item->id});
  return item != nullptr;
}

bool General::use_ability(const UnitView& unit, const AbilityInfo& ability, Action action) {
  Group subjects;
  if (ability.effect == AbilityEffect::heal) {
    for (const UnitView* other : ability.aim == AbilityAim::none ? Group{&unit} : situation_.army) {
      if (is_badly_hurt(*other)) subjects.push_back(other);
    }
  } else if (ability.effect == AbilityEffect::damage && unit.fighting) {
    for (const Group* foes : {&situation_.enemies, &situation_.creeps}) {
      std::copy_if(
          foes->begin(), foes->end(), std::back_inserter(subjects),
          [&](const UnitView* foe) { return situation_.type_of(*foe).kind == UnitKind::unit; });
    }
  }
  const UnitView* subject = nearest(subjects, unit.position, ability.range);
  if (!subject) return false;
  if (ability.aim == AbilityAim::unit) action.target = subject->id;
  if (ability.aim == AbilityAim::point) action.at = subject->position;
  situation_.order(unit, std::move(action));
  return true;
}

void General::go_shopping(const UnitView& hero) {
  const UnitView* shop = nearest(situation_.neutral_buildings, hero.position, loot_distance);
  if (!shop || situation_.view.purse().funds.gold < gold_for_shopping) return;
  for (const Button& button : situation_.view.command_card(shop->id)) {
    if (button.refusal == Refusal::none) return situation_.send(button.action);
  }
}

}  // namespace phalanx::core
