#pragma once

#include <vector>

#include "core/content/scenario.hpp"
#include "core/movement/spatial_grid.hpp"
#include "core/pathing/ground.hpp"
#include "core/state/economy_tables.hpp"
#include "core/state/intent.hpp"
#include "core/state/tables.hpp"
#include "core/vision/fog.hpp"
#include "phalanx/core/event.hpp"
#include "phalanx/sim/random.hpp"
#include "phalanx/sim/state.hpp"

namespace phalanx::core {

class Extensions;

/// Damage on its way to a unit.
struct Blow {
  EntityId source;
  Slot victim;
  Fixed amount;
  /// None for spells, which armour does not lessen.
  std::optional<DamageType> type;
};

/// What an event needs to know of an entity that may be gone.
struct Remains {
  EntityId id = EntityId::none;
  TypeId type = 0;
  Owner owner = 0;
  GroupName name = 0;
  Vec2 position;
};

/// Keeps draws for different things apart. Stored results depend on these numbers.
enum class Chance : std::uint8_t { dice, uphill, jostle, back_off, shove };

/// Everything that the phases of a tick work on.
struct World {
  World(Scenario content, RunOptions options) : scenario(std::move(content)), workers(options) {}

  const Scenario scenario;
  const Rules& rules = scenario.rules;
  const Tuning& tuning = rules.tuning;
  const EconomyTuning& economy = rules.economy;
  const Terrain& terrain = scenario.terrain;
  Workers workers;
  /// The match's. They declare more of the state.
  Extensions* extensions = nullptr;

  // The state: all that is hashed, saved and diffed.
  State state;
  MatchRecord match{state};
  Players players{state};
  Units units{state};
  FreeSlots free_slots{state};
  QueuedOrders queued_orders{state};
  Routes routes{state};
  Projectiles projectiles{state};
  Timers timers{state};
  Selections selections{state};
  FogTiles fog_tiles{state};
  FogRows fog_rows{state};
  Landmarks landmarks{state};
  Ledgers ledgers{state};
  Loads loads{state};
  Deposits deposits{state};
  Sites sites{state};
  Productions productions{state};
  Rallies rallies{state};
  Findings findings{state};
  Heroes heroes{state};
  Items items{state};
  Stocks stocks{state};
  Patrons patrons{state};
  Firings firings{state, static_cast<std::uint32_t>(scenario.triggers.size())};
  Visitors visitors{state};

  // Caches. They follow from the state, and are rebuilt after a load.
  Ground ground{terrain};
  Fog fog{terrain, fog_tiles, fog_rows};
  Census census{rules.types.size()};

  // Scratch. Each tick writes it before reading it.
  SpatialGrid grid;
  std::vector<Intent> intents;
  /// Units that stand where their order wants them, ready to cast or to work.
  std::vector<Slot> actors;
  std::vector<Blow> blows;
  std::vector<Event> events;
  /// Those whose slots went to others in this tick.
  std::vector<Remains> evicted;
  /// Something has begun to wait for room since the economy phase began.
  bool room_wanted = false;

  [[nodiscard]] Tick now() const { return *match.tick; }
  [[nodiscard]] const UnitType& type_of(Slot slot) const { return rules.types[units.type[slot]]; }
  [[nodiscard]] Random random(Slot slot, Chance purpose) const {
    return Random::keyed(scenario.seed, now(), static_cast<std::uint32_t>(units.id[slot]),
                         static_cast<std::uint32_t>(purpose));
  }
};

}  // namespace phalanx::core
