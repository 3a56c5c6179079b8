#pragma once

// What dialogs are made of.

#include "render/hud/paint.hpp"
#include "render/hud/words.hpp"

namespace phalanx::render {

/// Opens a dialog that fits its contents. `place` is a share of the screen and of the dialog.
inline void begin_dialog(const char* name, vec2 place, vec2 offset = vec2(0),
                         ImGuiWindowFlags flags = 0) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(im(vec2(screen.x, screen.y) * place + offset), 0, im(place));
  ImGui::SetNextWindowSizeConstraints({0, 0}, screen);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoNav | flags);
}

inline void label(const std::string& text, Rgb colour = ink, Type type = Type::normal) {
  ImGui::PushFont(font_of(type));
  ImGui::PushStyleColor(ImGuiCol_Text, im(colour));
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

/// A row of a list. ImGui would take a "##" in its name for markup, and hide the rest.
inline bool selectable_text(const std::string& text) {
  const float left = ImGui::GetCursorPosX();
  const bool chosen = ImGui::Selectable("##row");
  ImGui::SameLine(left);
  label(text);
  return chosen;
}

/// A button that sends `request`.
inline bool offer(Channel& channel, const char* name, const Request& request, float width = 0) {
  const bool pressed = ImGui::Button(name, {width, 0});
  if (pressed) channel.request(request);
  return pressed;
}

inline void offer_to_leave(Channel& channel, float width = 0) {
  if (ImGui::Button("Leave", {width, 0})) channel.close();
}

/// Loads the fonts, and sets the colours and spacing.
void set_style();

}  // namespace phalanx::render
