#include "render/input/keys.hpp"

#include <algorithm>

namespace phalanx::render {
namespace {

constexpr std::string_view key_names[] = {
    "Escape", "Space", "Tab",  "Enter", "Backspace", "Pause",    "Left",   "Right", "Up",
    "Down",   "Alt",   "Home", "End",   "PageUp",    "PageDown", "Insert", "Delete"};
static_assert(std::size(key_names) == std::size_t(Key::f1) - std::size_t(Key::escape));

/// In the order of Shortcut.
constexpr std::pair<std::string_view, Key> single_shortcuts[] = {
    {"cancel", Key::escape},       {"next_subgroup", Key::tab},   {"idle_worker", function_key(8)},
    {"centre_camera", Key::space}, {"show_base", Key::backspace}, {"show_map", Key::home},
    {"camera_left", Key::left},    {"camera_right", Key::right},  {"camera_up", Key::up},
    {"camera_down", Key::down},    {"health_bars", Key::alt},     {"pause", Key::pause},
    {"faster", Key('=')},          {"slower", Key('-')},          {"step_back", Key(',')},
    {"step_on", Key('.')},         {"chat", Key::enter},          {"menu", function_key(10)},
    {"allies", function_key(11)}};
static_assert(std::size(single_shortcuts) == std::size_t(Shortcut::hero_1));

/// They lie on the keypad as the slots do in the inventory.
constexpr int item_digits[] = {7, 8, 4, 5, 1, 2};

int capital(char letter) { return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter; }

}  // namespace

std::string name_of(Key key) {
  if (key == Key::none) return {};
  if (key < Key::escape) return {char(key)};
  if (key < Key::f1) return std::string(key_names[int(key) - int(Key::escape)]);
  if (key < Key::keypad_0) return "F" + std::to_string(int(key) - int(Key::f1) + 1);
  return "Keypad" + std::to_string(int(key) - int(Key::keypad_0));
}

std::optional<Key> key_named(std::string_view name) {
  // On most keyboards these two share a key.
  if (name == "+") return Key('=');
  if (name.size() == 1 && name[0] > ' ' && name[0] <= '~') return Key(capital(name[0]));
  for (int code = int(Key::escape); code <= int(Key::last); ++code) {
    if (std::ranges::equal(name_of(Key(code)), name, {}, capital, capital)) return Key(code);
  }
  return std::nullopt;
}

std::string name_of(Shortcut shortcut) {
  const auto numbered = [&](const char* stem, Shortcut first, int first_number) {
    return stem + std::to_string(int(shortcut) - int(first) + first_number);
  };
  if (shortcut >= Shortcut::group_0) return numbered("group_", Shortcut::group_0, 0);
  if (shortcut >= Shortcut::item_1) return numbered("item_", Shortcut::item_1, 1);
  if (shortcut >= Shortcut::hero_1) return numbered("hero_", Shortcut::hero_1, 1);
  return std::string(single_shortcuts[std::size_t(shortcut)].first);
}

Shortcuts::Shortcuts() {
  Key* next = keys_.data();
  for (const auto& [name, key] : single_shortcuts) *next++ = key;
  for (int hero = 1; hero <= 7; ++hero) *next++ = function_key(hero);
  for (const int digit : item_digits) *next++ = keypad_key(digit);
  for (char digit = '0'; digit <= '9'; ++digit) *next++ = Key(digit);
}

void Shortcuts::bind(Shortcut shortcut, Key key) {
  std::ranges::replace(keys_, key, Key::none);
  keys_[std::size_t(shortcut)] = key;
}

std::optional<Shortcut> Shortcuts::on(Key key) const {
  const auto index = std::size_t(std::ranges::find(keys_, key) - keys_.begin());
  if (key == Key::none || index == keys_.size()) return std::nullopt;
  return Shortcut(index);
}

}  // namespace phalanx::render
