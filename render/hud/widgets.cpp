#include "render/hud/tile.hpp"

namespace phalanx::render {
namespace {

void draw_timeline(const Hud& hud, Rect rect) {
  const Status& status = hud.status;
  const Tick tick = hud.snapshot.tick;
  const float share = float(tick - status.first_tick) /
                      float(std::max<Tick>(status.last_tick - status.first_tick, 1));
  meter(rect, share, 0x4A4028);
  fill(rect_at({rect.size().x * share - 2, rect.low.y}, {4, rect.size().y}), gold_ink);
  write({rect.centre().x, rect.low.y + 3},
        fmt::format("{}.{:02} / {}", clock_time(tick, status),
                    tick % status.ticks_per_second * 100 / status.ticks_per_second,
                    clock_time(status.last_tick, status)),
        ink, Type::minor, 0.5F);
}

void draw_face(const Tile& tile, const core::InfoPanel& focus) {
  const Hud& hud = tile.hud;
  const Rect rect = tile.rect;
  const core::TypeInfo& type = hud.snapshot.type(focus.unit.type);
  const Look& look = hud.stage.looks[focus.unit.type];
  Icons& icons = hud.renderer.icons();
  if (!tile.draw_own_icon(rect, type.name)) {
    picture(rect, icons.sheet(),
            icons.live(look, look.colour_for(focus.unit.owner), float(std::sin(hud.seconds)) / 4));
  }
  bezel(rect);
  const auto gauge = [&](float below, Fixed now, Fixed most, Rgb colour) {
    if (most.raw <= 0) return;
    const Rect bar = rect_at({rect.low.x, rect.high.y + below}, {rect.size().x, 14});
    meter(bar, to_float(now) / to_float(most), colour);
    write_within({bar.centre().x, bar.low.y}, fmt::format("{} / {}", now.ceil(), most.ceil()),
                 bar.size().x, ink, Type::minor, 0.5F);
  };
  if (!type.invulnerable) gauge(6, focus.unit.hp, focus.unit.max_hp, 0x2A8A36);
  gauge(23, focus.mana, focus.max_mana, 0x2F5FC8);
}

Tip draw_job(const Tile& tile, const core::JobView& job) {
  if (job.product == core::Product::research) {
    fill(tile.rect, well);
    outline(tile.rect, trim);
    if (!tile.draw_own_icon(tile.rect, tile.hud.snapshot.land->catalogue.research[job.subject])) {
      draw_emblem(tile.hud, {.verb = core::Verb::research}, tile.rect.centre(), false);
    }
  } else {
    tile.draw_type(job.subject, tile.focus_owner());
  }
  if (!tile.hovered) return {};
  Tip tip = tile.hud.tips().of_job(job);
  tip.add(Tip::Line::Kind::advice, "Click to cancel it.");
  return tip;
}

Tip draw_portrait(const Tile& tile, const Portrait& portrait) {
  const core::UnitView& focused = tile.hud.snapshot.focus->unit;
  tile.draw_type(portrait.type, portrait.owner);
  if (portrait.type == focused.type) {
    outline(tile.rect, portrait.id == focused.id ? 0xFFFFFF : gold_ink, 2);
  }
  tile.draw_health(portrait.health);
  if (portrait.count > 1) tile.draw_count(portrait.count);
  if (portrait.queue.empty()) return tile.tip_of(portrait.type);
  const core::JobView& first = portrait.queue.front();
  const Tile inset{tile.hud, {tile.rect.centre() - 2.0F, tile.rect.high}};
  draw_job(inset, first);
  inset.draw_count(portrait.queue.size());
  meter(rect_at(tile.rect.low + 1.0F, {tile.rect.size().x - 2, 3}),
        float(first.ticks.done) / float(first.ticks.total), gold_ink);
  Tip tip{tile.tip_of(portrait.type).title};
  for (const core::JobView& job : portrait.queue) {
    if (tile.hovered) tip.add(Tip::Line::Kind::text, tile.hud.tips().of_job(job).title);
  }
  return tip;
}

Tip draw_passenger(const Tile& tile, const core::PassengerView& passenger) {
  tile.draw_type(passenger.type, tile.focus_owner());
  tile.draw_health(to_float(passenger.hp) / to_float(passenger.max_hp));
  return tile.tip_of(passenger.type, "Click to let it out.");
}

Tip draw_status(const Tile& tile, const core::StatusView& status) {
  const Hud& hud = tile.hud;
  const core::StatusInfo& info = hud.snapshot.land->catalogue.statuses[status.status];
  fill(tile.rect, slate);
  if (!tile.draw_own_icon(tile.rect, info.name)) draw_emblem(info, tile.rect.centre());
  outline(tile.rect, info.harmful ? alarm_ink : lumber_ink);
  if (status.until > hud.snapshot.tick) {
    const Tile badge{hud, {tile.rect.low, tile.rect.high + vec2(4, 5)}};
    badge.draw_count((status.until - hud.snapshot.tick - 1) / hud.status.ticks_per_second + 1);
  }
  return tile.hovered ? hud.tips().of_status(status) : Tip();
}

Tip draw_item(const Tile& tile, std::size_t slot) {
  const std::vector<core::ItemView>& inventory = tile.hud.snapshot.focus->inventory;
  const auto item = std::ranges::find(inventory, slot, &core::ItemView::slot);
  fill(tile.rect, well);
  outline(tile.rect, trim);
  if (item == inventory.end()) {
    return {"Room for an item",
            {{Tip::Line::Kind::advice, "Buy one at a shop, or right-click one on the ground."}}};
  }
  tile.draw_type(item->type, 0);
  tile.draw_title(title_of(tile.hud.snapshot.type(item->type)), ink);
  if (item->charges > 0)
    write(tile.rect.low + 2.0F, std::to_string(item->charges), ink, Type::minor);
  return tile.tip_of(item->type, "Click to use it. Right-click to drop, give or sell it.");
}

Tip draw_hero(const Tile& tile, std::size_t index) {
  const Snapshot& snapshot = tile.hud.snapshot;
  const core::HeroView& hero = snapshot.heroes[index];
  const Figure* figure = snapshot.find(hero.id);
  tile.draw_type(hero.type, *snapshot.seat, !hero.alive);
  tile.draw_key(Shortcut::hero_1 + index);
  tile.draw_count(std::size_t(hero.level));
  tile.draw_health(figure != nullptr ? figure->health : 0);
  return tile.tip_of(hero.type, hero.alive ? "" : "Fallen. An altar can revive it.");
}

Tip draw_idle_workers(const Tile& tile) {
  const Snapshot& snapshot = tile.hud.snapshot;
  if (const Figure* first = snapshot.find(snapshot.idle_workers.front())) {
    tile.draw_type(first->type, first->owner);
  }
  tile.draw_key(Shortcut::idle_worker);
  tile.draw_count(snapshot.idle_workers.size());
  return {"Idle workers", {{Tip::Line::Kind::advice, "Click to go to the next one."}}};
}

}  // namespace

Tip draw_widget(const Hud& hud, const Widget& widget, bool hovered) {
  using Kind = Widget::Kind;
  const Tile tile{hud, widget.rect, hovered};
  switch (widget.kind) {
    case Kind::panel: break;
    case Kind::minimap: draw_minimap(hud, widget.rect); break;
    case Kind::timeline: draw_timeline(hud, widget.rect); break;
    case Kind::face:
      draw_face(tile, *hud.snapshot.focus);
      return tile.tip_of(hud.snapshot.focus->unit.type);
    case Kind::portrait: return draw_portrait(tile, hud.snapshot.portraits[widget.index]);
    case Kind::choice: return draw_choice(tile, hud.controls.card()[widget.index]);
    case Kind::item: return draw_item(tile, widget.index);
    case Kind::job: return draw_job(tile, hud.snapshot.focus->queue[widget.index]);
    case Kind::passenger: return draw_passenger(tile, hud.snapshot.focus->passengers[widget.index]);
    case Kind::status: return draw_status(tile, hud.snapshot.focus->statuses[widget.index]);
    case Kind::hero: return draw_hero(tile, widget.index);
    case Kind::idle_worker: return draw_idle_workers(tile);
  }
  return {};
}

}  // namespace phalanx::render
