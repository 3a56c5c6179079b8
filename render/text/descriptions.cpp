// The part of the tooltips that puts the rules into sentences.

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "core/content/names.hpp"
#include "render/text/tips.hpp"
#include "render/text/words.hpp"

namespace phalanx::render {
namespace {

/// In the order of the StatusFlag bits.
constexpr const char* flag_words[] = {"cannot act",          "cannot move",    "cannot cast",
                                      "cannot attack",       "cannot be hurt", "is invisible",
                                      "walks through others"};

template <class Index, class Thing>
std::string titles_of(const std::vector<Index>& indices, const std::vector<Thing>& things) {
  std::vector<std::string> titles;
  titles.reserve(indices.size());
  for (const Index index : indices) titles.push_back(title_of(things[index]));
  return listed(titles);
}

std::string resources_in(core::ResourceSet set, const core::Catalogue& catalogue) {
  std::vector<std::string> titles;
  for (std::size_t index = 0; index < catalogue.resources.size(); ++index) {
    if (!has_resource(set, core::Resource(index))) continue;
    titles.push_back(core::lower_case(title_of(catalogue.resources[index])));
  }
  return listed(titles);
}

/// Adds a sentence, unless it has nothing to be about.
void append_sentence(std::string& text, std::string_view opening, const std::string& subject) {
  if (!subject.empty()) text += fmt::format("{}{}{}.", text.empty() ? "" : " ", opening, subject);
}

std::string amount_of(Fixed amount, std::string_view unit) {
  return amount.raw > 0 ? fmt::format("{} {}", amount.ceil(), unit) : "";
}

}  // namespace

std::string Tips::weapon_line(const core::WeaponInfo& weapon) const {
  const bool air = (weapon.targets & core::Targets::air) != 0;
  const bool ground = (weapon.targets & core::Targets::ground) != 0;
  const char* aloft = ground ? ", hits air" : ", air only";
  std::string damage = std::to_string(weapon.least_damage);
  if (weapon.most_damage != weapon.least_damage) damage += fmt::format("-{}", weapon.most_damage);
  return fmt::format(
      "{} {} damage every {}, range {}{}", damage,
      core::lower_case(title_of(catalogue_.damage_types[std::size_t(weapon.damage_type)])),
      duration_of(weapon.cooldown_ticks, status_), weapon.range.floor(), air ? aloft : "");
}

std::string Tips::armour_line(const core::TypeInfo& type, std::int32_t armour) const {
  if (type.invulnerable) return "Cannot be attacked";
  return fmt::format(
      "Armour {} ({})", armour,
      core::lower_case(title_of(catalogue_.armour_types[std::size_t(type.armour_type)])));
}

std::string Tips::changes_of(std::span<const core::StatChange> changes) {
  std::vector<std::string> parts;
  for (const core::StatChange& change : changes) {
    std::string stat = core::lower_case(title_of(name_of(change.stat)));
    if (stat.starts_with("hp")) stat.replace(0, 2, "health");
    if (change.amount.raw != 0)
      parts.push_back(fmt::format("{:+.4g} {}", to_float(change.amount), stat));
    if (change.percent != 0) parts.push_back(fmt::format("{:+}% {}", change.percent, stat));
  }
  return listed(parts);
}

std::string Tips::workings_of(const core::StatusInfo& status) const {
  std::vector<std::string> flags;
  for (std::size_t bit = 0; bit < std::size(flag_words); ++bit) {
    if ((status.flags >> bit & 1) != 0) flags.emplace_back(flag_words[bit]);
  }
  std::string text = status.description;
  // A description says what the flags would, but seldom gives the figures.
  if (text.empty()) append_sentence(text, "The unit ", listed(flags));
  append_sentence(text, "", changes_of(status.changes));
  append_sentence(text, "Each pulse deals ", amount_of(status.pulse.damage, "damage"));
  append_sentence(text, "Each pulse restores ", amount_of(status.pulse.healing, "health"));
  if (status.pulse.status) {
    // One step only, since two statuses may apply each other.
    const core::StatusInfo& given = catalogue_.statuses[*status.pulse.status];
    const std::string changes = changes_of(given.changes);
    append_sentence(text, "Those near it get ", changes.empty() ? title_of(given) : changes);
  }
  return text;
}

std::string Tips::workings_of(const core::EffectSummary& effect) const {
  const std::string lasting =
      effect.duration_ticks > 0 ? " for " + duration_of(effect.duration_ticks, status_) : "";
  std::string text;
  append_sentence(
      text, "Deals ",
      amount_of(effect.damage, effect.chains ? "damage to one after another" : "damage"));
  append_sentence(text, "Restores ", amount_of(effect.healing, "health"));
  if (effect.teleports) append_sentence(text, "", "Moves at once to another place");
  if (effect.dispels_harmful) append_sentence(text, "Removes ", "harmful magic");
  if (effect.dispels_helpful) append_sentence(text, "Removes ", "helpful magic");
  if (effect.status) {
    const core::StatusInfo& status = catalogue_.statuses[*effect.status];
    text += fmt::format("{}{}{}: {}", text.empty() ? "" : " ", title_of(status), lasting,
                        workings_of(status));
  }
  return text;
}

std::string Tips::workings_of(const core::AbilityInfo& ability, std::size_t level) const {
  if (const auto status = ability.passive ? ability.passive : ability.toggle) {
    return workings_of(catalogue_.statuses[*status]);
  }
  if (ability.levels.empty()) return {};
  const core::EffectSummary& effect =
      ability.levels[std::clamp<std::size_t>(level, 1, ability.levels.size()) - 1].effect;
  std::string text = workings_of(effect);
  if (effect.type) {
    const bool lapses = effect.duration_ticks > 0 && !effect.status;
    append_sentence(text,
                    ability.effect == core::AbilityEffect::transform ? "Turns into: " : "Summons: ",
                    title_of(catalogue_.types[*effect.type]) +
                        (lapses ? ", for " + duration_of(effect.duration_ticks, status_) : ""));
  }
  if (effect.channel_ticks > 0) {
    append_sentence(text, "The caster must stand still for ",
                    duration_of(effect.channel_ticks, status_));
  }
  return text;
}

std::string Tips::roles_of(const core::TypeInfo& type) const {
  const std::vector<core::TypeInfo>& types = catalogue_.types;
  std::string text;
  if (type.hero) append_sentence(text, "", "A hero: it gains levels and carries items");
  if (type.flying) append_sentence(text, "", "Flies");
  append_sentence(text, "Gathers ", resources_in(type.gathered_resources, catalogue_));
  if (!type.builds.empty()) append_sentence(text, "", "Builds");
  append_sentence(text, "Takes in ", resources_in(type.accepted_resources, catalogue_));
  if (type.food_supply > 0)
    append_sentence(text, "Gives ", fmt::format("{} food", type.food_supply));
  if (type.cargo_capacity > 0)
    append_sentence(text, "Has room for ", fmt::format("{} aboard", type.cargo_capacity));
  append_sentence(text, "Trains ", titles_of(type.trains, types));
  append_sentence(text, "Researches ", titles_of(type.researches, catalogue_.research_info));
  append_sentence(text, "Sells ", titles_of(type.sells, types));
  append_sentence(text, "Can become: ", titles_of(type.upgrades, types));
  append_sentence(text, "Abilities: ", titles_of(type.abilities, catalogue_.abilities));
  append_sentence(text, "Can learn ", titles_of(type.skills, catalogue_.abilities));
  append_sentence(text, "Always has: ", titles_of(type.statuses, catalogue_.statuses));
  append_sentence(text, type.hero ? "Each level gives " : "Gives its holder ",
                  changes_of(type.bonus));
  return text;
}

void Tips::describe(Tip& tip, const core::TypeInfo& type) const {
  using Kind = Tip::Line::Kind;
  tip.add(Kind::text, type.description);
  tip.add(Kind::text, roles_of(type));
  if (type.use) tip.add(Kind::text, workings_of(catalogue_.abilities[*type.use], 1));
  if (type.kind == core::UnitKind::item || type.invulnerable) return;
  std::string figures = fmt::format("Health {}", type.hp.ceil());
  if (type.mana.raw > 0) figures += fmt::format(", mana {}", type.mana.ceil());
  if (type.speed.raw > 0) {
    figures +=
        fmt::format(", speed {:.0f}", to_float(type.speed) * float(status_.ticks_per_second));
  }
  tip.add(Kind::figure, figures + ". " + armour_line(type, type.armour));
  for (const core::WeaponInfo& weapon : type.weapons) tip.add(Kind::figure, weapon_line(weapon));
}

}  // namespace phalanx::render
