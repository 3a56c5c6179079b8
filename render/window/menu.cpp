#include "render/window/dialogs.hpp"
#include "render/window/paint.hpp"

namespace phalanx::render {

std::optional<MenuChoice> Menu::draw(const MenuOffer& listed) {
  using Kind = MenuChoice::Kind;
  constexpr float width = 420;
  std::optional<MenuChoice> choice;
  const auto offer = [&](const char* name, Kind kind, const char* subject) {
    if (ImGui::Button(name, {width, 36})) choice = {kind, subject, players_};
  };
  const auto offer_files = [&](const char* name, Kind kind, const std::vector<std::string>& files) {
    ImGui::PushID(name);
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##files", name)) {
      if (files.empty()) label("There are none yet.", faint_ink);
      for (const std::string& file : files) {
        if (ImGui::Selectable(&file[file.rfind('/') + 1])) choice = {kind, file};
      }
      ImGui::EndCombo();
    }
    ImGui::PopID();
  };

  begin_dialog("first", {0.5F, 0.45F});
  label("PHALANX", gold_ink, Type::huge);
  offer("Tutorial", Kind::play, "tutorial");
  offer("Skirmish", Kind::play, "skirmish");
  offer("Battle", Kind::play, "battle");
  offer("Host a skirmish", Kind::host, "skirmish");
  ImGui::SetNextItemWidth(width);
  ImGui::SliderInt("##players", &players_, 2, 8, "%d players", ImGuiSliderFlags_NoInput);
  ImGui::Separator();
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint("##invite", "Paste an invite here", invite_.data(), invite_.size());
  ImGui::BeginDisabled(invite_[0] == 0);
  offer("Join", Kind::join, invite_.data());
  ImGui::EndDisabled();
  ImGui::Separator();
  offer_files("Watch a replay", Kind::watch, listed.replays);
  offer_files("Load a saved match", Kind::load, listed.saves);
  offer("Quit", Kind::quit, "");
  if (!listed.message.empty()) {
    ImGui::PushTextWrapPos(width);
    label(listed.message, alarm_ink);
    ImGui::PopTextWrapPos();
  }
  ImGui::End();
  return choice;
}

}  // namespace phalanx::render
