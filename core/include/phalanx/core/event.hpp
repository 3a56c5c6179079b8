#pragma once

// What a tick tells of itself: events, and the reasons for refusing a command.

#include <string_view>

#include <optional>
#include "phalanx/core/ids.hpp"
#include "phalanx/sim/fixed.hpp"
#include "phalanx/sim/vec2.hpp"

namespace phalanx::core {

/// Why a command was refused. No reason tells a player more than they can see: a unit that is
/// hidden from them gets the same answer as one that never existed.
enum class Refusal : std::uint8_t {
  none,
  malformed,
  not_playing,
  no_units,
  too_many_units,
  not_controlled,
  no_target,
  off_map,
  cannot_move,
  cannot_attack,
  queue_full,
  not_selected,
  no_such_owner,
  no_such_ability,
  wrong_target,
  not_ready,
  no_mana,
  no_room,
  may_not_spend,
  not_offered,
  no_gold,
  no_lumber,
  no_food,
  missing_requirement,
  limit_reached,
  under_way,
  nothing_to_cancel,
  site_blocked,
  unreachable,
  cannot_work,
  no_load,
  no_depot,
  no_item,
  inventory_full,
  out_of_stock,
  no_patron,
  not_needed,
  no_resource,
  silenced,
  no_skill_points,
  cargo_full,
  vetoed,
  way_blocked,
  too_close,
  level_too_low,
};

/// A short identifier, such as "queue_full".
std::string_view name_of(Refusal reason);
/// A sentence for the player.
std::string_view explain(Refusal reason);

enum class Cue : std::uint8_t { voice, critter_call, click, subgroup };

enum class EventKind : std::uint8_t {
  hit,         ///< `source` took `amount` from `unit`.
  missed,      ///< A missile from `source` passed `unit` by.
  died,        ///< `unit`, of `player`, at the hands of `source` if any.
  cast,        ///< `source` used the ability `detail`, on `unit` if any.
  selected,    ///< `unit` joined the selection of `player`.
  deselected,  ///< `unit` left it.
  cue,         ///< `player` should hear the Cue `detail` from `unit`.
  refused,     ///< A command of `player`, for the Refusal `detail`. With `unit`, that one gave up.
  gathered,    ///< `unit` brought `player` `amount` of the Resource `detail`.
  researched,  ///< `player` finished a level of research number `detail`, in `unit`.
  text,        ///< Trigger number `detail` shows its text.
  trigger_limit,  ///< Triggers fired too often in one tick, and number `detail` was the first to be
                  ///< skipped.
  // In these, `unit` belongs to `player` and `detail` is a type: its own, or the item's.
  founded,  ///< `source` began the building `unit`.
  built,
  trained,  ///< `unit` came out of `source`.
  upgraded,
  revived,    ///< At the altar `source`.
  cancelled,  ///< The unfinished building `unit` is gone.
  levelled,
  picked_up,  ///< From the ground, or from the giver `source`.
  dropped,
  bought,  ///< From the shop `source`. `unit` is the patron, or the hired unit.
  sold,    ///< To the shop `source`.
  // In the rest, `detail` is no type.
  healed,        ///< `source` gave `unit` back `amount` hit points.
  status_began,  ///< `source` put the status `detail` on `unit`.
  status_ended,  ///< The status `detail` is gone from `unit`.
  teleported,    ///< `unit`, by the doing of `source`.
  learned,       ///< `unit` gained a level of the ability `detail`.
  boarded,       ///< `unit` went aboard `source`.
  unloaded,      ///< `unit` left `source`.
  bounty,        ///< The death of `unit` paid `player` `amount` of the Resource `detail`.
  announced,     ///< An extension's text, for `player`, or for all if that is `neutral_passive`.
  effect_limit,  ///< Effects set each other off too often in one tick, and some were skipped.
};

/// Something that happened in the last tick. Events are output, not state.
struct Event {
  EventKind kind = EventKind::hit;
  Owner player = 0;
  std::uint16_t detail = 0;
  EntityId unit = EntityId::none;
  EntityId source = EntityId::none;
  Fixed amount;
  /// Where a cast that is aimed at a point fell. A view leaves it out if the player cannot see
  /// there.
  std::optional<Vec2> point;
};

}  // namespace phalanx::core
