#include "render/input/settings.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <charconv>
#include <filesystem>

#include "phalanx/sim/text.hpp"

namespace phalanx::render {
namespace {

/// Each of these gives what is wrong with the value, or nothing.
std::string_view set_key(Settings& settings, std::string_view name, const toml::node& value) {
  const std::string text = value.value_or(std::string());
  if (text.size() != 1 || std::isalpha(static_cast<unsigned char>(text[0])) == 0) {
    return "must be one letter, such as \"Q\"";
  }
  settings.keys[std::string(name)] = char(std::toupper(text[0]));
  return {};
}

std::string_view set_colour(Settings& settings, std::string_view name, const toml::node& value) {
  constexpr std::array<std::string_view, 3> relations{"friend", "neutral", "enemy"};
  const auto index = std::size_t(std::ranges::find(relations, name) - relations.begin());
  if (index == relations.size()) return "is not friend, neutral or enemy";
  const std::string text = value.value_or(std::string());
  const char* end = text.data() + text.size();
  const bool good = text.size() == 7 && text[0] == '#' &&
                    std::from_chars(&text[1], end, settings.relation_colours[index], 16).ptr == end;
  return good ? "" : "must be a colour, such as \"#3cf04a\"";
}

std::string_view set_option(Settings& settings, std::string_view name, const toml::node& value) {
  if (name == "edge_scroll") {
    settings.edge_scroll = value.value_or(true);
    return value.is_boolean() ? "" : "must be true or false";
  }
  if (name != "volume") return "is not a setting";
  settings.volume = value.value_or(-1.0F);
  return settings.volume >= 0 && settings.volume <= 1 ? "" : "must be a number from 0 to 1";
}

}  // namespace

Result<Settings> parse_settings(std::string_view text, const std::string& name) {
  toml::table document;
  try {
    document = toml::parse(text);
  } catch (const toml::parse_error& error) {
    return fail(fmt::format("{}:{}: {}", name, error.source().begin.line, error.description()));
  }
  Settings settings;
  std::string fault;
  const auto apply = [&](auto set, std::string_view key, const toml::node& value) {
    const std::string_view wrong = set(settings, key, value);
    if (wrong.empty() || !fault.empty()) return;
    fault = fmt::format("{}:{}: '{}' {}", name, value.source().begin.line, key, wrong);
  };
  for (const auto& [section, node] : document) {
    if (!node.is_table() || (section != "keys" && section != "colours")) {
      apply(set_option, section, node);
      continue;
    }
    for (const auto& [key, value] : *node.as_table()) {
      apply(section == "keys" ? set_key : set_colour, key, value);
    }
  }
  return fault.empty() ? Result<Settings>(settings) : fail(fault);
}

Result<Settings> load_settings(std::string path) {
  if (path.empty()) {
    const char* configuration = std::getenv("XDG_CONFIG_HOME");
    const char* home = std::getenv("HOME");
    path = configuration ? configuration : std::string(home ? home : "") + "/.config";
    path += "/phalanx/settings.toml";
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return Settings();
  }
  return read_file(path, 1 << 16).and_then([&](const Bytes& bytes) {
    return parse_settings(text_of(bytes), path);
  });
}

}  // namespace phalanx::render
