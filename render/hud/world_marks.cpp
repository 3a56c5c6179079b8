#include "render/hud/hud.hpp"

namespace phalanx::render {
namespace {

/// The members of a group are sent to places side by side, which one flag stands for.
constexpr float least_flag_spacing = 150;

vec3 pixel_over(const Hud& hud, vec2 point) {
  return hud.stage.camera.project(on_ground(*hud.snapshot.land, point));
}

void draw_flag(vec2 foot, Rgb colour) {
  canvas().AddLine(im(foot), im(foot - vec2(0, 24)), im(ink), 1.5F);
  canvas().AddTriangleFilled(im(foot - vec2(0, 24)), im(foot + vec2(14, -19)),
                             im(foot - vec2(0, 13)), im(colour));
}

void draw_routes(const Hud& hud) {
  const std::array<Rgb, 3>& colours = hud.controls.settings().relation_colours;
  std::vector<vec2> flags;
  for (const Route& route : hud.snapshot.routes) {
    vec3 from = hud.stage.camera.project(hud.stage.place_of(*hud.snapshot.find(route.unit)));
    const std::size_t earlier_flags = flags.size();
    const auto draw_leg = [&](vec2 point, Rgb colour) {
      const vec3 to = pixel_over(hud, point);
      const vec3 start = std::exchange(from, to);
      if (start.z <= 0 || to.z <= 0) return;
      canvas().AddLine(im(vec2(start)), im(vec2(to)), im(colour, 150), 1.6F);
      const auto is_near = [&](vec2 flag) {
        return glm::distance(flag, point) < least_flag_spacing;
      };
      if (std::ranges::any_of(std::span(flags).first(earlier_flags), is_near)) return;
      flags.push_back(point);
      draw_flag(to, colour);
    };
    if (route.rally) draw_leg(to_floats(*route.rally), gold_ink);
    for (const core::OrderView& order : route.waypoints) {
      const bool hostile =
          order.kind == core::OrderKind::attack || order.kind == core::OrderKind::attack_move;
      draw_leg(to_floats(order.point), colours[hostile ? 2 : 0]);
    }
  }
}

/// None for a place on the screen, or an entity that is out of sight.
std::optional<vec3> place_of(const Hud& hud, const Anchor& anchor, bool overhead) {
  if (const auto* point = std::get_if<Vec2>(&anchor)) {
    return on_ground(*hud.snapshot.land, to_floats(*point));
  }
  const auto* id = std::get_if<core::EntityId>(&anchor);
  const Figure* figure = id != nullptr ? hud.snapshot.find(*id) : nullptr;
  if (figure == nullptr) return std::nullopt;
  const float above = overhead ? hud.stage.looks[figure->type].height + 22 : 0;
  return hud.stage.place_of(*figure) + vec3(0, 0, above);
}

std::optional<vec2> pixel_of(const Hud& hud, const Anchor& anchor, bool overhead) {
  if (const auto* place = std::get_if<ScreenPlace>(&anchor)) {
    const Rect world = hud.controls.layout().world;
    return world.low + world.size() * vec2(place->x, place->y);
  }
  const std::optional<vec3> place = place_of(hud, anchor, overhead);
  const vec3 seen = place ? hud.stage.camera.project(*place) : vec3(0);
  if (seen.z <= 0) return std::nullopt;
  // Over an entity, they leave room for its health bar.
  return vec2(seen) - vec2(0, overhead && std::holds_alternative<core::EntityId>(anchor) ? 26 : 0);
}

void draw_ring(const Hud& hud, vec2 centre, float radius, Rgb colour, float width = 3) {
  constexpr int sides = 48;
  for (int side = 0; side < sides; ++side) {
    const float angle = float(side) * full_circle / sides;
    const vec3 seen = pixel_over(hud, centre + vec2(std::cos(angle), std::sin(angle)) * radius);
    if (seen.z > 0) canvas().PathLineTo(im(vec2(seen)));
  }
  canvas().PathStroke(im(colour), ImDrawFlags_Closed, width);
}

void draw_aim(const Hud& hud, const Highlights& highlights) {
  if (const auto& range = highlights.range)
    draw_ring(hud, range->centre, range->radius, 0xBFF0FF, 1.5F);
  if (const auto& area = highlights.area) draw_ring(hud, area->centre, area->radius, gold_ink);
  if (!highlights.line) return;
  const auto [from, to] = *highlights.line;
  const Rgb colour = highlights.relation_colours[0];
  canvas().AddLine(im(vec2(pixel_over(hud, from))), im(vec2(pixel_over(hud, to))), im(colour), 3);
  for (const vec2 end : {from, to}) draw_flag(pixel_over(hud, end), colour);
}

void draw_mark(const Hud& hud, const Mark& mark) {
  const std::optional<vec2> at = pixel_of(hud, mark.anchor, mark.kind != Mark::Kind::line);
  if (!at) return;
  switch (mark.kind) {
    case Mark::Kind::label:
      return write(*at - vec2(0, 8), mark.text, mark.colour, Type::normal, 0.5F);
    case Mark::Kind::meter:
      return meter(rect_at(*at + vec2(-40, 12), {80, 7}), mark.share, mark.colour);
    case Mark::Kind::ring:
      if (const std::optional<vec3> centre = place_of(hud, mark.anchor, false)) {
        draw_ring(hud, *centre, to_float(mark.radius), mark.colour);
      }
      return;
    case Mark::Kind::line:
      if (const std::optional<vec2> end = pixel_of(hud, mark.end, false)) {
        canvas().AddLine(im(*at), im(*end), im(mark.colour), 3);
      }
  }
}

void draw_patron_arrow(const Hud& hud, core::EntityId patron) {
  const std::optional<vec2> head = pixel_of(hud, patron, true);
  if (!head) return;
  const vec2 tip = *head + vec2(0, 18 + 3 * std::sin(hud.seconds * 5));
  canvas().AddTriangleFilled(im(tip), im(tip - vec2(8, 14)), im(tip + vec2(8, -14)), im(gold_ink));
}

void draw_name(const Hud& hud, const Figure& figure) {
  const vec2 at = pixel_of(hud, figure.id, true).value_or(vec2(0));
  const std::string title = title_of(hud.snapshot.type(figure.type));
  write(at + vec2(0, 8), figure.unfinished ? title + ", unfinished" : title, ink, Type::minor,
        0.5F);
  if (figure.owner == hud.snapshot.seat || figure.owner >= max_players) return;
  write(at - vec2(0, 6), owner_name(figure.owner, hud.status), colour_of_owner(figure.owner),
        Type::minor, 0.5F);
}

}  // namespace

void draw_world_marks(const Hud& hud, const Frame& frame, const Highlights& highlights) {
  for (const HealthBar& bar : frame.bars) {
    const vec2 size(std::round(bar.half_width * 2), bar.half_width < 10 ? 2 : 3);
    meter(rect_at(glm::round(bar.centre - size / 2.0F), size), bar.health,
          health_colour(bar.health));
  }
  for (const Caption& caption : frame.captions) {
    write(caption.pixel, caption.text, caption.colour, Type::normal, 0.5F);
  }
  draw_routes(hud);
  draw_aim(hud, highlights);
  for (const Ping& ping : hud.controls.pings()) {
    const auto pulse = float(std::fmod(hud.seconds - ping.since, 1));
    draw_ring(hud, ping.place, 30 + pulse * 130, colour_of_owner(ping.owner));
  }
  if (hud.snapshot.focus) draw_patron_arrow(hud, hud.snapshot.focus->patron);
  for (const Mark& mark : hud.snapshot.overlay.list) draw_mark(hud, mark);
  if (const Figure* hovered = hud.snapshot.find(highlights.hovered);
      hovered && !hud.stage.looks[hovered->type].scenery)
    draw_name(hud, *hovered);
  if (const std::optional<Rect> box = hud.controls.box()) {
    fill(*box, highlights.relation_colours[0], 28);
    outline(*box, highlights.relation_colours[0]);
  }
  const Rect world = hud.controls.layout().world;
  const std::optional<Alert>& alert = hud.controls.alert();
  if (alert && !world.contains(pixel_over(hud, alert->place))) {
    const Key key = hud.controls.settings().shortcuts.key_of(Shortcut::centre_camera);
    plaque({world.centre().x, world.high.y - 70}, {0.5F, 1},
           fmt::format("You are under attack. {} goes there.", name_of(key)), alarm_ink);
  }
}

}  // namespace phalanx::render
