#include "render/hud/hud.hpp"
#include "render/text/conditions.hpp"

namespace phalanx::render {
namespace {

std::vector<std::string> facts_of(const Hud& hud, const core::InfoPanel& focus) {
  const Snapshot& snapshot = hud.snapshot;
  const core::TypeInfo& type = snapshot.type(focus.unit.type);
  std::vector<std::string> facts;
  facts.reserve(focus.weapons.size() + 4);
  for (const core::WeaponInfo& weapon : focus.weapons)
    facts.push_back(hud.tips().weapon_line(weapon));
  facts.push_back(hud.tips().armour_line(type, focus.armour));
  if (focus.speed.raw > 0) {
    facts.back() +=
        fmt::format(", speed {:.0f}", to_float(focus.speed) * float(hud.status.ticks_per_second));
  }
  if (type.cargo_capacity > 0 && focus.unit.relation == core::Relation::friendly) {
    int taken = 0;
    for (const core::PassengerView& passenger : focus.passengers)
      taken += snapshot.type(passenger.type).cargo_size;
    facts.push_back(fmt::format("Aboard: {} of {}", taken, type.cargo_capacity));
  }
  if (!type.sells.empty() && focus.patron == core::EntityId::none)
    facts.emplace_back("Bring a unit near to buy.");
  if (focus.deposit > 0) facts.push_back(fmt::format("{} left to gather", focus.deposit));
  if (const Figure* patron = snapshot.find(focus.patron)) {
    facts.push_back(fmt::format("Patron: {}", title_of(snapshot.type(patron->type))));
  }
  return facts;
}

/// As tags in a row that ends at `corner`.
void draw_conditions(const Hud& hud, vec2 corner) {
  for (const std::string& condition :
       conditions_of(*hud.snapshot.focus, hud.snapshot.land->catalogue, hud.snapshot.tick,
                     hud.status.ticks_per_second)) {
    const vec2 size = size_of(condition, Type::minor);
    const Rect tag = rect_at(corner - size - 4.0F, size);
    fill(tag.grown(4), 0x24445A);
    write(tag.low, condition, 0xBFF0FF, Type::minor);
    corner.x -= size.x + 14;
  }
}

}  // namespace

void draw_info(const Hud& hud, Rect area) {
  const Snapshot& snapshot = hud.snapshot;
  const core::InfoPanel& focus = *snapshot.focus;
  const core::TypeInfo& type = snapshot.type(focus.unit.type);
  const std::string name = title_of(type);
  const bool narrow = hud.controls.layout().narrow;
  const float width = area.size().x;
  write_within(area.low, name, narrow ? width : width / 2, gold_ink, Type::large);
  std::string aside = owner_name(focus.unit.owner, hud.status);
  if (focus.unit.owner >= max_players && focus.unit.relation == core::Relation::enemy) {
    aside = owner_name(core::neutral_hostile, hud.status);
  }
  if (type.hero) aside = fmt::format("Level {}    {}", focus.level, aside);
  if (snapshot.selection.size() > 1) {
    aside += fmt::format("    {} selected", snapshot.selection.size());
  }
  const float indent = narrow ? 0 : std::min(size_of(name, Type::large).x, width / 2) + 14;
  const Type body = narrow ? Type::minor : Type::normal;
  write_within(area.low + vec2(indent, narrow ? 24 : 5), aside, width - indent, faint_ink, body);
  if (snapshot.selection.size() > 1) return;
  draw_conditions(hud, area.high);

  vec2 at = area.low + vec2(0, narrow ? 42 : 30);
  const auto draw_progress = [&](core::Progress progress, const std::string& what) {
    if (progress.total <= 0) return;
    meter(rect_at(at + vec2(0, 2), {std::min(width, 260.0F), 14}),
          float(progress.done) / float(progress.total), 0x8A6E1E);
    write(at + vec2(std::min(width, 260.0F) / 2, 2), what, ink, Type::minor, 0.5F);
    at.y += 22;
  };
  for (const std::string& fact : facts_of(hud, focus)) {
    write_within(at, fact, width, ink, body);
    at.y += narrow ? 16 : 19;
  }
  draw_progress(focus.experience, "Experience");
  draw_progress(focus.construction, "Under construction");
  if (!focus.queue.empty()) {
    draw_progress(focus.queue.front().ticks, hud.tips().of_job(focus.queue.front()).title);
  }
}

}  // namespace phalanx::render
