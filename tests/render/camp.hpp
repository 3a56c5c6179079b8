#pragma once

namespace phalanx::test {

/// All in view of a camera that looks at the hall, but for the last swordsman.
inline constexpr const char* camp_scenario = R"(
rules = "classic"
player = [{ gold = 1000, lumber = 500 }, {}]
unit = [
  { type = "hall", owner = 0, at = [2048, 2048] },
  { name = "left", type = "swordsman", owner = 0, at = [1400, 1900] },
  { name = "right", type = "swordsman", owner = 0, at = [1600, 1900] },
  { name = "archer", type = "archer", owner = 0, at = [1500, 2100] },
  { name = "worker", type = "worker", owner = 0, at = [2500, 2100] },
  { name = "hero", type = "hero", owner = 0, at = [2500, 1800] },
  { name = "hare", type = "hare", owner = "passive", at = [2800, 1800] },
  { name = "far", type = "swordsman", owner = 0, at = [300, 3800] },
  { type = "hall", owner = 1, at = [3700, 3700] },
]

[map]
size = [128, 128]
)";

}  // namespace phalanx::test
