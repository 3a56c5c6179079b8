#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// Any id is safe to ask for.
bool is_fallen_hero(const World& world, EntityId id);

/// The experience with which a hero has gained this many levels.
std::int32_t experience_for(const EconomyTuning& tuning, std::int32_t levels_gained);

/// Divides a victim's worth among the heroes near it that the killer's owner shares with.
void share_experience(World& world, Slot victim, EntityId killer);

}  // namespace phalanx::core
