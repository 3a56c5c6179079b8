#include "render/hud/dialogs.hpp"

#include "render/hud/forms.hpp"

namespace phalanx::render {

bool Dialogs::take(const Input& input) {
  if (input.kind != Input::Kind::key) return false;
  const std::optional<Shortcut> shortcut = shortcuts_.on(input.key);
  if (shortcut == Shortcut::chat) {
    messages_.open_chat();
  } else if (shortcut == Shortcut::menu || shortcut == Shortcut::allies) {
    toggle(shortcut == Shortcut::menu ? Panel::menu : Panel::alliances);
  } else if (shortcut == Shortcut::cancel && panel_ != Panel::none) {
    panel_ = Panel::none;
  } else {
    return false;
  }
  return true;
}

void Dialogs::draw(const News& news, double seconds) {
  const Status& status = news.status;
  messages_.draw(channel_, news, seconds);
  if (!news.snapshot) {
    if (status.mode == Status::Mode::network) draw_lobby(channel_, status);
    return;
  }
  const Snapshot& snapshot = *news.snapshot;
  if (!snapshot.objective.empty()) {
    plaque({ImGui::GetIO().DisplaySize.x / 2, 50}, {0.5F, 0}, snapshot.objective, gold_ink);
  }
  draw_buttons(status);
  draw_hindrances(status);
  if (panel_ == Panel::menu) draw_menu(status);
  if (panel_ == Panel::alliances && status.seat) draw_alliances(channel_, snapshot, status);
  if (panel_ == Panel::graphs && status.history) draw_graphs(snapshot, status);
  if (!status.seat) draw_viewer(channel_, snapshot, status);
  const bool over = snapshot.outcome.decided || news.finished || (status.seat && !snapshot.playing);
  result_dismissed_ = over && (result_dismissed_ || !draw_result(channel_, snapshot, status));
}

void Dialogs::draw_buttons(const Status& status) {
  const auto button = [&](const char* name, Shortcut shortcut) {
    return ImGui::Button(
        fmt::format("{} ({})", name, name_of(shortcuts_.key_of(shortcut))).c_str());
  };
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {10, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  begin_dialog("buttons", {0, 0}, {0, 0}, ImGuiWindowFlags_NoBackground);
  if (button("Menu", Shortcut::menu)) toggle(Panel::menu);
  ImGui::SameLine();
  if (status.seat && status.seats.size() > 1 && button("Allies", Shortcut::allies)) {
    toggle(Panel::alliances);
  }
  if (status.history && ImGui::Button("Graphs")) toggle(Panel::graphs);
  if (status.mode == Status::Mode::network) {
    if (status.seat && status.seats.size() > 1) ImGui::SameLine();
    if (button("Chat", Shortcut::chat)) messages_.open_chat();
  }
  ImGui::End();
  ImGui::PopStyleVar(3);
}

void Dialogs::draw_menu(const Status& status) {
  using Kind = Request::Kind;
  constexpr float width = 160;
  begin_dialog("menu", {0, 0}, {64, 38});
  const bool paused = status.stage == Status::Stage::paused;
  offer(channel_, paused ? "Resume" : "Pause", {Kind::pause, paused ? 0 : 1}, width);
  const bool saved =
      status.mode != Status::Mode::replay && offer(channel_, "Save", {Kind::save}, width);
  const bool gave_up = status.seat && offer(channel_, "Surrender", {Kind::surrender}, width);
  if (saved || gave_up) panel_ = Panel::none;
  offer_to_leave(channel_, width);
  ImGui::End();
}

void Dialogs::draw_hindrances(const Status& status) {
  const vec2 at(ImGui::GetIO().DisplaySize.x / 2, 100);
  if (status.stage == Status::Stage::paused && status.mode != Status::Mode::replay) {
    write(at + vec2(0, 80), "Paused", gold_ink, Type::huge, 0.5F);
  }
  std::string troubles;
  for (const Member& member : status.members) {
    if (member.trouble.empty()) continue;
    troubles += fmt::format("{}{}: {}", troubles.empty() ? "" : "\n", member.name, member.trouble);
  }
  if (status.stage != Status::Stage::stranded) {
    if (!troubles.empty()) plaque(at, {0.5F, 0}, troubles, alarm_ink);
    return;
  }
  begin_dialog("stranded", {0.5F, 0.35F});
  label("Cut off from the other players. Trying to reconnect.", alarm_ink);
  offer(channel_, "Save", {Request::Kind::save});
  ImGui::SameLine();
  offer(channel_, "Go on alone", {Request::Kind::go_on_alone});
  ImGui::SameLine();
  offer_to_leave(channel_);
  ImGui::End();
}

}  // namespace phalanx::render
