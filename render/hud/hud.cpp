#include "render/hud/hud.hpp"

namespace phalanx::render {
namespace {

void draw_console_frame(const Hud& hud) {
  const Layout& layout = hud.controls.layout();
  for (const float y : {layout.world.low.y - 2, layout.world.high.y}) {
    fill(rect_at({0, y}, {layout.world.high.x, 2}), bronze);
  }
  if (!hud.status.seat) return;
  for (std::size_t cell = hud.controls.card().size(); cell < card_size; ++cell) {
    fill(layout.card_cell(cell), well);
  }
  bezel(layout.card.grown(1));
}

}  // namespace

void draw_hud(const Hud& hud, const Frame& frame, const Highlights& highlights) {
  const Controls& controls = hud.controls;
  const Layout& layout = controls.layout();
  canvas().PushClipRect(im(layout.world.low), im(layout.world.high));
  draw_world_marks(hud, frame, highlights);
  canvas().PopClipRect();

  draw_console_frame(hud);
  draw_top_bar(hud);
  std::string tip;
  const Widget* hovered = layout.at(controls.pointer());
  for (const Widget& widget : layout.widgets) {
    std::string its_tip = draw_widget(hud, widget, &widget == hovered);
    if (&widget == hovered) tip = std::move(its_tip);
  }
  if (hud.snapshot.focus) {
    draw_info(hud, layout.info);
  } else {
    write({(layout.minimap.high.x + layout.card.low.x) / 2, layout.info.centre().y - 10},
          hud.status.seat ? "Click or drag to select. Right-click to give orders."
                          : "Click or drag to inspect. The wheel zooms.",
          faint_ink, Type::normal, 0.5F);
  }
  if (const std::optional<Choice>& armed = controls.armed()) {
    canvas().AddCircle(im(controls.pointer()), 11, im(gold_ink), 16, 2);
    write(controls.pointer() + vec2(18, 8), armed->label, gold_ink);
  }
  if (!tip.empty()) plaque(layout.world.high - vec2(16, hud.status.seat ? 16 : 36), {1, 1}, tip);
}

}  // namespace phalanx::render
