#pragma once

// The HUD's few strokes, drawn behind any dialog.

#include <fmt/format.h>
#include <imgui.h>

#include "render/gui/fonts.hpp"
#include "render/scene/frame.hpp"

namespace phalanx::render {

inline constexpr Rgb ink = 0xECE8DC, faint_ink = 0x9AA3AE, gold_ink = 0xF5C636,
                     lumber_ink = 0x7FC860, alarm_ink = 0xFF6A5A, trim = 0x4A4F58,
                     bronze = 0x8A7240, well = 0x0B0E13;

inline ImFont* font_of(Type type) { return ImGui::GetIO().Fonts->Fonts[int(type)]; }
inline ImDrawList& canvas() { return *ImGui::GetBackgroundDrawList(); }
inline ImVec2 im(vec2 point) { return {point.x, point.y}; }
inline vec2 from_im(ImVec2 point) { return {point.x, point.y}; }
inline vec2 screen_size() { return from_im(ImGui::GetIO().DisplaySize); }
inline ImU32 im(Rgb rgb, std::uint8_t alpha = 255) {
  const Colour colour = colour_of(rgb, alpha);
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

inline void fill(Rect rect, Rgb colour, std::uint8_t alpha = 255) {
  canvas().AddRectFilled(im(rect.low), im(rect.high), im(colour, alpha));
}

inline void outline(Rect rect, Rgb colour, float width = 1) {
  canvas().AddRect(im(rect.low), im(rect.high), im(colour), 0, 0, width);
}

/// A sunken frame round a part of the console.
inline void bezel(Rect rect) {
  outline(rect.grown(1), 0);
  outline(rect.grown(2), bronze);
}

/// `text` as ImGui must be given it, for any letter to show.
std::string shown(std::string_view text, Type type = Type::normal);

/// Lines break at `width`.
vec2 size_of(std::string_view text, Type type = Type::normal, float width = 0);

/// `anchor` is the share of the text's width that lies left of `at`.
void write(vec2 at, std::string_view text, Rgb colour = ink, Type type = Type::normal,
           float anchor = 0, float width = 0);

/// As write(), on one line: text that is wider than `width` is made smaller, and then cut short.
void write_within(vec2 at, std::string_view text, float width, Rgb colour = ink,
                  Type type = Type::normal, float anchor = 0);

/// Whether write_within() would show all of it.
bool fits_within(std::string_view text, float width, Type type = Type::normal);

/// The dark plate on which text stands over the world.
inline void plate(Rect rect) {
  fill(rect, slate, 230);
  outline(rect, bronze);
}

/// Text on a plate. `anchor` is the share of its size that lies left of and above `at`. Gives the
/// plate's area.
Rect plaque(vec2 at, vec2 anchor, std::string_view text, Rgb colour = ink, float width = 520);

inline void meter(Rect rect, float share, Rgb colour) {
  fill(rect.grown(1), 0, 220);
  fill(rect_at(rect.low, rect.size() * vec2(share > 0 ? std::min(share, 1.0F) : 0, 1)), colour);
}

inline Rgb health_colour(float health) {
  if (health > 0.6F) return 0x3CC84A;
  return health > 0.3F ? 0xE0C030 : 0xE5402F;
}

inline ImTextureID texture_id(unsigned texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how ImGui names a texture.
  return ImTextureID(std::uintptr_t{texture});
}

inline void picture(Rect rect, unsigned texture, Rect area = {{0, 0}, {1, 1}},
                    Rgb tint = 0xFFFFFF) {
  canvas().AddImage(texture_id(texture), im(rect.low), im(rect.high), im(area.low), im(area.high),
                    im(tint));
}

}  // namespace phalanx::render
