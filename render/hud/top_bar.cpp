#include "render/hud/hud.hpp"

namespace phalanx::render {
namespace {

constexpr std::size_t most_purses = 12;

void draw_clock(const Hud& hud, vec2 at) {
  const bool night = hud.snapshot.night;
  const vec2 disc = at - vec2(44, 0);
  canvas().AddCircleFilled(im(disc), 8, im(night ? 0xC8D8FF : 0xFFD860));
  if (night) canvas().AddCircleFilled(im(disc + vec2(4, -2)), 7, im(slate));
  std::string text = clock_time(hud.snapshot.tick, hud.status);
  if (hud.status.seat && hud.status.speed_percent != 100) {
    text += fmt::format("  at {}x", hud.status.speed_percent / 100.0);
  }
  write(at - vec2(28, 8), (night ? "Night  " : "Day  ") + text, night ? 0x9DB8FF : ink);
}

/// Three columns, from `at` on.
void draw_purse(const core::Purse& purse, vec2 at) {
  canvas().AddCircleFilled(im(at), 7, im(gold_ink));
  canvas().AddCircle(im(at), 4, im(bronze));
  write(at + vec2(13, -8), std::to_string(purse.funds.gold), gold_ink);
  at.x += 90;
  fill(rect_at(at + vec2(-1.5F, 3), {3, 5}), 0x8A5A2E);
  canvas().AddTriangleFilled(im(at - vec2(0, 9)), im(at + vec2(7, 4)), im(at + vec2(-7, 4)),
                             im(lumber_ink));
  write(at + vec2(13, -8), std::to_string(purse.funds.lumber), lumber_ink);
  at.x += 90;
  canvas().AddLine(im(at), im(at + vec2(-7, 7)), im(ink), 3);
  canvas().AddCircleFilled(im(at + vec2(2, -2)), 6, im(0xD0784A));
  const core::Food food = purse.food;
  write(
      at + vec2(13, -8),
      food.supply > 0 ? fmt::format("{} / {}", food.used, food.supply) : std::to_string(food.used),
      food.supply > 0 && food.used >= food.supply ? alarm_ink : ink);
}

}  // namespace

void draw_top_bar(const Hud& hud) {
  const float width = hud.stage.camera.viewport.x;
  vec2 at(width - 290, Layout::top_height / 2 - 1);
  draw_clock(hud, {width / 2, at.y});
  if (hud.snapshot.seat) draw_purse(hud.snapshot.purse, at);

  const std::span<const core::Purse> team = hud.snapshot.team;
  at.y = Layout::top_height + 12;
  for (const core::Purse& purse : team.first(std::min(team.size(), most_purses))) {
    const std::string name = owner_name(purse.owner, hud.status);
    fill({{at.x - std::max(size_of(name).x + 30, 100.0F), at.y - 12}, {width, at.y + 12}}, slate,
         215);
    write(at - vec2(20, 8), name, colour_of_owner(purse.owner), Type::normal, 1);
    draw_purse(purse, at);
    at.y += 24;
  }
}

}  // namespace phalanx::render
