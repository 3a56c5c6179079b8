#pragma once

#include <fmt/core.h>

#include <string>

namespace phalanx::test {

inline constexpr int standoff_spacing = 8000;
inline constexpr int standoff_centre_y = standoff_spacing / 2;
constexpr int standoff_centre_x(int player) {
  return standoff_spacing * player + standoff_centre_y;
}

/// Armies of `units` in all that stand too far apart to fight, so the match lasts.
inline std::string standoff_scenario(int units, int players = 3) {
  constexpr int cells = standoff_spacing / 32;
  std::string text = fmt::format("rules = \"classic\"\nseed = 7\n[map]\nsize = [{}, {}]\n",
                                 cells * players, cells);
  for (int owner = 0; owner < players; ++owner) {
    text += fmt::format(
        "[[player]]\n[[unit]]\ntype = \"swordsman\"\nowner = {}\nat = [{}, {}]\ncount = {}\n",
        owner, standoff_centre_x(owner), standoff_centre_y, (units + owner) / players);
  }
  return text;
}

}  // namespace phalanx::test
