#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

Bonus sum_bonuses(const World& world, Slot slot);

/// What levels, items and research add to the type's figures. Any thread may ask.
inline Bonus bonus_of(const World& world, Slot slot) {
  const UnitType& type = world.type_of(slot);
  const bool plain = world.findings.rows() == 0 && !type.hero && type.inventory_slots == 0;
  return plain ? Bonus{} : sum_bonuses(world, slot);
}

inline Fixed max_hp_of(const World& world, Slot slot) {
  return world.type_of(slot).hp + Fixed::from_int(bonus_of(world, slot).hp);
}

inline Fixed max_mana_of(const World& world, Slot slot) {
  return world.type_of(slot).mana + Fixed::from_int(bonus_of(world, slot).mana);
}

std::int32_t level_of(const World& world, Slot slot);

/// Keeps a unit's share of its hit points and mana across a change to its bonuses, so that dropping
/// an item and taking it back heals nothing.
template <class Change>
void change_bonuses(World& world, Slot slot, const Change& change) {
  const Fixed hp_before = max_hp_of(world, slot);
  const Fixed mana_before = max_mana_of(world, slot);
  change();
  const auto rescale = [](Fixed value, Fixed before, Fixed after) {
    if (before == 0_fx) return 0_fx;
    return Fixed::from_raw(std::int64_t{std::min(value, before).raw} * after.raw / before.raw);
  };
  Units& units = world.units;
  units.hp[slot] = std::max(rescale(units.hp[slot], hp_before, max_hp_of(world, slot)), Fixed{1});
  units.mana[slot] = rescale(units.mana[slot], mana_before, max_mana_of(world, slot));
}

}  // namespace phalanx::core
