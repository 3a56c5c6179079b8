#pragma once

// The HUD only draws. Controls takes the input, by the same layout.

#include "render/hud/paint.hpp"
#include "render/hud/words.hpp"
#include "render/input/controls.hpp"

namespace phalanx::render {

/// What one frame's HUD is drawn from.
struct Hud {
  const Controls& controls;
  const Stage& stage;
  const Snapshot& snapshot;
  const Status& status;
  Renderer& renderer;
  double seconds = 0;
};

void draw_hud(const Hud& hud, const Frame& frame, const Highlights& highlights);

// Its parts.

/// Health bars, waypoints, the game's overlay and the box that is being dragged.
void draw_world_marks(const Hud& hud, const Frame& frame, const Highlights& highlights);
/// The clock and the resources.
void draw_top_bar(const Hud& hud);
void draw_minimap(const Hud& hud, Rect rect);
/// The name, figures and effects of the focused unit.
void draw_info(const Hud& hud, Rect area);
/// Gives its tooltip, which may be empty.
std::string draw_widget(const Hud& hud, const Widget& widget, bool hovered);
/// The sign of an order or an ability.
void draw_emblem(const Hud& hud, const core::Action& action, vec2 centre, bool dim);

}  // namespace phalanx::render
