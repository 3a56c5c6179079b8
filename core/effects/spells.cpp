#include "core/effects/spells.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/effects/damage.hpp"
#include "core/effects/lifecycle.hpp"
#include "core/effects/presence.hpp"
#include "core/effects/statuses.hpp"
#include "core/query/cargo.hpp"
#include "core/query/searches.hpp"
#include "core/query/stats.hpp"
#include "phalanx/core/extension.hpp"

namespace phalanx::core {
namespace {

/// An effect that sets off another, and that one a third, make three rounds.
constexpr std::uint32_t most_effect_rounds = 32;
/// The limit on effects grows with the match, so that a great battle under auras stays below it.
constexpr std::uint64_t effect_steps_per_slot = 16;
/// The bodies that a search looks at in about the time of one effect.
constexpr std::uint32_t bodies_per_step = 16;

/// False once the limit is reached. The first to meet it raises the event.
bool take_steps(World& world, std::uint64_t steps) {
  const std::uint64_t limit =
      world.tuning.effects_per_tick + effect_steps_per_slot * world.units.rows();
  if (world.effect_steps > limit) return false;
  world.effect_steps += steps;
  if (world.effect_steps <= limit) return true;
  world.events.push_back({.kind = EventKind::effect_limit});
  return false;
}

Fixed points_of(const Effect& effect, const Casting& casting) {
  const std::int64_t raw =
      effect.amount.at(casting.level).raw +
      std::int64_t{casting.blow.raw} * effect.blow_percent.at(casting.level) / 100;
  constexpr std::int64_t most = std::int64_t{max_hit_points} * Fixed::scale;
  return Fixed::from_raw(std::clamp(raw * casting.percent / 100, -most, most));
}

Casting aimed_at(const World& world, Casting casting, EntityId target) {
  casting.target = target;
  if (const Slot slot = world.units.find(target)) casting.point = world.units.position[slot];
  return casting;
}

Refusal run_parts(World& world, const Effect& effect, const Casting& casting) {
  for (const EffectId& part : effect.parts) {
    const Refusal refusal = run_effect(world, part, casting);
    if (refusal != Refusal::none && &part == effect.parts.data()) return refusal;
  }
  return Refusal::none;
}

/// The effects that change one living unit.
void touch(World& world, const Effect& effect, const Casting& casting, Slot slot) {
  Units& units = world.units;
  const auto is_shielded = [&] {
    return world.type_of(slot).invulnerable && casting.source != casting.target;
  };
  const std::vector<StatusType>& statuses = world.rules.statuses;
  switch (effect.kind) {
    case EffectKind::damage:
      if (const Fixed amount = points_of(effect, casting); amount > 0_fx) {
        world.blows.push_back({casting.source, slot, amount, effect.damage_type, false});
      }
      return;
    case EffectKind::heal: return heal(world, slot, points_of(effect, casting), casting.source);
    case EffectKind::mana:
      if (effect.amount.at(casting.level) < 0_fx && is_shielded()) return;
      units.mana[slot] = std::clamp(
          std::min(units.mana[slot], max_mana_of(world, slot)) + points_of(effect, casting), 0_fx,
          max_mana_of(world, slot));
      return;
    case EffectKind::apply: {
      const StatusType& status = statuses[effect.statuses[0]];
      if (status.harmful && is_shielded()) return;
      const ByLevel<Tick>& ticks =
          effect.ticks.values.empty() ? status.duration_ticks : effect.ticks;
      return apply_status(world, slot, effect.statuses[0], ticks.at(casting.level), casting);
    }
    case EffectKind::remove:
      return end_statuses(world, slot, [&](StatusId id) { return lists(effect.statuses, id); });
    case EffectKind::dispel:
      return end_statuses(world, slot, [&](StatusId id) {
        return statuses[id].dispellable &&
               (statuses[id].harmful ? effect.dispels_harmful : effect.dispels_helpful);
      });
    case EffectKind::transform: return transform(world, slot, effect.type);
    case EffectKind::kill:
      if (!is_shielded())
        kill(world, slot, casting.source == casting.target ? EntityId::none : casting.source);
      return;
    default: return;
  }
}

Refusal summon(World& world, const Effect& effect, const Casting& casting) {
  for (std::int32_t count = 0; count < effect.count.at(casting.level); ++count) {
    const Slot slot =
        take_steps(world, 1) ? spawn(world, effect.type, casting.owner, casting.point) : 0;
    if (slot == 0) return count == 0 ? Refusal::no_room : Refusal::none;
    const EntityId id = world.units.id[slot];
    if (const Tick life = effect.ticks.at(casting.level); life > 0) {
      apply_status(world, slot, summoned_status, life, {.source = id, .owner = casting.owner});
    }
    run_parts(world, effect, aimed_at(world, casting, id));
  }
  return Refusal::none;
}

Refusal teleport(World& world, const Effect& effect, const Casting& casting) {
  const Units& units = world.units;
  const Slot caster = units.find(casting.source);
  const Slot mover = effect.pulls ? units.find(casting.target) : caster;
  if (!units.in_world(caster) || !units.in_world(mover)) return Refusal::no_target;
  const UnitType& type = world.type_of(mover);
  if (type.has_footprint()) return Refusal::cannot_move;
  // Where it cannot stand it falls short, so it never gets farther than it was sent.
  const Vec2 from = units.position[mover];
  Vec2 to = effect.pulls ? units.position[caster] : casting.point;
  while (to != from && !can_stand(world, type, to)) {
    to = within(to, from, cell_size / 2) ? from : to + with_length(from - to, cell_size / 4);
  }
  relocate(world, mover, to);
  world.events.push_back({.kind = EventKind::teleported,
                          .player = units.owner[mover],
                          .unit = units.id[mover],
                          .source = casting.source});
  return Refusal::none;
}

std::vector<Found> paid_search(World& world, const Effect& effect, const Casting& casting) {
  const SpatialGrid& grid = world.grid;
  const CellBox squares =
      grid.squares_near(casting.point, effect.radius.at(casting.level) + grid.max_extent());
  std::uint64_t bodies = 0;
  for (std::int32_t row = squares.top; row <= squares.bottom && squares.left <= squares.right;
       ++row) {
    const auto [first, end] = grid.stretch(row, squares.left, squares.right);
    bodies += end - first;
  }
  const std::uint64_t passes = to_size(effect.hops.at(casting.level)) + 1;
  return take_steps(world, bodies * passes / bodies_per_step) ? search(world, effect, casting)
                                                              : std::vector<Found>();
}

Refusal call_handler(World& world, const Effect& effect, const Casting& casting) {
  Cast cast{casting.source,
            {},
            casting.point,
            points_of(effect, casting),
            effect.ticks.at(casting.level),
            casting.owner,
            casting.level};
  if (!effect.radius.values.empty()) {
    for (const Found found : paid_search(world, effect, casting)) cast.touched.push_back(found.id);
  } else if (world.units.find(casting.target) != 0) {
    cast.touched.push_back(casting.target);
  }
  return world.hooks->run_effect(effect.handler, cast);
}

void begin_spell(World& world, EffectId id, const Casting& casting) {
  const Effect& effect = world.rules.effect(id);
  Spells& spells = world.spells;
  const bool repeats = effect.kind == EffectKind::repeat;
  if (repeats) run_parts(world, effect, casting);
  if (spells.full() || (repeats && effect.count.at(casting.level) == 1)) return;
  const std::uint32_t row = spells.add(id, casting);
  const Slot source = world.units.find(casting.source);
  spells.position[row] = source != 0 ? world.units.position[source] : casting.point;
  spells.type[row] = world.units.type[source];
  if (!repeats) return;
  spells.next_at[row] = world.now() + effect.ticks.at(casting.level);
  spells.times_left[row] = static_cast<std::uint16_t>(effect.count.at(casting.level) - 1);
}

Refusal run_aimed(World& world, EffectId id, const Effect& effect, const Casting& casting) {
  switch (effect.kind) {
    case EffectKind::all: return run_parts(world, effect, casting);
    case EffectKind::spawn: return summon(world, effect, casting);
    case EffectKind::teleport: return teleport(world, effect, casting);
    case EffectKind::custom: return call_handler(world, effect, casting);
    case EffectKind::missile:
    case EffectKind::repeat: begin_spell(world, id, casting); break;
    case EffectKind::search:
      for (const Found found : paid_search(world, effect, casting)) {
        Casting next = aimed_at(world, casting, found.id);
        next.percent = static_cast<std::uint16_t>(casting.percent * found.percent / 100);
        run_parts(world, effect, next);
      }
      break;
    default:
      if (const Slot slot = world.units.find(casting.target)) touch(world, effect, casting, slot);
  }
  return Refusal::none;
}

}  // namespace

Refusal run_effect(World& world, EffectId id, const Casting& casting) {
  const Effect& effect = world.rules.effect(id);
  // A summoned unit must die on time whatever else is skipped, and each can die only once.
  if (effect.kind != EffectKind::kill && !take_steps(world, 1)) return Refusal::none;
  if (!effect.chance.values.empty()) {
    Random dice = Random::keyed(world.scenario.seed, world.now(), world.effect_draws++,
                                static_cast<std::uint32_t>(Chance::effect));
    if (dice.between(1, 100) > effect.chance.at(casting.level)) return Refusal::none;
  }
  return run_aimed(world, id, effect,
                   effect.on_caster ? aimed_at(world, casting, casting.source) : casting);
}

void run_pending_effects(World& world) {
  for (const PendingEffect& pending : std::exchange(world.pending_effects, {}))
    run_effect(world, pending.effect, pending.casting);
}

void resolve_effects(World& world) {
  for (std::uint32_t round = 1; !world.blows.empty() || !world.pending_effects.empty(); ++round) {
    land_blows(world);
    const auto may_skip = [&](const PendingEffect& pending) {
      return world.rules.effect(pending.effect).kind != EffectKind::kill;
    };
    if (round > most_effect_rounds && std::erase_if(world.pending_effects, may_skip) > 0) {
      world.events.push_back({.kind = EventKind::effect_limit});
    }
    run_pending_effects(world);
  }
}

}  // namespace phalanx::core
