#include "phalanx/core/event.hpp"

namespace phalanx::core {
namespace {

struct RefusalText {
  std::string_view name;
  std::string_view sentence;
};

constexpr RefusalText text_for(Refusal reason) {
  switch (reason) {
    case Refusal::none: break;
    case Refusal::malformed: return {"malformed", "That command is not well formed."};
    case Refusal::not_playing: return {"not_playing", "You are not playing in this match."};
    case Refusal::no_units: return {"no_units", "There is no unit to take that order."};
    case Refusal::too_many_units: return {"too_many_units", "That is too many units at once."};
    case Refusal::not_controlled: return {"not_controlled", "You cannot command that unit."};
    case Refusal::no_target: return {"no_target", "You cannot see that target."};
    case Refusal::off_map: return {"off_map", "That point is off the map."};
    case Refusal::cannot_move: return {"cannot_move", "That unit cannot move."};
    case Refusal::cannot_attack: return {"cannot_attack", "That unit cannot attack that."};
    case Refusal::queue_full: return {"queue_full", "The queue is full."};
    case Refusal::not_selected: return {"not_selected", "That unit is not selected."};
    case Refusal::no_such_owner: return {"no_such_owner", "There is no such player."};
    case Refusal::no_such_ability: return {"no_such_ability", "That unit lacks that ability."};
    case Refusal::wrong_target: return {"wrong_target", "That is not a valid target."};
    case Refusal::not_ready: return {"not_ready", "That is not ready yet."};
    case Refusal::no_mana: return {"no_mana", "Not enough mana."};
    case Refusal::no_room: return {"no_room", "There is no room."};
  }
  return {"none", ""};
}

}  // namespace

std::string_view name_of(Refusal reason) { return text_for(reason).name; }
std::string_view explain(Refusal reason) { return text_for(reason).sentence; }

}  // namespace phalanx::core
