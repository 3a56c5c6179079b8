// The bar at the top, and the boards that hang from it.

#include <numeric>
#include "render/hud/hud.hpp"

namespace phalanx::render {
namespace {

constexpr std::size_t most_purses = 8;
constexpr float purse_width = 250;

void draw_clock(const Hud& hud, vec2 at) {
  const bool night = hud.snapshot.night;
  canvas().AddCircleFilled(im(at), 8, im(night ? 0xC8D8FF : 0xFFD860));
  if (night) canvas().AddCircleFilled(im(at + vec2(4, -2)), 7, im(slate));
  std::string text = clock_time(hud.snapshot.tick, hud.status);
  const bool paused = hud.status.stage == Status::Stage::paused;
  if (paused) {
    text += "  Paused";
  } else if (hud.status.seat && hud.status.speed_percent != 100) {
    text += fmt::format("  at {}x", hud.status.speed_percent / 100.0);
  }
  write(at + vec2(14, -8), text, paused ? gold_ink : ink);
}

/// Three columns, from `at` on.
void draw_purse(const core::Purse& purse, vec2 at) {
  canvas().AddCircleFilled(im(at), 7, im(gold_ink));
  canvas().AddCircle(im(at), 4, im(bronze));
  write(at + vec2(13, -8), std::to_string(purse.funds.gold), gold_ink);
  at.x += 76;
  fill(rect_at(at + vec2(-1.5F, 3), {3, 5}), 0x8A5A2E);
  canvas().AddTriangleFilled(im(at - vec2(0, 9)), im(at + vec2(7, 4)), im(at + vec2(-7, 4)),
                             im(lumber_ink));
  write(at + vec2(13, -8), std::to_string(purse.funds.lumber), lumber_ink);
  at.x += 76;
  canvas().AddLine(im(at), im(at + vec2(-7, 7)), im(ink), 3);
  canvas().AddCircleFilled(im(at + vec2(2, -2)), 6, im(0xD0784A));
  const core::Food food = purse.food;
  write(
      at + vec2(13, -8),
      food.supply > 0 ? fmt::format("{} / {}", food.used, food.supply) : std::to_string(food.used),
      food.supply > 0 && food.used >= food.supply ? alarm_ink : ink);
}

/// Rows of cells on a plate that hangs from `corner`, its top right. Gives the plate's area.
Rect draw_table(vec2 corner, std::span<const std::vector<std::string>> rows, bool headed,
                float room) {
  constexpr float row_height = 19;
  constexpr float gap = 14;
  constexpr float widest_cell = 130;
  constexpr std::size_t most_columns = 5;
  rows = rows.first(std::min(rows.size(), std::size_t(std::max(room, 0.0F) / row_height)));
  if (rows.empty()) return {corner, corner};
  std::vector<float> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::clamp(row.size(), widths.size(), most_columns));
    for (std::size_t column = 0; column < std::min(row.size(), widths.size()); ++column) {
      widths[column] = std::clamp(size_of(row[column]).x, widths[column], widest_cell);
    }
  }
  const vec2 size(std::accumulate(widths.begin(), widths.end(), gap * float(widths.size())),
                  float(rows.size()) * row_height + 10);
  const Rect area = rect_at(corner - vec2(size.x, 0), size);
  plate(area);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    vec2 at = area.low + vec2(gap / 2, 6 + float(row) * row_height);
    for (std::size_t column = 0; column < std::min(rows[row].size(), widths.size()); ++column) {
      const bool heading = headed ? row == 0 : column == 0;
      write_within(at, rows[row][column], widths[column], heading ? gold_ink : ink);
      at.x += widths[column] + gap;
    }
  }
  return area;
}

/// The rules may declare a resource that this map never gives.
bool matters(const Snapshot& snapshot, std::size_t resource) {
  const auto costs_it = [&](const core::Button& button) { return button.price[resource] > 0; };
  const auto yields_it = [&](const Portrait& portrait) {
    return snapshot.type(portrait.type).yields == core::Resource(resource);
  };
  return snapshot.purse.funds[resource] > 0 || std::ranges::any_of(snapshot.card, costs_it) ||
         std::ranges::any_of(snapshot.portraits, yields_it);
}

/// The resources beyond gold and lumber, and then what the game's extensions count.
std::vector<std::vector<std::string>> figures_of(const Snapshot& snapshot) {
  const std::vector<core::ResourceInfo>& resources = snapshot.land->catalogue.resources;
  std::vector<std::vector<std::string>> rows;
  for (std::size_t index = 2; snapshot.seat && index < resources.size(); ++index) {
    if (!matters(snapshot, index)) continue;
    rows.push_back({title_of(resources[index]), std::to_string(snapshot.purse.funds[index])});
  }
  for (const core::HudFigure& figure : snapshot.panel.figures)
    rows.push_back({figure.title, figure.value});
  return rows;
}

}  // namespace

void draw_top_bar(const Hud& hud) {
  const float width = hud.stage.camera.viewport.x;
  const vec2 at(width - purse_width, Layout::top_height / 2 - 1);
  draw_clock(hud, {std::min(width / 2 - 30, at.x - 170), at.y});
  if (hud.snapshot.seat) draw_purse(hud.snapshot.purse, at);
}

void draw_boards(const Hud& hud) {
  constexpr float name_width = 100;
  const Rect world = hud.controls.layout().world;
  const std::span<const core::Purse> team = hud.snapshot.team;
  vec2 at(world.high.x - purse_width, world.low.y + 12);
  for (const core::Purse& purse : team.first(std::min(team.size(), most_purses))) {
    fill({{at.x - name_width - 20, at.y - 12}, {world.high.x, at.y + 12}}, slate, 215);
    write_within(at - vec2(16, 8), owner_name(purse.owner, hud.status), name_width,
                 colour_of_owner(purse.owner), Type::normal, 1);
    draw_purse(purse, at);
    at.y += 24;
  }
  const float floor = world.high.y - 100;
  const Rect figures =
      draw_table({world.high.x - 8, at.y - 4}, figures_of(hud.snapshot), false, floor - at.y);
  const Rect scores = draw_table(figures.high + vec2(0, 6), hud.snapshot.panel.scoreboard, true,
                                 floor - figures.high.y);
  if (hud.snapshot.objective.empty() || hud.snapshot.outcome.decided) return;
  const float left = 76;
  const float boards = std::min(figures.low.x, scores.low.x) - 20;
  const float right = std::max(
      std::min(team.empty() ? world.high.x - left : at.x - name_width - 40, boards), left + 160);
  plaque({(left + right) / 2, world.low.y + 18}, {0.5F, 0}, hud.snapshot.objective, gold_ink,
         std::min(right - left, 820.0F));
}

}  // namespace phalanx::render
