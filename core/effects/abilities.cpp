#include "core/effects/abilities.hpp"

#include <algorithm>
#include <optional>

#include "core/effects/items.hpp"
#include "core/effects/spells.hpp"
#include "core/effects/statuses.hpp"
#include "core/effects/timers.hpp"
#include "core/query/casts.hpp"
#include "core/query/stats.hpp"
#include "core/query/talents.hpp"
#include "core/query/timers.hpp"

namespace phalanx::core {
namespace {

void pay_for_cast(World& world, Slot caster, const Order& order, std::uint16_t index,
                  std::uint8_t level) {
  const Ability& ability = world.rules.abilities[index];
  Fixed& mana = world.units.mana[caster];
  mana = std::max(mana - ability.mana.at(level), 0_fx);
  if (const Tick cooldown = ability.cooldown_ticks.at(level); cooldown > 0) {
    const Tick from =
        std::max(world.now(), timer_deadline(world, caster, TimerKind::cooldown, index));
    set_timer(world, caster, TimerKind::cooldown, index, from + cooldown);
  }
  if (order.kind == OrderKind::use) spend_charge(world, caster, order.subject);
}

}  // namespace

Refusal cast(World& world, Slot caster, const Order& order) {
  if (const Refusal refusal = check_cast(world, caster, order); refusal != Refusal::none)
    return refusal;
  Units& units = world.units;
  const std::uint16_t index = *ability_for(world, caster, order);
  const Ability& ability = world.rules.abilities[index];
  if (ability.toggle && status_row(world, caster, *ability.toggle)) {
    end_statuses(world, caster, [&](StatusId status) { return status == *ability.toggle; });
    return Refusal::none;
  }
  Casting casting{.source = units.id[caster],
                  .owner = units.owner[caster],
                  .point = order.point,
                  .level = cast_level(world, caster, order),
                  .ability = static_cast<std::uint16_t>(index + 1)};
  if (ability.aim != AbilityAim::point) {
    casting.target = ability.aim == AbilityAim::unit ? order.target : casting.source;
    casting.point = units.position[slot_of(casting.target)];
  }
  const EffectSummary summary = ability.summary.at(casting.level);
  break_statuses(world, caster, summary.harmful ? Breaker::cast | Breaker::attack : Breaker::cast);
  const auto first_event = static_cast<std::ptrdiff_t>(world.events.size());
  if (const Refusal refusal = run_effect(world, ability.effect, casting); refusal != Refusal::none)
    return refusal;
  world.abilities_reached[index] = true;
  world.events.insert(
      world.events.begin() + first_event,
      {EventKind::cast, casting.owner, index, order.target, casting.source, 0_fx,
       ability.aim == AbilityAim::point ? std::optional(casting.point) : std::nullopt});
  // The effect may have been the end of its caster.
  if (units.find(casting.source) == 0) return Refusal::none;
  pay_for_cast(world, caster, order, index, casting.level);
  if (ability.toggle) apply_status(world, caster, *ability.toggle, 0, casting);
  if (summary.channel_ticks > 0) {
    units.set(caster, Status::channelling, true);
    set_timer(world, caster, TimerKind::casting, 0, world.now() + summary.channel_ticks);
  }
  return Refusal::none;
}

Refusal learn(World& world, Slot hero, std::uint16_t ability) {
  if (const Refusal refusal = check_learning(world, hero, ability); refusal != Refusal::none)
    return refusal;
  Talents& talents = world.talents;
  const std::optional<std::uint32_t> known = talent_row(world, hero, ability);
  if (!known && talents.full()) return Refusal::no_room;
  const std::uint32_t row = known ? *known : talents.add(world.units.id[hero]);
  talents.ability[row] = ability;
  ++talents.learned[row];
  world.events.push_back(
      {EventKind::learned, world.units.owner[hero], ability, world.units.id[hero]});
  refresh_unit(world, hero);
  return Refusal::none;
}

Refusal set_autocast(World& world, Slot slot, std::uint16_t ability, bool on) {
  const std::optional<std::uint32_t> row = talent_row(world, slot, ability);
  if (!row || ability_level(world, slot, ability) == 0 || !world.rules.abilities[ability].autocast)
    return Refusal::no_such_ability;
  world.talents.manual[*row] = on ? 0 : 1;
  return Refusal::none;
}

}  // namespace phalanx::core
