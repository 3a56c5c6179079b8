#pragma once

#include "render/input/controls.hpp"
#include "render/window/renderer.hpp"

namespace phalanx::render {

/// Draws the bars over the world, the top bar and the console. It takes no input: Controls does.
void draw_hud(const Controls& controls, const Status& status, const Frame& frame,
              const Renderer& renderer);

/// The name, figures and queue of the focused unit, in `area`.
void draw_info(const Snapshot& snapshot, const Status& status, Rect area);

/// The sign for an order, or the name of what has none.
void draw_emblem(const Choice& choice, Rect rect, Rgb colour);

}  // namespace phalanx::render
