#pragma once

#include "core/bots/situation.hpp"

namespace phalanx::core {

/// A place near `centre` for a building, with a lane all round it and off the way to any mine.
std::optional<Vec2> find_site(Situation& situation, TypeId type, Vec2 centre);

}  // namespace phalanx::core
