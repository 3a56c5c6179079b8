#include "render/input/layout.hpp"

#include "render/scene/minimap.hpp"

namespace phalanx::render {
namespace {

constexpr float least_wide_viewport = 1100;

Rect grid_cell(vec2 corner, std::size_t index, std::size_t columns, vec2 size, vec2 gap) {
  const std::size_t row = index / columns;
  return rect_at(corner + vec2(index % columns, row) * (size + gap), size);
}

}  // namespace

Layout::Layout(const Snapshot& snapshot, vec2 viewport, std::size_t choices, bool timeline)
    : narrow(viewport.x < least_wide_viewport), world(world_in(viewport)) {
  const float top = world.high.y;
  widgets.push_back({Widget::Kind::panel, {{0, 0}, {viewport.x, top_height}}});
  widgets.push_back({Widget::Kind::panel, {{0, top}, viewport}});
  if (timeline) widgets.push_back({Widget::Kind::timeline, {{0, top - 20}, {viewport.x, top}}});

  const vec2 map(snapshot.land->width, snapshot.land->depth);
  const vec2 half = map * (minimap_pixels / 2 / std::max(map.x, map.y));
  minimap = {vec2(86, top + 85) - half, vec2(86, top + 85) + half};
  widgets.push_back({Widget::Kind::minimap, minimap});

  const float card_width = narrow ? 268 : 316;
  card = rect_at({viewport.x - card_width - 8, top + 9}, {card_width, 152});
  for (std::size_t index = 0; index < choices; ++index) {
    widgets.push_back({Widget::Kind::choice, card_cell(index), index});
  }
  const std::size_t heroes = std::min<std::size_t>(snapshot.heroes.size(), 7);
  const float hero_side = std::min(48.0F, (world.size().y - 90) / float(heroes + 1) - 4);
  for (std::size_t index = 0; index < heroes; ++index) {
    widgets.push_back(
        {Widget::Kind::hero, grid_cell({8, 40}, index, 1, vec2(hero_side), vec2(10)), index});
  }
  if (!snapshot.idle_workers.empty()) {
    widgets.push_back({Widget::Kind::idle_worker, rect_at({8, top - 76}, vec2(48))});
  }

  const Rect face = rect_at({178, top + 9}, vec2(narrow ? 76 : 116));
  info = {{face.high.x + 14, top + 9}, {card.low.x - 12, viewport.y - 8}};
  if (!snapshot.focus) return;
  widgets.push_back({Widget::Kind::face, face});
  const core::InfoPanel& focus = *snapshot.focus;
  // In a narrow window the slots lie over the world, which empty ones are not worth.
  if (!focus.inventory.empty() || (snapshot.type(focus.unit.type).hero && !narrow)) add_inventory();
  add_statuses(focus.statuses.size(), timeline ? top - 20 : top);
  if (snapshot.selection.size() > 1) {
    add_portraits(snapshot);
  } else {
    add_cargo_and_jobs(focus);
  }
}

void Layout::add_inventory() {
  if (!narrow) info.high.x -= 110;
  for (std::size_t slot = 0; slot < 6; ++slot) {
    const Rect rect = narrow ? grid_cell(card.low - vec2(0, 76), slot, 6, vec2(42), vec2(3))
                             : grid_cell(card.low - vec2(112, 0), slot, 2, vec2(48), vec2(4));
    widgets.push_back({Widget::Kind::item, rect, slot});
  }
}

/// In a row above the console, as many as there is room for.
void Layout::add_statuses(std::size_t count, float floor) {
  for (std::size_t index = 0; index < count; ++index) {
    const Rect rect = grid_cell({178, floor - 36}, index, count, vec2(30), vec2(4));
    if (rect.high.x < card.low.x) widgets.push_back({Widget::Kind::status, rect, index});
  }
}

/// Along the foot of the info panel.
void Layout::add_cargo_and_jobs(const core::InfoPanel& focus) {
  const std::size_t jobs = focus.queue.size();
  const std::size_t count =
      std::min(jobs + focus.passengers.size(), std::size_t(info.size().x / 22));
  const float side =
      std::min(std::floor(info.size().x / float(std::max<std::size_t>(count, 1))) - 3, 40.0F);
  for (std::size_t index = 0; index < count; ++index) {
    const Rect rect =
        grid_cell({info.low.x, info.high.y - side}, index, count, vec2(side), vec2(3));
    widgets.push_back(index < jobs ? Widget{Widget::Kind::job, rect, index}
                                   : Widget{Widget::Kind::passenger, rect, index - jobs});
  }
}

/// In as many rows as make them largest.
void Layout::add_portraits(const Snapshot& snapshot) {
  constexpr vec2 gap(5, 11);
  const Rect area{info.low + vec2(2, narrow ? 42 : 32), info.high};
  const std::size_t count = snapshot.portraits.size();
  float side = 0;
  std::size_t columns = 1;
  for (std::size_t rows = 1; rows <= 3 && count > 0; ++rows) {
    const std::size_t across = (count + rows - 1) / rows;
    const vec2 cell = glm::floor(area.size() / vec2(across, rows)) - gap;
    if (std::min({cell.x, cell.y, 48.0F}) <= side) continue;
    side = std::min({cell.x, cell.y, 48.0F});
    columns = across;
  }
  for (std::size_t index = 0; index < count; ++index) {
    const Rect rect = grid_cell(area.low, index, columns, vec2(side), gap);
    const bool focused = snapshot.portraits[index].type == snapshot.focus->unit.type;
    widgets.push_back({Widget::Kind::portrait, rect.grown(focused ? 1 : -2), index});
  }
}

float hud_scale(float wanted, float desktop, vec2 size) {
  // In steps, since each new scale has the letters drawn again.
  const auto stepped = [](float scale, float steps) { return std::floor(scale * steps) / steps; };
  const float scale = wanted > 0 ? wanted : std::max({desktop, stepped(size.y / 1000, 4), 1.0F});
  const vec2 room = size / Layout::least_viewport;
  return std::min(scale, std::max(stepped(std::min(room.x, room.y), 16), 0.5F));
}

Rect Layout::card_cell(std::size_t index) const {
  return grid_cell(card.low, index, 4, {(card.size().x - 12) / 4, 48}, vec2(4));
}

const Widget* Layout::at(vec2 pixel) const {
  const Widget* topmost = nullptr;
  for (const Widget& widget : widgets) {
    if (widget.rect.contains(pixel)) topmost = &widget;
  }
  return topmost;
}

}  // namespace phalanx::render
