#include <filesystem>

#include "render/hud/forms.hpp"

namespace phalanx::render {
namespace {

constexpr const char* font_paths[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                      "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                      "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"};

}  // namespace

void set_style() {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  const auto* path = std::ranges::find_if(font_paths, [](const char* candidate) {
    std::error_code ignored;
    return std::filesystem::exists(candidate, ignored);
  });
  for (const float size : {16.0F, 13.0F, 22.0F, 56.0F}) {
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    if (path == std::end(font_paths)) {
      io.Fonts->AddFontDefault(&config);
    } else {
      io.Fonts->AddFontFromFileTTF(*path, size, &config, io.Fonts->GetGlyphRangesCyrillic());
    }
  }
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {14, 12};
  style.FramePadding = {10, 6};
  style.ItemSpacing = {8, 8};
  style.FrameRounding = 3;
  for (const auto& [part, colour] : {std::pair<int, Rgb>(ImGuiCol_WindowBg, slate),
                                     {ImGuiCol_PopupBg, slate},
                                     {ImGuiCol_Border, bronze},
                                     {ImGuiCol_Text, ink},
                                     {ImGuiCol_ButtonActive, bronze},
                                     {ImGuiCol_Header, 0x2A3646},
                                     {ImGuiCol_HeaderHovered, 0x40526A},
                                     {ImGuiCol_FrameBgHovered, 0x2A3646},
                                     {ImGuiCol_FrameBgActive, 0x2A3646},
                                     {ImGuiCol_SliderGrabActive, bronze},
                                     {ImGuiCol_Button, 0x2A3646},
                                     {ImGuiCol_ButtonHovered, 0x40526A},
                                     {ImGuiCol_FrameBg, 0x212B38},
                                     {ImGuiCol_CheckMark, gold_ink},
                                     {ImGuiCol_SliderGrab, 0x8A6E1E}}) {
    style.Colors[part] = ImGui::ColorConvertU32ToFloat4(im(colour));
  }
}

}  // namespace phalanx::render
