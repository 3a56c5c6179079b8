#include "render/input/card.hpp"

#include "core/content/names.hpp"

namespace phalanx::render {
namespace {

using core::Verb;

Aim aim_of(const core::AbilityInfo& ability) {
  if (ability.aim == core::AbilityAim::none) return Aim::nothing;
  return ability.aim == core::AbilityAim::unit ? Aim::unit : Aim::point;
}

/// The settings' letter for each, or else the first of its own that is still free.
void assign_keys(std::vector<Choice>& choices, const Settings& settings) {
  std::string taken;
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if (settings.shortcuts.on(Key(letter))) taken += letter;
  }
  const auto offer = [&](Choice& choice, char letter) {
    const char key = char(std::toupper(static_cast<unsigned char>(letter)));
    if (choice.key != 0 || key < 'A' || key > 'Z' || taken.find(key) != std::string::npos) return;
    if (choice.button.action.verb == Verb::cancel) return;
    taken += choice.key = key;
  };
  for (Choice& choice : choices) {
    for (const auto& [name, key] : settings.keys) {
      if (core::same_name(title_of(name), choice.label)) offer(choice, key);
    }
  }
  for (Choice& choice : choices) {
    for (const char letter : choice.label + "QWERTYUIOPZXCV") offer(choice, letter);
  }
}

}  // namespace

std::string title_of(std::string_view name) {
  std::string title(name);
  std::ranges::replace(title, '_', ' ');
  if (!title.empty()) title[0] = char(std::toupper(static_cast<unsigned char>(title[0])));
  return title;
}

Choice choice_for(const Snapshot& snapshot, const core::Button& button) {
  const core::Catalogue& catalogue = snapshot.land->catalogue;
  const core::Action& action = button.action;
  Choice choice{.button = button, .label = title_of(name_of(action.verb))};
  switch (action.verb) {
    case Verb::move:
    case Verb::attack:
    case Verb::drop:
    case Verb::rally: choice.aim = Aim::unit_or_point; break;
    case Verb::patrol:
    case Verb::attack_ground: choice.aim = Aim::point; break;
    case Verb::harvest:
    case Verb::repair: choice.aim = Aim::unit; break;
    case Verb::cast:
      choice.label = title_of(catalogue.abilities[action.subject].name);
      choice.aim = aim_of(catalogue.abilities[action.subject]);
      break;
    case Verb::use:
      for (const core::ItemView& item : snapshot.focus->inventory) {
        const std::optional<std::uint16_t> use = snapshot.type(item.type).use;
        if (item.slot == action.subject && use) choice.aim = aim_of(catalogue.abilities[*use]);
      }
      break;
    case Verb::research: choice.label = title_of(catalogue.research[action.subject]); break;
    case Verb::build: choice.aim = Aim::site; [[fallthrough]];
    case Verb::train:
    case Verb::upgrade:
    case Verb::buy:
      choice.label = title_of(snapshot.type(action.subject).name);
      choice.pictured = action.subject;
      break;
    default: break;
  }
  return choice;
}

std::vector<Choice> card_of(const Snapshot& snapshot, const Settings& settings, bool buildings) {
  std::vector<Choice> choices;
  bool builds = false;
  for (const core::Button& button : snapshot.card) {
    const Verb verb = button.action.verb;
    builds = builds || verb == Verb::build;
    // Move and Attack stand for the first two as well, and items are used from the inventory.
    if (verb == Verb::follow || verb == Verb::attack_move || verb == Verb::use) continue;
    if ((verb == Verb::build) == buildings) choices.push_back(choice_for(snapshot, button));
  }
  choices.resize(std::min(choices.size(), card_size - (builds ? 1 : 0)));
  if (builds) {
    Choice& page = choices.emplace_back();
    page.turns_page = true;
    page.button.action.verb = buildings ? Verb::cancel : Verb::build;
    page.label = buildings ? "Back" : "Build";
  }
  assign_keys(choices, settings);
  return choices;
}

}  // namespace phalanx::render
