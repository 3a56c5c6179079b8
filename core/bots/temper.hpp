#pragma once

#include <cstddef>
#include <cstdint>

#include "phalanx/sim/simulation.hpp"

namespace phalanx::core {

/// How well a bot plays. Every level has the same view, prices and commands as a person.
struct Temper {
  /// How many mines it works at once, and the workers that it wants at each and among the trees.
  std::size_t mines = 1;
  std::size_t miners = 4;
  std::size_t woodcutters = 6;
  /// How many more it sends to the trees while its gold piles up for want of lumber.
  std::size_t spare_woodcutters = 0;
  /// How many workers may be on their way to a site at once.
  std::int32_t builders = 1;
  /// The most that it builds of each kind of building that trains soldiers, and the unspent gold
  /// with which it adds one.
  std::int32_t most_barracks = 3;
  std::int64_t gold_to_spare = 500;
  /// The army that it wants before each further barracks, each further hero, and an upgrade.
  std::int32_t soldiers_per_barracks = 0;
  std::size_t soldiers_per_hero = 12;
  std::size_t soldiers_to_upgrade = 12;
  /// It trains no soldier once it uses this much food.
  std::int64_t most_food = 1'000'000;
  /// The food's worth of soldiers with which it sets out lies between these, by its seed.
  std::int32_t least_army = 34;
  std::int32_t most_army = 60;
  /// While it has a base, it attacks no player before this many minutes.
  Tick peaceful_minutes = 0;
  /// Heroes, spells, items, research and upgrades.
  bool has_refinements = true;
  /// It trains the soldier that its army needs, and not whichever comes to mind.
  bool picks_soldiers = false;
};

Temper temper_of(Difficulty difficulty);

}  // namespace phalanx::core
