#include "render/hud/menu.hpp"

#include <filesystem>
#include <utility>

#include "render/hud/forms.hpp"

namespace phalanx::render {
namespace {

constexpr vec2 menu_corner{56, 56};
constexpr vec2 menu_button{290, 38};
constexpr float page_width = 440;

}  // namespace

std::optional<MenuChoice> Menu::draw(const MenuOffer& listed) {
  using Kind = MenuChoice::Kind;
  const auto offer_page = [&](const char* name, Page page) {
    ImGui::PushStyleColor(ImGuiCol_Text, im(page_ == page ? gold_ink : ink));
    if (ImGui::Button(name, im(menu_button))) page_ = page;
    ImGui::PopStyleColor();
  };
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_dialog("first", {0, 0}, menu_corner);
  label("PHALANX", gold_ink, Type::huge);
  offer_choice("Tutorial", Kind::play, "tutorial");
  offer_page("Play against bots", Page::skirmish);
  offer_page("Host a match", Page::host);
  offer_page("Join a match", Page::join);
  offer_page("Watch a replay", Page::replays);
  offer_page("Load a saved match", Page::saves);
  offer_choice("Quit", Kind::quit, "");
  if (!listed.message.empty()) {
    ImGui::PushTextWrapPos(menu_button.x);
    label(listed.message, alarm_ink);
    ImGui::PopTextWrapPos();
  }
  ImGui::End();
  if (page_ != Page::none) {
    begin_dialog("page", {0, 0}, menu_corner + vec2(menu_button.x + 40, 0));
    draw_page(listed);
    ImGui::End();
  }
  if (choice_) {
    choice_->name = name_.data();
    // This frame stays on show until the match has its first.
    if (choice_->kind != Kind::quit)
      plaque(vec2(screen.x, screen.y) * vec2(0.5F, 0.9F), vec2(0.5F), "Loading", gold_ink);
  }
  return std::exchange(choice_, std::nullopt);
}

void Menu::offer_choice(const char* name, MenuChoice::Kind kind, const char* subject) {
  if (ImGui::Button(name, im(menu_button))) choice_ = {kind, subject, players_};
}

void Menu::draw_page(const MenuOffer& listed) {
  using Kind = MenuChoice::Kind;
  if (page_ == Page::join) return draw_join();
  if (page_ == Page::replays) return draw_files(listed.replays, Kind::watch);
  if (page_ == Page::saves) return draw_files(listed.saves, Kind::load);
  const Kind kind = page_ == Page::host ? Kind::host : Kind::play;
  ImGui::SetNextItemWidth(menu_button.x);
  ImGui::SliderInt("##players", &players_, 2, 8, "%d players", ImGuiSliderFlags_NoInput);
  offer_choice("Skirmish: build a base", kind, "skirmish");
  offer_choice("Battle: 3,000 units, ready to fight", kind, "battle");
  if (page_ == Page::host) draw_name();
}

void Menu::draw_name() {
  ImGui::SetNextItemWidth(menu_button.x);
  ImGui::InputTextWithHint("##name", "Your name", name_.data(), name_.size());
}

void Menu::draw_join() {
  ImGui::SetNextItemWidth(page_width - 70);
  const bool entered =
      ImGui::InputTextWithHint("##invite", "The invite that the host sent you", invite_.data(),
                               invite_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
  if (entered && invite_[0] != 0) choice_ = {MenuChoice::Kind::join, invite_.data()};
  ImGui::SameLine();
  if (ImGui::Button("Paste")) {
    const char* copied = ImGui::GetClipboardText();
    invite_ = {};
    std::string_view(copied != nullptr ? copied : "").copy(invite_.data(), invite_.size() - 1);
  }
  draw_name();
  ImGui::BeginDisabled(invite_[0] == 0);
  offer_choice("Join", MenuChoice::Kind::join, invite_.data());
  ImGui::EndDisabled();
}

void Menu::draw_files(const std::vector<std::string>& paths, MenuChoice::Kind kind) {
  if (paths.empty()) return label("There are none yet.", faint_ink);
  ImGui::BeginChild("files", {page_width, 378});
  for (const std::string& path : paths) {
    ImGui::PushID(int(&path - paths.data()));
    if (selectable_text(std::filesystem::path(path).filename().string())) choice_ = {kind, path};
    ImGui::PopID();
  }
  ImGui::EndChild();
}

}  // namespace phalanx::render
