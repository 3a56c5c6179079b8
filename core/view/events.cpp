// The part of a view that tells what has just happened.

#include "core/query/entities.hpp"
#include "core/query/relations.hpp"
#include "core/query/sight.hpp"
#include "core/view/knowledge.hpp"

namespace phalanx::core {
namespace {

enum class Audience : std::uint8_t { everyone, the_player, commanders, onlookers };

Audience audience_of(EventKind kind) {
  switch (kind) {
    case EventKind::text:
    case EventKind::announced:
    case EventKind::effect_limit:
    case EventKind::trigger_limit: return Audience::everyone;
    case EventKind::selected:
    case EventKind::deselected:
    case EventKind::cue:
    case EventKind::refused: return Audience::the_player;
    case EventKind::gathered:
    case EventKind::learned:
    case EventKind::bounty:
    case EventKind::researched:
    case EventKind::trained:
    case EventKind::bought:
    case EventKind::sold: return Audience::commanders;
    default: return Audience::onlookers;
  }
}

/// Whatever the fog.
bool is_meant_for(const World& world, Owner player, const Event& event) {
  if (event.kind == EventKind::announced)
    return event.player == neutral_passive || event.player == player;
  switch (audience_of(event.kind)) {
    case Audience::the_player: return event.player == player;
    case Audience::commanders: return may_control(world, player, event.player);
    default: return true;
  }
}

/// The living as they are seen now. An end is seen by whoever sees the place.
bool has_witnessed(const World& world, Owner player, std::span<const EntityId> ended, EntityId id) {
  if (const Slot slot = world.units.find(id)) return is_known(world, player, slot);
  if (!std::binary_search(ended.begin(), ended.end(), id)) return false;
  const LastKnown known = last_known(world, id);
  const OwnerSet eyes = eyes_of(world, player);
  return includes(eyes, known.owner) ||
         sees_footprint(world, eyes, known.position, world.rules.types[known.type].half_footprint);
}

}  // namespace

std::vector<EventView> View::events() const {
  std::vector<EntityId> ended;
  for (const Event& event : world_.events) {
    if (event.kind == EventKind::died || event.kind == EventKind::cancelled)
      ended.push_back(event.unit);
  }
  std::sort(ended.begin(), ended.end());
  std::vector<EventView> seen;
  for (Event event : world_.events) {
    const Audience audience = audience_of(event.kind);
    if (!is_meant_for(world_, player_, event)) continue;
    const EntityId unit = event.unit;
    if (!has_witnessed(world_, player_, ended, event.unit)) event.unit = EntityId::none;
    if (!has_witnessed(world_, player_, ended, event.source)) event.source = EntityId::none;
    if (event.point && event.player != player_ &&
        !sees_point(world_, eyes_of(world_, player_), *event.point))
      event.point.reset();
    const EntityId actor = event.kind == EventKind::cast ? event.source : event.unit;
    if (audience == Audience::onlookers && actor == EntityId::none) continue;
    const LastKnown known =
        last_known(world_, event.unit != EntityId::none ? event.unit : event.source);
    // The player had it selected, so its id is no news.
    if (audience == Audience::the_player) event.unit = unit;
    EventView& view = seen.emplace_back(EventView{event, known.type, known.position});
    if (event.kind == EventKind::text) view.text = world_.scenario.triggers[event.detail].text;
    if (event.kind == EventKind::announced) view.text = world_.announcements[event.detail];
    if (event.kind == EventKind::refused) view.text = explain(static_cast<Refusal>(event.detail));
  }
  return seen;
}

std::string_view View::objective() const {
  const Firings& firings = world_.firings;
  std::string_view text;
  Tick latest = 0;
  for (std::uint32_t row = 0; row < firings.rows(); ++row) {
    const std::string& shown = world_.scenario.triggers[row].text;
    if (firings.count[row] == 0 || shown.empty() || firings.last_at[row] < latest) continue;
    latest = firings.last_at[row];
    text = shown;
  }
  return text;
}

}  // namespace phalanx::core
