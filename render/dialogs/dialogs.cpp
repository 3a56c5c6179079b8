#include "render/dialogs/dialogs.hpp"

#include "render/gui/forms.hpp"

namespace phalanx::render {

bool Dialogs::take(const Context& context, const Input& input) {
  if (input.kind != Input::Kind::key) return false;
  if (menu_.take(input) || messages_.take(input)) return true;
  const std::optional<Shortcut> shortcut = shortcuts_.on(input.key);
  if (shortcut == Shortcut::menu || (shortcut == Shortcut::cancel && menu_.is_open())) {
    toggle_menu(context);
  } else if (menu_.is_open()) {
    return true;
  } else if (shortcut == Shortcut::cancel && !context.news.snapshot && lobby_.is_choosing()) {
    lobby_.stop_choosing();
  } else if (shortcut == Shortcut::chat) {
    messages_.open(input.shift);
  } else if (shortcut == Shortcut::allies) {
    toggle(Panel::alliances);
  } else if (shortcut == Shortcut::cancel && panel_ != Panel::none) {
    panel_ = Panel::none;
  } else {
    return false;
  }
  return true;
}

void Dialogs::toggle_menu(const Context& context) {
  if (menu_.is_open()) return menu_.close(context);
  if (context.news.snapshot) menu_.open(context);
}

void Dialogs::draw(const Context& context) {
  const Status& status = context.status;
  messages_.take_in(context);
  if (context.news.snapshot || !lobby_.is_choosing()) messages_.draw(context);
  if (!context.news.snapshot) {
    if (status.mode == Status::Mode::network) lobby_.draw(context);
    return;
  }
  const Snapshot& snapshot = *context.news.snapshot;
  if (!snapshot.outcome.decided) objective_ = snapshot.objective;
  draw_buttons(context);
  if (!status.seat) draw_viewer(context);
  if (menu_.is_open()) return menu_.draw(context);
  draw_hindrances(context);
  const bool over =
      snapshot.outcome.decided || context.news.finished || (status.seat && !snapshot.playing);
  const std::string_view last_words =
      snapshot.objective != objective_ ? snapshot.objective : std::string_view();
  result_dismissed_ = over && (result_dismissed_ || !draw_result(context, last_words));
  if (over && !result_dismissed_) return;
  if (panel_ == Panel::alliances && status.seat) draw_alliances(context, controls_);
  if (panel_ == Panel::graphs && status.history) {
    const Dialog dialog("graphs", {0, 0}, {64, 38});
    draw_graphs(*status.history, status, snapshot.tick);
  }
}

void Dialogs::draw_buttons(const Context& context) {
  const Status& status = context.status;
  const auto button = [&](const char* name, Shortcut shortcut) {
    const std::string key = name_of(shortcuts_.key_of(shortcut));
    const bool plain = controls_.layout().narrow || key.empty();
    const bool pressed = ImGui::Button(plain ? name : fmt::format("{} ({})", name, key).c_str());
    ImGui::SameLine();
    return pressed;
  };
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {10, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  {
    const Dialog dialog("buttons", {0, 0}, {0, 0}, ImGuiWindowFlags_NoBackground);
    if (button("Menu", Shortcut::menu)) toggle_menu(context);
    if (status.seat && status.seats.size() > 1 && button("Allies", Shortcut::allies)) {
      toggle(Panel::alliances);
    }
    if (button(status.mode == Status::Mode::network ? "Chat" : "Log", Shortcut::chat)) {
      messages_.toggle();
    }
    if (result_dismissed_) {
      result_dismissed_ = !ImGui::Button("Result");
      ImGui::SameLine();
    }
    if (status.history && ImGui::Button("Graphs")) toggle(Panel::graphs);
  }
  ImGui::PopStyleVar(3);
}

void Dialogs::draw_hindrances(const Context& context) {
  const Status& status = context.status;
  const Rect world = controls_.layout().world;
  // The top bar says it too, so nothing is lost where a panel takes this place.
  if (status.stage == Status::Stage::paused && status.mode != Status::Mode::replay &&
      panel_ == Panel::none) {
    write(world.centre() - vec2(0, 60), "Paused", gold_ink, Type::huge, 0.5F);
  }
  std::string troubles;
  for (const Member& member : status.members) {
    if (member.trouble.empty()) continue;
    troubles += fmt::format("{}{}: {}", troubles.empty() ? "" : "\n", member.name, member.trouble);
  }
  if (status.stage != Status::Stage::stranded) {
    if (!troubles.empty()) plaque({world.centre().x, 110}, {0.5F, 0}, troubles, alarm_ink);
    return;
  }
  const Dialog dialog("stranded", {0.5F, 0.35F});
  label("Cut off from the other players. Trying to reconnect.", alarm_ink);
  offer(context.channel, "Save", {Request::Kind::save});
  ImGui::SameLine();
  offer(context.channel, "Go on alone", {Request::Kind::go_on_alone});
  ImGui::SameLine();
  if (ImGui::Button("Close, and keep my seat")) context.channel.close();
}

}  // namespace phalanx::render
