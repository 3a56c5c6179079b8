#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <array>
#include <unordered_map>
#include "core/content/scenario.hpp"
#include "core/space/fog.hpp"
#include "core/space/grounds.hpp"
#include "core/space/spatial_grid.hpp"
#include "core/state/economy_tables.hpp"
#include "core/state/effect_tables.hpp"
#include "core/state/intent.hpp"
#include "core/state/slots_by_chunk.hpp"
#include "core/state/tables.hpp"
#include "core/state/variants.hpp"
#include "core/state/workplace_index.hpp"
#include "core/world/hooks.hpp"
#include "phalanx/core/event.hpp"
#include "phalanx/sim/random.hpp"
#include "phalanx/sim/state.hpp"

namespace phalanx::core {

/// Damage on its way to a unit.
struct Blow {
  EntityId source;
  Slot victim;
  Fixed amount;
  /// None for spells, which armour does not lessen.
  std::optional<DamageType> type;
  bool from_weapon = true;
  /// The weapon's.
  EffectId effect = EffectId::none;
};

/// What an event needs to know of an entity that may be gone.
struct LastKnown {
  EntityId id = EntityId::none;
  TypeId type = 0;
  Owner owner = 0;
  GroupName name = 0;
  Vec2 position;
};

/// Keeps draws for different things apart. Stored results depend on these numbers.
enum class Chance : std::uint8_t { dice, uphill, jostle, back_off, shove, effect = 32 };

/// One match: its content, its state, and the caches that follow from them.
///
/// Queries take a `const World&`. So does a system, beside each table that it writes. Only effects,
/// and the code that calls them, take a `World&`.
struct World {
  /// `like`, if given, has the same content, and spares reading the terrain again.
  World(std::shared_ptr<const Scenario> shared_content, RunOptions options,
        const World* like = nullptr)
      : content(std::move(shared_content)),
        workers(options),
        grounds(terrain, unseen_buildings, like ? &like->grounds : nullptr),
        fog(like ? Fog(like->fog, fog_tiles, fog_rows) : Fog(terrain, fog_tiles, fog_rows)) {}

  /// Parsed once, and shared between the copies of a match.
  const std::shared_ptr<const Scenario> content;
  const Scenario& scenario = *content;
  const Rules& rules = scenario.rules;
  const Tuning& tuning = rules.tuning;
  const EconomyTuning& economy = rules.economy;
  const Terrain& terrain = scenario.terrain;
  /// Running a job changes nothing of the match, so code that only reads may use them too.
  mutable Workers workers;
  Hooks* hooks = nullptr;

  // The state: all that is hashed, saved and diffed.
  State state;
  MatchRecord match{state};
  Players players{state};
  Units units{state};
  FreeSlots free_slots{state};
  QueuedOrders queued_orders{state};
  Routes routes{state};
  Gates gates{state};
  GroundChanges ground_changes{state};
  UnseenBuildings unseen_buildings{state};
  Projectiles projectiles{state};
  Timers timers{state};
  Selections selections{state};
  FogTiles fog_tiles{state};
  FogRows fog_rows{state};
  Landmarks landmarks{state};
  Ledgers ledgers{state, rules.resources.size()};
  Loads loads{state};
  Deposits deposits{state};
  Sites sites{state};
  Productions productions{state};
  Rallies rallies{state};
  Receipts receipts{state};
  Statuses statuses{state};
  Talents talents{state};
  Spells spells{state};
  Berths berths{state};
  ResearchLevels research_levels{state};
  Heroes heroes{state};
  Items items{state};
  Stocks stocks{state};
  Patrons patrons{state};
  Firings firings{state, static_cast<std::uint32_t>(scenario.triggers.size())};
  Visitors visitors{state};

  // Caches. They follow from the state, and are rebuilt after a load.
  Grounds grounds;
  /// The land as it is.
  const Ground& ground = grounds.land();
  Fog fog;
  Census census{rules.types.size()};
  WorkplaceIndex workplaces;
  Variants variants{rules, units};

  // Scratch. Each tick writes it before reading it.
  SpatialGrid grid{scenario};
  Intents intents;
  /// Those who do not nap through this tick, and those who march on in their naps.
  SlotsByChunk awake;
  SlotsByChunk marchers;
  /// Units that stand where their order wants them, ready to cast or to work.
  std::vector<Slot> actors;
  std::vector<Blow> blows;
  /// Set off by something else, and run with this tick's blows.
  std::vector<PendingEffect> pending_effects;
  /// The effects run so far in this part of the tick. Beyond a limit they are skipped.
  std::uint64_t effect_steps = 0;
  /// Tells this tick's draws for effects apart.
  std::uint32_t effect_draws = 0;
  std::vector<Event> events;
  /// Those whose slots went to others in this tick.
  std::unordered_map<EntityId, LastKnown> evicted;
  /// Slots that are used again only once no blow or hook is still to come for their tenants.
  std::vector<Slot> vacated;
  /// The texts of this tick's announcements. They last as long as the match.
  std::vector<std::string_view> announcements;
  /// Something has begun to wait for room since room was last looked for.
  bool room_wanted = false;

  // Output for the checker: which abilities were used, and which statuses began.
  std::vector<bool> abilities_reached = std::vector<bool>(rules.abilities.size());
  std::vector<bool> statuses_reached = std::vector<bool>(rules.statuses.size());

  [[nodiscard]] Tick now() const { return *match.tick; }
  /// With every stat as the unit has it now. `rules.types` has the type as it was written.
  [[nodiscard]] const UnitType& type_of(Slot slot) const { return variants.type_of(slot); }
  [[nodiscard]] const Ground& ground_of(const UnitType& type) const {
    return grounds.actual(type.movement);
  }
  std::array<EntityRecords*, 5> entity_records() {
    return {&loads, &deposits, &sites, &rallies, &unseen_buildings};
  }
  [[nodiscard]] Random random(Slot slot, Chance purpose) const {
    return Random::keyed(scenario.seed, now(), static_cast<std::uint32_t>(units.id[slot]),
                         static_cast<std::uint32_t>(purpose));
  }
};

}  // namespace phalanx::core
