#pragma once

#include <fmt/core.h>

#include <string>

namespace phalanx::test {

/// Three armies of `units` in all that stand too far apart to fight, so the match lasts.
inline std::string standoff_scenario(int units) {
  std::string text = "rules = \"classic\"\nseed = 7\n[map]\nsize = [512, 256]\n";
  for (int owner = 0; owner < 3; ++owner) {
    text += fmt::format(
        "[[player]]\n[[unit]]\ntype = \"swordsman\"\nowner = {}\nat = [{}, 4000]\ncount = {}\n",
        owner, 2600 + 5500 * owner, (units + owner) / 3);
  }
  return text;
}

}  // namespace phalanx::test
