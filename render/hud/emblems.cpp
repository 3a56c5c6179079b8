#include <utf8.h>
#include "render/hud/hud.hpp"
#include "render/scene/traces.hpp"

namespace phalanx::render {
namespace {

using core::Verb;

struct Pen {
  void stroke(std::initializer_list<vec2> points, float width = 2.5F) const {
    for (const vec2 point : points) canvas().PathLineTo(im(centre + point));
    canvas().PathStroke(im(colour), 0, width);
  }
  void circle(vec2 at, float radius) const {
    canvas().AddCircle(im(centre + at), radius, im(colour), 16, 2);
  }
  [[nodiscard]] Pen in(Rgb other) const { return {centre, dim ? colour : other, dim}; }

  vec2 centre;
  Rgb colour = 0;
  bool dim = false;
};

void draw_ability(const Pen& plain, const core::AbilityInfo& ability) {
  using Effect = core::AbilityEffect;
  const Pen pen = plain.in(colour_of_ability(ability));
  if (ability.passive || ability.toggle) {
    pen.circle({0, 0}, 10);
    return pen.circle({0, 0}, 4);
  }
  if (!ability.levels.empty() && ability.levels[0].effect.chains) {
    return pen.stroke({{4, -11}, {-5, 1}, {5, -1}, {-4, 11}});
  }
  if (!ability.levels.empty() && ability.levels[0].effect.missile) {
    pen.circle({5, -5}, 5);
    pen.stroke({{-10, 4}, {-3, -3}}, 2);
    pen.stroke({{-10, 10}, {0, 0}}, 2);
    return pen.stroke({{-4, 10}, {3, 3}}, 2);
  }
  switch (ability.effect) {
    case Effect::teleport:
      pen.circle({6, -4}, 6);
      return pen.stroke({{-11, 9}, {-6, 0}, {4, -4}}, 2);
    case Effect::dispel: pen.circle({0, 0}, 9); return pen.stroke({{-7, 7}, {7, -7}});
    case Effect::summon:
      pen.circle({0, -4}, 5);
      return pen.stroke({{-10, 9}, {0, 3}, {10, 9}, {-10, 9}}, 2);
    case Effect::transform:
      pen.stroke({{-9, -4}, {9, -4}, {4, -9}}, 2);
      return pen.stroke({{9, 4}, {-9, 4}, {-4, 9}}, 2);
    case Effect::heal:
      pen.in(lumber_ink).stroke({{-10, 0}, {10, 0}}, 6);
      return pen.in(lumber_ink).stroke({{0, -10}, {0, 10}}, 6);
    case Effect::damage:
      return pen.in(0xFF9A3C).stroke(
          {{0, 10}, {-8, 5}, {-7, -4}, {-3, 0}, {1, -11}, {8, 0}, {7, 6}, {0, 10}});
    case Effect::invisibility:
      pen.stroke({{-11, 0}, {0, -6}, {11, 0}, {0, 6}, {-11, 0}}, 2);
      return pen.stroke({{-8, 9}, {8, -9}});
    case Effect::sprint:
      pen.stroke({{-9, -8}, {-1, 0}, {-9, 8}});
      return pen.stroke({{1, -8}, {9, 0}, {1, 8}});
    default:
      return pen.stroke(
          {{0, -11}, {3, -3}, {11, 0}, {3, 3}, {0, 11}, {-3, 3}, {-11, 0}, {-3, -3}, {0, -11}}, 2);
  }
}

void draw_stance(const Pen& pen, core::Stance stance) {
  if (stance == core::Stance::defensive) {
    pen.stroke({{0, -6}, {0, 5}});
    return pen.in(gold_ink).stroke({{0, -9}, {9, -9}, {8, 3}, {0, 10}, {-8, 3}, {-9, -9}, {0, -9}},
                                   2);
  }
  pen.stroke({{-9, 9}, {9, -9}});
  if (stance == core::Stance::hold_fire) return pen.in(alarm_ink).circle({0, 0}, 10);
  pen.stroke({{9, 9}, {-9, -9}});
  pen.in(alarm_ink).stroke({{-10, 3}, {-3, 10}});
  pen.in(alarm_ink).stroke({{10, 3}, {3, 10}});
}

}  // namespace

void draw_emblem(const core::StatusInfo& status, vec2 centre) {
  using Flag = core::StatusFlag;
  const Pen pen{centre, status.harmful ? alarm_ink : 0x8FF0FF};
  const auto has = [&](int flags) { return (status.flags & flags) != 0; };
  if (has(Flag::stunned)) {
    for (const vec2 at : {vec2(-7, 2), vec2(0, -6), vec2(7, 2)}) pen.in(gold_ink).circle(at, 3);
  } else if (has(Flag::rooted | Flag::silenced | Flag::disarmed)) {
    pen.circle({0, 0}, 8);
    pen.stroke({{-6, 6}, {6, -6}}, 2);
  } else if (has(Flag::invulnerable)) {
    pen.stroke({{0, -8}, {8, -8}, {7, 2}, {0, 9}, {-7, 2}, {-8, -8}, {0, -8}}, 2);
  } else if (has(Flag::invisible)) {
    pen.stroke({{-10, 0}, {0, -6}, {10, 0}, {0, 6}, {-10, 0}}, 2);
  } else {
    // Its initials tell it from the others, since the rules may declare any number.
    std::string initials = title_of(status);
    auto end = initials.begin();
    for (int letter = 0; letter < 2 && end != initials.end(); ++letter) utf8::unchecked::next(end);
    initials.erase(end, initials.end());
    write(centre - vec2(0, 9), initials, pen.colour, Type::normal, 0.5F);
  }
}

void draw_emblem(const Hud& hud, const core::Action& action, vec2 centre, bool dim) {
  const Pen pen{centre, dim ? trim : ink, dim};
  const Pen green = pen.in(lumber_ink);
  const Pen gold = pen.in(gold_ink);
  const Pen brown = pen.in(0xB88448);
  switch (action.verb) {
    case Verb::patrol: green.stroke({{-4, -7}, {-11, 0}, {-4, 7}}); [[fallthrough]];
    case Verb::move:
    case Verb::return_load:
      green.stroke({{-11, 0}, {11, 0}});
      return green.stroke({{4, -7}, {11, 0}, {4, 7}});
    case Verb::stop: return fill(Rect{centre, centre}.grown(8), pen.in(alarm_ink).colour);
    case Verb::hold:
      return pen.in(0x8CB8F8).stroke(
          {{0, -9}, {9, -9}, {8, 3}, {0, 10}, {-8, 3}, {-9, -9}, {0, -9}});
    case Verb::attack: pen.stroke({{-9, 9}, {10, -10}}, 3); return gold.stroke({{-9, 0}, {0, 9}});
    case Verb::cancel:
      pen.in(alarm_ink).stroke({{-8, -8}, {8, 8}});
      return pen.in(alarm_ink).stroke({{-8, 8}, {8, -8}});
    case Verb::harvest:
      brown.stroke({{-8, 10}, {5, -5}});
      return pen.stroke({{-6, -9}, {5, -6}, {10, 4}});
    case Verb::repair: brown.stroke({{-8, 10}, {4, -4}}); return pen.stroke({{-2, -9}, {10, 1}}, 6);
    case Verb::build: return gold.stroke({{8, 9}, {-8, 9}, {-8, -2}, {0, -10}, {8, -2}, {8, 9}});
    case Verb::focus:
      pen.stroke({{-9, -7}, {-2, 0}, {-9, 7}});
      return pen.stroke({{2, -7}, {9, 0}, {2, 7}});
    case Verb::patron:
      canvas().AddCircle(im(centre - vec2(0, 5)), 4, im(gold.colour), 12, 2);
      return gold.stroke({{-8, 10}, {-5, 2}, {5, 2}, {8, 10}});
    case Verb::rally: return gold.stroke({{-6, 10}, {-6, -10}, {9, -5}, {-6, 1}});
    case Verb::attack_ground:
      return canvas().AddCircle(im(centre), 9, im(pen.in(0xFF9A3C).colour), 16, 2.5F);
    case Verb::stance: return draw_stance(pen, core::Stance(action.subject));
    case Verb::board:
    case Verb::unload: {
      const float up = action.verb == Verb::unload ? 1 : -1;
      brown.stroke({{-11, 3}, {-7, 10}, {7, 10}, {11, 3}});
      green.stroke({{0, 4}, {0, -10}});
      return green.stroke({{-5, -3}, {0, -3 - 7 * up}, {5, -3}});
    }
    case Verb::learn: gold.stroke({{-9, 0}, {9, 0}}, 4); return gold.stroke({{0, -9}, {0, 9}}, 4);
    case Verb::custom: return gold.stroke({{0, -10}, {10, 0}, {0, 10}, {-10, 0}, {0, -10}});
    case Verb::cast:
      return draw_ability(pen, hud.snapshot.land->catalogue.abilities[action.subject]);
    default: gold.stroke({{-8, 0}, {0, -8}, {8, 0}}); return gold.stroke({{-8, 8}, {0, 0}, {8, 8}});
  }
}

}  // namespace phalanx::render
