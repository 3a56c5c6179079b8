#pragma once

#include "render/feed/snapshot.hpp"
#include "render/input/settings.hpp"

namespace phalanx::render {

/// What must be clicked before an action can be sent.
enum class Aim : std::uint8_t { nothing, point, unit, unit_or_point, site };

/// A button as the player meets it.
struct Choice {
  /// A page turns the card to the buildings, or back, and sends nothing.
  bool turns_page = false;
  core::Button button;
  Aim aim = Aim::nothing;
  std::string label;
  /// A capital letter, or zero.
  char key = 0;
  /// Whose picture it bears.
  std::optional<core::TypeId> pictured;
};

inline constexpr std::size_t card_size = 12;

/// The focused unit's card, or its page of buildings.
std::vector<Choice> card_of(const Snapshot& snapshot, const Settings& settings, bool buildings);
Choice choice_for(const Snapshot& snapshot, const core::Button& button);

/// "fire_scroll" as "Fire scroll".
std::string title_of(std::string_view name);

}  // namespace phalanx::render
