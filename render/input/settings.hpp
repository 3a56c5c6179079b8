#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "phalanx/sim/result.hpp"

namespace phalanx::render {

struct Settings {
  /// The letter for each order, unit, ability or research, by its name in lower case.
  std::map<std::string, char, std::less<>> keys{
      {"move", 'M'},   {"stop", 'S'},          {"hold", 'H'},    {"attack", 'A'},
      {"patrol", 'P'}, {"attack_ground", 'G'}, {"harvest", 'G'}, {"repair", 'R'},
      {"build", 'B'},  {"rally", 'Y'},         {"return", 'E'}};
  /// As 0xRRGGBB, by core::Relation.
  std::array<std::uint32_t, 3> relation_colours{0x3CF04A, 0xF5E03A, 0xFF3B30};
  bool edge_scroll = true;
  float volume = 0.6F;
};

/// `name` is for error messages.
Result<Settings> parse_settings(std::string_view text, const std::string& name);
/// Without a path: the user's settings.toml, or the defaults if there is none.
Result<Settings> load_settings(std::string path);

}  // namespace phalanx::render
