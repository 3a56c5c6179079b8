#include "core/bots/temper.hpp"

namespace phalanx::core {

Temper temper_of(Difficulty difficulty) {
  if (difficulty == Difficulty::easy) {
    return {.miners = 2,
            .woodcutters = 2,
            .most_barracks = 1,
            .most_food = 26,
            .least_army = 12,
            .most_army = 18,
            .peaceful_minutes = 15,
            .has_refinements = false};
  }
  if (difficulty == Difficulty::hard) {
    return {.mines = 2,
            .spare_woodcutters = 6,
            .builders = 2,
            .gold_to_spare = 300,
            .soldiers_per_barracks = 4,
            .soldiers_per_hero = 8,
            .soldiers_to_upgrade = 18,
            .least_army = 70,
            .most_army = 78,
            .picks_soldiers = true};
  }
  return {};
}

}  // namespace phalanx::core
