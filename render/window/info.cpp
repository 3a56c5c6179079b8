#include "render/window/hud.hpp"
#include "render/window/paint.hpp"

namespace phalanx::render {
namespace {

constexpr const char* damage_names[] = {"normal", "pierce", "siege", "magic", "hero"};
constexpr const char* armour_names[] = {"light",     "medium", "heavy",
                                        "fortified", "hero",   "unarmoured"};

std::vector<std::string> facts_of(const Snapshot& snapshot, const core::InfoPanel& focus) {
  const core::TypeInfo& type = snapshot.type(focus.unit.type);
  std::vector<std::string> facts;
  facts.reserve(type.weapons.size() + 4);
  for (const core::WeaponInfo& weapon : type.weapons) {
    facts.push_back(fmt::format("Damage {}-{} {}, range {}",
                                weapon.least_damage + focus.damage_bonus,
                                weapon.most_damage + focus.damage_bonus,
                                damage_names[int(weapon.damage_type)], weapon.range.floor()));
  }
  facts.push_back(fmt::format("Armour {} {}", focus.armour, armour_names[int(type.armour_type)]));
  if (focus.deposit > 0) facts.push_back(fmt::format("{} left to gather", focus.deposit));
  if (const Figure* patron = snapshot.find(focus.patron)) {
    facts.push_back(fmt::format("Patron: {} (right-click another to change)",
                                title_of(snapshot.type(patron->type).name)));
  }
  if (focus.unit.veiled) facts.emplace_back("Invisible");
  if (focus.unit.carries) {
    facts.emplace_back(focus.unit.carries == core::Resource::gold ? "Carrying gold"
                                                                  : "Carrying lumber");
  }
  return facts;
}

}  // namespace

void draw_info(const Snapshot& snapshot, const Status& status, Rect area) {
  const core::InfoPanel& focus = *snapshot.focus;
  const core::TypeInfo& type = snapshot.type(focus.unit.type);
  const std::string name = title_of(type.name);
  write(area.low, name, gold_ink, Type::large);
  std::string aside = owner_name(focus.unit.owner, status);
  if (type.hero) aside = fmt::format("Level {}    {}", focus.level, aside);
  if (snapshot.selection.size() > 1)
    aside += fmt::format("    {} selected", snapshot.selection.size());
  write(area.low + vec2(size_of(name, Type::large).x + 14, 5), aside, faint_ink);
  if (snapshot.selection.size() > 1) return;

  vec2 at = area.low + vec2(0, 30);
  const auto draw_progress = [&](core::Progress progress, const std::string& what) {
    if (progress.total <= 0) return;
    meter(rect_at(at + vec2(0, 2), {260, 14}), float(progress.done) / float(progress.total),
          0x8A6E1E);
    write(at + vec2(130, 2), what, ink, Type::small, 0.5F);
    at.y += 22;
  };
  for (const std::string& fact : facts_of(snapshot, focus)) {
    write(at, fact);
    at.y += 20;
  }
  draw_progress(focus.experience, "Experience");
  draw_progress(focus.construction, "Under construction");
  if (!focus.queue.empty()) draw_progress(focus.queue.front().ticks, "In production");
}

void draw_emblem(const Choice& choice, Rect rect, Rgb colour) {
  using core::Verb;
  const vec2 centre = rect.centre() - vec2(0, 6);
  const auto stroke = [&](std::initializer_list<vec2> points, float width = 2.5F) {
    for (const vec2 point : points) canvas().PathLineTo(im(centre + point));
    canvas().PathStroke(im(colour), 0, width);
  };
  switch (choice.button.action.verb) {
    case Verb::patrol: stroke({{-4, -7}, {-11, 0}, {-4, 7}}); [[fallthrough]];
    case Verb::move:
    case Verb::return_load: stroke({{-11, 0}, {11, 0}}); return stroke({{4, -7}, {11, 0}, {4, 7}});
    case Verb::stop: return fill(Rect{centre, centre}.grown(8), colour);
    case Verb::hold: return stroke({{0, -9}, {9, -9}, {8, 3}, {0, 10}, {-8, 3}, {-9, -9}, {0, -9}});
    case Verb::attack: stroke({{-9, 9}, {10, -10}}, 3); return stroke({{-9, 0}, {0, 9}});
    case Verb::cancel: stroke({{-8, -8}, {8, 8}}); return stroke({{-8, 8}, {8, -8}});
    case Verb::harvest: stroke({{-8, 10}, {5, -5}}); return stroke({{-6, -9}, {5, -6}, {10, 4}});
    case Verb::repair: stroke({{-8, 10}, {4, -4}}); return stroke({{-2, -9}, {10, 1}}, 6);
    case Verb::build: return stroke({{8, 9}, {-8, 9}, {-8, -2}, {0, -10}, {8, -2}, {8, 9}});
    case Verb::rally: return stroke({{-6, 10}, {-6, -10}, {9, -5}, {-6, 1}});
    case Verb::research:
      stroke({{-8, 0}, {0, -8}, {8, 0}});
      return stroke({{-8, 8}, {0, 0}, {8, 8}});
    case Verb::attack_ground: return canvas().AddCircle(im(centre), 9, im(colour), 16, 2.5F);
    default:
      return stroke(
          {{0, -11}, {3, -3}, {11, 0}, {3, 3}, {0, 11}, {-3, 3}, {-11, 0}, {-3, -3}, {0, -11}}, 2);
  }
}

}  // namespace phalanx::render
