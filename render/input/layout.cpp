#include "render/input/layout.hpp"

#include "render/scene/minimap.hpp"

namespace phalanx::render {
namespace {

Rect grid_cell(vec2 corner, std::size_t index, std::size_t columns, vec2 size, vec2 gap) {
  const std::size_t row = index / columns;
  return rect_at(corner + vec2(index % columns, row) * (size + gap), size);
}

}  // namespace

Layout::Layout(const Snapshot& snapshot, vec2 viewport, std::size_t choices, bool timeline) {
  using Kind = Widget::Kind;
  const float top = viewport.y - console_height;
  world = {{0, top_height}, {viewport.x, top}};
  widgets.push_back({Kind::panel, {{0, 0}, {viewport.x, top_height}}});
  widgets.push_back({Kind::panel, {{0, top}, viewport}});
  if (timeline) widgets.push_back({Kind::timeline, {{0, top - 20}, {viewport.x, top}}});

  const vec2 map(snapshot.land->width, snapshot.land->depth);
  const vec2 half = map * (minimap_pixels / 2 / std::max(map.x, map.y));
  minimap = {vec2(86, top + 85) - half, vec2(86, top + 85) + half};
  widgets.push_back({Kind::minimap, minimap});

  card = rect_at({viewport.x - 272, top + 9}, {264, 152});
  for (std::size_t index = 0; index < choices; ++index) {
    widgets.push_back({Kind::choice, card_cell(index), index});
  }
  for (std::size_t index = 0; index < std::min<std::size_t>(snapshot.heroes.size(), 7); ++index) {
    widgets.push_back({Kind::hero, grid_cell({8, 40}, index, 1, vec2(48), vec2(10)), index});
  }
  if (!snapshot.idle_workers.empty()) {
    widgets.push_back({Kind::idle_worker, rect_at({8, top - 76}, vec2(48))});
  }

  info = {{312, top + 12}, {card.low.x - 122, viewport.y - 8}};
  if (!snapshot.focus) return;
  widgets.push_back({Kind::face, rect_at({178, top + 9}, vec2(116))});
  const core::InfoPanel& focus = *snapshot.focus;
  if (snapshot.type(focus.unit.type).hero || !focus.inventory.empty()) {
    for (std::size_t slot = 0; slot < 6; ++slot) {
      widgets.push_back(
          {Kind::item, grid_cell(card.low - vec2(112, 0), slot, 2, vec2(48), vec2(4)), slot});
    }
  }
  if (snapshot.selection.size() == 1) {
    for (std::size_t index = 0; index < focus.queue.size(); ++index) {
      widgets.push_back(
          {Kind::job, grid_cell(info.low + vec2(0, 100), index, 12, vec2(44), vec2(4)), index});
    }
    return;
  }
  const float side = std::clamp(info.size().x / 12 - 6, 16.0F, 48.0F);
  for (std::size_t index = 0; index < snapshot.portraits.size(); ++index) {
    const Rect rect = grid_cell(info.low + vec2(2, 32), index, 12, vec2(side), {6, 16});
    const bool focused = snapshot.portraits[index].type == focus.unit.type;
    widgets.push_back({Kind::portrait, rect.grown(focused ? 2 : -3), index});
  }
}

Rect Layout::card_cell(std::size_t index) const {
  return grid_cell(card.low, index, 4, {63, 48}, vec2(4));
}

const Widget* Layout::at(vec2 pixel) const {
  const Widget* topmost = nullptr;
  for (const Widget& widget : widgets) {
    if (widget.rect.contains(pixel)) topmost = &widget;
  }
  return topmost;
}

}  // namespace phalanx::render
