#pragma once

#include <cstddef>
#include <vector>
#include "core/systems/routes/route_store.hpp"

namespace phalanx::core {

/// Any thread. Whether a traveller has long been held up by something that routes do not know of.
bool is_held_up(const World& world, Slot slot);

/// Looks near a traveller that is held up for a way round the bodies that will not move for it.
/// The route has no gates if there is none, or if none is needed.
FoundRoute find_detour(const World& world, Slot slot);

/// For one that is held up: whether bodies that are there to stay leave it no short way.
bool needs_bypass(const World& world, Slot slot);
/// The others nearby who are on its errand, and could follow its route.
std::vector<Slot> company_of(const World& world, Slot slot);
/// Searches the whole map for a way round those bodies. The route has no gates if there is none.
/// It marks them on `ground`, a copy of what the unit knows.
FoundRoute find_bypass(const World& world, Slot slot, const Goal& goal, std::size_t travellers,
                       Ground& ground);

}  // namespace phalanx::core
