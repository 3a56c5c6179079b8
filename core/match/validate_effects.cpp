#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/content/effect_checks.hpp"
#include "core/match/validator.hpp"

namespace phalanx::core {

void Validator::check_statuses_and_talents() {
  const Statuses& statuses = world_.statuses;
  few_for_each_unit(statuses, max_statuses_on_unit);
  each(statuses, statuses.unit, [&](EntityId id, std::uint32_t) { return units_.find(id) != 0; });
  below(statuses, statuses.status, world_.rules.statuses.size());
  below(statuses, statuses.owner, owner_count);
  from_one_to(statuses, statuses.level, max_ability_level);
  from_one_to(statuses, statuses.stacks, 100);
  const Talents& talents = world_.talents;
  few_for_each_unit(talents, static_cast<std::uint32_t>(world_.rules.abilities.size()));
  each(talents, talents.unit, [&](EntityId id, std::uint32_t) {
    return units_.find(id) != 0 || is_fallen_hero(world_, id);
  });
  below(talents, talents.ability, world_.rules.abilities.size());
  below(talents, talents.learned, max_ability_level + 1);
}

void Validator::check_spells() {
  const Spells& spells = world_.spells;
  const Rules& rules = world_.rules;
  if (spells.rows() == 0) return;
  const std::vector<EffectId> in_use = effects_in_use(rules);
  each(spells, spells.effect, [&](EffectId id, std::uint32_t) {
    return std::binary_search(in_use.begin(), in_use.end(), id) &&
           (rules.effect(id).kind == EffectKind::missile ||
            rules.effect(id).kind == EffectKind::repeat);
  });
  below(spells, spells.owner, owner_count);
  from_one_to(spells, spells.level, max_ability_level);
  below(spells, spells.ability, rules.abilities.size() + 1);
  below(spells, spells.type, rules.types.size());
  on_map(spells, spells.point);
  on_map(spells, spells.position);
}

void Validator::check_berths() {
  const Berths& berths = world_.berths;
  few_for_each_unit(berths, UINT8_MAX);
  each(berths, berths.unit, [&](EntityId id, std::uint32_t) {
    return units_.find(id) != 0 && !units_.has(slot_of(id), Status::aboard);
  });
  std::vector<bool> berthed(units_.rows());
  each(berths, berths.passenger, [&](EntityId id, std::uint32_t) {
    const Slot slot = units_.find(id);
    return units_.has(slot, Status::aboard) && claim(berthed, slot);
  });
  each(units_, units_.status, [&](std::uint16_t status, Slot slot) {
    if ((status & (Status::aboard | Status::withdrawn)) == 0) return true;
    return !world_.type_of(slot).has_footprint() &&
           (status & (Status::hidden | Status::unplaced)) == Status::hidden &&
           ((status & Status::aboard) == 0 || berthed[slot]);
  });
}

}  // namespace phalanx::core
