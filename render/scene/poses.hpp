#pragma once

#include "render/scene/frame.hpp"

namespace phalanx::render {

/// Adds a figure as it stands, walks, works or strikes at this moment.
void add_posed(Frame& frame, const Stage& stage, const Figure& figure);

/// Adds one that died `age` ticks ago: it topples or caves in, and then sinks.
void add_fallen(Frame& frame, const Stage& stage, const Figure& figure, float age);
inline constexpr float corpse_ticks = 120;

}  // namespace phalanx::render
