#include "render/gui/paint.hpp"

#include "render/gui/gui.hpp"

namespace phalanx::render {
namespace {

constexpr float least_shrinking = 0.72F;

/// Text as shown() has given it, at one size.
struct Run {
  Run(std::string_view words, Type type)
      : text(shown(words, type)),
        font(font_of(type)),
        size(font->FontSize * ImGui::GetIO().FontGlobalScale) {}

  [[nodiscard]] vec2 extent(float width = 0) const {
    return from_im(font->CalcTextSizeA(size, 1e6F, width, text.c_str()));
  }

  void draw(vec2 at, Rgb colour, float anchor, float width) const {
    if (anchor != 0) at.x -= extent(width).x * anchor;
    canvas().AddText(font, size, im(at + 1.0F), im(0, 200), text.c_str(), nullptr, width);
    canvas().AddText(font, size, im(at), im(colour), text.c_str(), nullptr, width);
  }

  std::string text;
  ImFont* font;
  float size;
};

}  // namespace

std::string shown(std::string_view text, Type type) {
  return Gui::current()->fonts().shown(text, type);
}

vec2 size_of(std::string_view text, Type type, float width) {
  return Run(text, type).extent(width);
}

void write(vec2 at, std::string_view text, Rgb colour, Type type, float anchor, float width) {
  Run(text, type).draw(at, colour, anchor, width);
}

bool fits_within(std::string_view text, float width, Type type) {
  return size_of(text, type).x * least_shrinking <= width + 1;
}

void write_within(vec2 at, std::string_view text, float width, Rgb colour, Type type,
                  float anchor) {
  Run run(text, type);
  const float share = std::clamp(width / std::max(run.extent().x, 1.0F), least_shrinking, 1.0F);
  at.y += run.size * (1 - share) / 2;
  run.size *= share;
  if (share < 1 && !fits_within(text, width, type)) {
    const char* rest = nullptr;
    run.font->CalcTextSizeA(run.size, width - run.size * 0.6F, 0, run.text.c_str(), nullptr, &rest);
    run.text = run.text.substr(0, std::size_t(rest - run.text.c_str())) + "..";
  }
  run.draw(at, colour, anchor, 0);
}

Rect plaque(vec2 at, vec2 anchor, std::string_view text, Rgb colour, float width) {
  const Run run(text, Type::normal);
  const vec2 size = run.extent(width);
  const Rect area = rect_at(glm::round(at - size * anchor), size);
  plate(area.grown(7));
  run.draw(area.low, colour, 0, width);
  return area.grown(7);
}

}  // namespace phalanx::render
