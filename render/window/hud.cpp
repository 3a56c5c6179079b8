#include "render/window/hud.hpp"

#include "render/window/paint.hpp"

namespace phalanx::render {
namespace {

constexpr std::size_t most_minimap_marks = 3000;

std::string price_text(core::Price price) {
  std::string text = price.gold > 0 ? fmt::format("\n{} gold", price.gold) : "";
  return price.lumber > 0 ? text + fmt::format("\n{} lumber", price.lumber) : text;
}

class Hud {
 public:
  Hud(const Controls& controls, const Status& status, const Renderer& renderer)
      : controls_(controls),
        stage_(controls.stage()),
        snapshot_(stage_.snapshot),
        status_(status),
        renderer_(renderer),
        viewport_(stage_.camera.viewport) {}

  void draw(const Frame& frame) {
    for (const HealthBar& bar : frame.bars) {
      const vec2 half(bar.half_width, 1.5F);
      meter({glm::round(bar.centre - half), glm::round(bar.centre + half)}, bar.health,
            health_colour(bar.health));
    }
    if (snapshot_.focus) draw_waypoints(*snapshot_.focus);
    if (const std::optional<Rect> box = controls_.box()) {
      fill(*box, 0x3CF04A, 28);
      outline(*box, 0x3CF04A);
    }
    const Layout& layout = controls_.layout();
    const Widget* hovered = layout.at(controls_.pointer());
    for (const Widget& widget : layout.widgets) {
      hovering_ = &widget == hovered;
      draw_widget(widget);
    }
    draw_top_bar();
    if (snapshot_.focus) {
      draw_info(snapshot_, status_, layout.info);
    } else if (status_.seat) {
      write({viewport_.x / 2, layout.info.centre().y - 10},
            "Click or drag to select. Right-click to give orders. The wheel zooms.", faint_ink,
            Type::normal, 0.5F);
    }
    if (const std::optional<Choice>& armed = controls_.armed()) {
      canvas().AddCircle(im(controls_.pointer()), 11, im(gold_ink), 16, 2);
      write(controls_.pointer() + vec2(18, 8), armed->label, gold_ink);
    }
    if (!tip_.empty()) {
      const vec2 corner = vec2(viewport_.x - 16, viewport_.y - Layout::console_height - 16);
      const Rect area{corner - size_of(tip_), corner};
      fill(area.grown(8), slate, 235);
      outline(area.grown(8), trim);
      write(area.low, tip_);
    }
  }

 private:
  void draw_waypoints(const core::InfoPanel& focus) const {
    const Figure* figure = snapshot_.find(focus.unit.id);
    if (figure == nullptr) return;
    vec3 from = stage_.camera.project(stage_.place_of(*figure));
    const auto lead_to = [&](Vec2 point, Rgb colour) {
      const vec3 to = stage_.camera.project(on_ground(*snapshot_.land, to_floats(point)));
      if (from.z > 0 && to.z > 0) {
        const vec2 foot(to);
        canvas().AddLine(im(vec2(from)), im(foot), im(colour, 130), 1.5F);
        canvas().AddLine(im(foot), im(foot - vec2(0, 22)), im(ink), 1.5F);
        canvas().AddTriangleFilled(im(foot - vec2(0, 22)), im(foot + vec2(13, -17)),
                                   im(foot - vec2(0, 12)), im(colour));
      }
      from = to;
    };
    if (focus.rally) return lead_to(*focus.rally, gold_ink);
    if (focus.waypoints.size() < 2) return;
    for (const core::OrderView& order : focus.waypoints) {
      const bool hostile =
          order.kind == core::OrderKind::attack || order.kind == core::OrderKind::attack_move;
      lead_to(order.point, hostile ? alarm_ink : 0x3CF04A);
    }
  }

  void draw_top_bar() const {
    write({viewport_.x / 2, 7},
          fmt::format("{}  {}", snapshot_.night ? "Night" : "Day",
                      clock_time(snapshot_.tick, status_)),
          snapshot_.night ? 0x9DB8FF : ink, Type::normal, 0.5F);
    if (!snapshot_.seat) return;
    const core::Purse& purse = snapshot_.purse;
    write({viewport_.x - 380, 7}, fmt::format("Gold  {}", purse.funds.gold), gold_ink);
    write({viewport_.x - 260, 7}, fmt::format("Lumber  {}", purse.funds.lumber), lumber_ink);
    const bool starved = purse.food.supply > 0 && purse.food.used >= purse.food.supply;
    write({viewport_.x - 130, 7}, fmt::format("Food  {} / {}", purse.food.used, purse.food.supply),
          starved ? alarm_ink : ink);
    vec2 at(viewport_.x - 12, Layout::top_height + 8);
    for (const core::Purse& ally : snapshot_.team) {
      write(at,
            fmt::format("{}:  {} gold  {} lumber  {} / {} food", owner_name(ally.owner, status_),
                        ally.funds.gold, ally.funds.lumber, ally.food.used, ally.food.supply),
            ink, Type::small, 1);
      at.y += 16;
    }
  }

  void draw_type(Rect rect, core::TypeId type, bool dim = false) {
    picture(rect, renderer_.icons(), Renderer::icon_area(std::size_t(stage_.looks[type].shape)),
            dim ? 0x686868 : 0xFFFFFF);
    outline(rect, hovering_ ? ink : trim);
    if (hovering_) tip_ = title_of(snapshot_.type(type).name);
  }

  static void draw_count(Rect rect, std::size_t count) {
    write(rect.high - vec2(3, 14), std::to_string(count), ink, Type::small, 1);
  }

  void draw_widget(const Widget& widget) {
    using Kind = Widget::Kind;
    const Rect rect = widget.rect;
    switch (widget.kind) {
      case Kind::panel: fill(rect, slate); return outline(rect.grown(1), trim, 2);
      case Kind::minimap: return draw_minimap(rect);
      case Kind::timeline: return draw_timeline(rect);
      case Kind::face: return draw_face(rect, *snapshot_.focus);
      case Kind::portrait: return draw_portrait(rect, snapshot_.portraits[widget.index]);
      case Kind::choice: return draw_choice(rect, controls_.card()[widget.index]);
      case Kind::item: return draw_item(rect, widget.index);
      case Kind::job: return draw_job(rect, snapshot_.focus->queue[widget.index]);
      case Kind::hero: return draw_hero(rect, widget.index);
      case Kind::idle_worker:
        picture(rect, renderer_.icons(), Renderer::icon_area(std::size_t(Shape::worker)));
        outline(rect, gold_ink);
        write(rect.low + 2.0F, "F8", gold_ink, Type::small);
        if (hovering_) tip_ = "Idle workers";
        return draw_count(rect, snapshot_.idle_workers.size());
    }
  }

  void draw_minimap(Rect rect) const {
    const Land& land = *snapshot_.land;
    const vec2 scale = rect.size() / vec2(land.width, land.depth);
    picture(rect, renderer_.map());
    const auto draw_marks = [&](bool scenery) {
      const std::size_t stride = snapshot_.figures.size() / most_minimap_marks + 1;
      for (std::size_t index = 0; index < snapshot_.figures.size(); index += stride) {
        const Figure& figure = snapshot_.figures[index];
        const Look& look = stage_.looks[figure.type];
        if (look.scenery != scenery) continue;
        const vec2 at = rect.low + vec2(figure.x, figure.y) * scale;
        const Rgb colour = look.shape == Shape::mine ? gold_ink : colour_of_owner(figure.owner);
        fill(Rect{at, at}.grown(std::max(look.radius * scale.x, 1.0F)),
             scenery ? 0x1E4A26 : colour);
      }
    };
    draw_marks(true);
    picture(rect, renderer_.fog(), {{0, 0}, {1, 1}});
    draw_marks(false);
    const auto corner = [&](float x, float y) {
      return im(rect.low + vec2(ground_hit(land, stage_.camera.ray_through({x, y}))) * scale);
    };
    const float bottom = viewport_.y - Layout::console_height;
    canvas().PushClipRect(im(rect.low), im(rect.high));
    canvas().AddQuad(corner(0, 0), corner(viewport_.x, 0), corner(viewport_.x, bottom),
                     corner(0, bottom), im(ink));
    canvas().PopClipRect();
    outline(rect.grown(1), trim);
  }

  void draw_timeline(Rect rect) const {
    const Tick length = std::max<Tick>(status_.last_tick - status_.first_tick, 1);
    const float share = float(snapshot_.tick - status_.first_tick) / float(length);
    meter(rect, share, 0x8A6E1E);
    fill(rect_at({rect.size().x * share - 2, rect.low.y}, {4, rect.size().y}), gold_ink);
    write({rect.centre().x, rect.low.y + 3},
          fmt::format("{} / {}    tick {}", clock_time(snapshot_.tick, status_),
                      clock_time(status_.last_tick, status_), snapshot_.tick),
          ink, Type::small, 0.5F);
  }

  void draw_face(Rect rect, const core::InfoPanel& focus) const {
    picture(rect, renderer_.icons(), Renderer::icon_area(Renderer::face_icon));
    outline(rect, trim, 2);
    const auto gauge = [&](float below, Fixed now, Fixed most, Rgb colour) {
      if (most.raw <= 0) return;
      const Rect bar = rect_at({rect.low.x, rect.high.y + below}, {rect.size().x, 14});
      meter(bar, to_float(now) / to_float(most), colour);
      write({bar.centre().x, bar.low.y}, fmt::format("{} / {}", now.ceil(), most.ceil()), ink,
            Type::small, 0.5F);
    };
    gauge(4, focus.unit.hp, focus.unit.max_hp, 0x2A8A36);
    gauge(22, focus.mana, focus.max_mana, 0x2F5FC8);
  }

  void draw_portrait(Rect rect, const Portrait& portrait) {
    const core::UnitView& focused = snapshot_.focus->unit;
    draw_type(rect, portrait.type);
    if (portrait.type == focused.type)
      outline(rect, portrait.id == focused.id ? 0xFFFFFF : gold_ink, 2);
    meter(rect_at({rect.low.x, rect.high.y + 3}, {rect.size().x, 4}), portrait.health,
          health_colour(portrait.health));
    if (portrait.count > 1) draw_count(rect, portrait.count);
  }

  void draw_choice(Rect rect, const Choice& choice) {
    const core::Button& button = choice.button;
    const bool refused = button.refusal != core::Refusal::none;
    if (choice.pictured) {
      fill(rect, 0x212B38);
      const vec2 half(rect.size().y / 2);
      picture({rect.centre() - half, rect.centre() + half}, renderer_.icons(),
              Renderer::icon_area(std::size_t(stage_.looks[*choice.pictured].shape)),
              refused ? 0x808080 : 0xFFFFFF);
      fill({{rect.low.x, rect.high.y - 13}, rect.high}, slate, 190);
    } else {
      fill(rect, 0x212B38);
      draw_emblem(choice, rect, refused ? trim : ink);
    }
    canvas().PushClipRect(im(rect.low), im(rect.high));
    write({rect.centre().x, rect.high.y - 14}, choice.label.substr(0, 10),
          refused ? faint_ink : ink, Type::small, 0.5F);
    canvas().PopClipRect();
    if (choice.key != 0) write(rect.low + vec2(3, 1), {choice.key}, gold_ink, Type::small);
    if (button.ready_at > snapshot_.tick) {
      write({rect.high.x - 3, rect.low.y + 1},
            std::to_string((button.ready_at - snapshot_.tick) / status_.ticks_per_second + 1),
            alarm_ink, Type::small, 1);
    }
    const bool armed = controls_.armed() && controls_.armed()->label == choice.label;
    outline(rect, armed || hovering_ ? gold_ink : trim);
    if (!hovering_) return;
    tip_ = choice.label + price_text(button.price);
    if (button.action.verb == core::Verb::buy) tip_ += fmt::format("\n{} in stock", button.stock);
    if (refused) tip_ += fmt::format("\n{}", explain(button.refusal));
  }

  void draw_item(Rect rect, std::size_t slot) {
    fill(rect, 0x0B0E13);
    outline(rect, trim);
    for (const core::ItemView& item : snapshot_.focus->inventory) {
      if (item.slot != slot) continue;
      draw_type(rect, item.type);
      write(rect.low + 2.0F, title_of(snapshot_.type(item.type).name).substr(0, 7), ink,
            Type::small);
      if (item.charges > 0) draw_count(rect, item.charges);
      if (hovering_) tip_ += "\nClick to use; right-click to drop, give or sell";
    }
  }

  void draw_job(Rect rect, const core::JobView& job) {
    if (job.product == core::Product::research) {
      const std::string name = title_of(snapshot_.land->catalogue.research[job.subject]);
      outline(rect, trim);
      write(rect.centre() - vec2(0, 7), name.substr(0, 6), ink, Type::small, 0.5F);
      if (hovering_) tip_ = name;
    } else {
      draw_type(rect, job.subject);
    }
    if (hovering_) tip_ += "\nClick to cancel";
  }

  void draw_hero(Rect rect, std::size_t index) {
    const core::HeroView& hero = snapshot_.heroes[index];
    draw_type(rect, hero.type, !hero.alive);
    write(rect.low + 2.0F, fmt::format("F{}", index + 1), gold_ink, Type::small);
    draw_count(rect, std::size_t(hero.level));
    const Figure* figure = snapshot_.find(hero.id);
    const float health = figure != nullptr ? figure->health : 0;
    meter(rect_at({rect.low.x, rect.high.y + 2}, {rect.size().x, 4}), health,
          health_colour(health));
  }

  const Controls& controls_;
  Stage stage_;
  const Snapshot& snapshot_;
  const Status& status_;
  const Renderer& renderer_;
  vec2 viewport_;
  bool hovering_ = false;
  std::string tip_;
};

}  // namespace

void draw_hud(const Controls& controls, const Status& status, const Frame& frame,
              const Renderer& renderer) {
  Hud(controls, status, renderer).draw(frame);
}

}  // namespace phalanx::render
