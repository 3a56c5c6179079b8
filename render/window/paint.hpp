#pragma once

// The HUD's few strokes, drawn behind any dialog.

#include <fmt/core.h>
#include <imgui.h>

#include "phalanx/render/channel.hpp"
#include "render/input/layout.hpp"

namespace phalanx::render {

inline constexpr Rgb ink = 0xECE8DC, faint_ink = 0x9AA3AE, gold_ink = 0xF5C636,
                     lumber_ink = 0x7FC860, alarm_ink = 0xFF6A5A, slate = 0x12171E, trim = 0x46505E;

/// In the order in which they are loaded.
enum class Type : std::uint8_t { normal, small, large, huge };

inline ImFont* font_of(Type type) { return ImGui::GetIO().Fonts->Fonts[int(type)]; }
inline ImDrawList& canvas() { return *ImGui::GetBackgroundDrawList(); }
inline ImVec2 im(vec2 point) { return {point.x, point.y}; }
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

inline vec2 size_of(const std::string& text, Type type = Type::normal) {
  const ImVec2 size = font_of(type)->CalcTextSizeA(font_of(type)->FontSize, 1e6F, 0, text.c_str());
  return {size.x, size.y};
}

/// `anchor` is the share of the text's width that lies left of `at`.
inline void write(vec2 at, const std::string& text, Rgb colour = ink, Type type = Type::normal,
                  float anchor = 0) {
  ImFont* font = font_of(type);
  at.x -= size_of(text, type).x * anchor;
  canvas().AddText(font, font->FontSize, im(at + 1.0F), im(0, 200), text.c_str());
  canvas().AddText(font, font->FontSize, im(at), im(colour), text.c_str());
}

inline void meter(Rect rect, float share, Rgb colour) {
  fill(rect.grown(1), 0, 220);
  fill(rect_at(rect.low, rect.size() * vec2(std::clamp(share, 0.0F, 1.0F), 1)), colour);
}

inline Rgb health_colour(float health) {
  if (health > 0.6F) return 0x3CC84A;
  return health > 0.3F ? 0xE0C030 : 0xE5402F;
}

inline void picture(Rect rect, unsigned texture, Rect area = {{0, 0}, {1, 1}},
                    Rgb tint = 0xFFFFFF) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how ImGui names a texture.
  canvas().AddImage(reinterpret_cast<ImTextureID>(std::uintptr_t{texture}), im(rect.low),
                    im(rect.high), im(area.low), im(area.high), im(tint));
}

inline std::string clock_time(Tick tick, const Status& status) {
  const Tick seconds = tick / status.ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

inline std::string owner_name(core::Owner owner, const Status& status) {
  for (const Member& member : status.members) {
    if (member.seat == owner) return member.name;
  }
  if (owner >= status.seats.size()) return owner == core::neutral_hostile ? "Hostile" : "Neutral";
  const std::string& name = status.seats[owner].name;
  return name.empty() ? fmt::format("Player {}", owner) : name;
}

/// Opens a dialog that fits its contents. `place` is a share of the screen and of the dialog.
inline void begin_dialog(const char* name, vec2 place, vec2 offset = vec2(0)) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(im(vec2(screen.x, screen.y) * place + offset), 0, im(place));
  ImGui::SetNextWindowSizeConstraints({0, 0}, screen);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoNav);
}

inline void label(const std::string& text, Rgb colour = ink, Type type = Type::normal) {
  ImGui::PushFont(font_of(type));
  ImGui::PushStyleColor(ImGuiCol_Text, im(colour));
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

}  // namespace phalanx::render
