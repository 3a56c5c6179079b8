#include "render/hud/dialogs.hpp"
#include "render/hud/forms.hpp"

namespace phalanx::render {
namespace {

void draw_graph(const char* title, const Status& status, std::int64_t Standing::* figure,
                Tick now) {
  const vec2 size(280, 90);
  std::int64_t most = 1;
  for (const auto& [tick, standings] : *status.history) {
    for (const Standing& standing : standings) most = std::max(most, standing.*figure);
  }
  label(fmt::format("{}, up to {}", title, most), faint_ink, Type::small);
  const vec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
  ImGui::Dummy(im(size));
  const auto place = [&](Tick tick, std::int64_t value) {
    const float length = float(std::max<Tick>(status.last_tick - status.first_tick, 1));
    return im(corner + size * vec2(float(tick - status.first_tick) / length,
                                   1 - float(value) / float(most)));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRect(im(corner), im(corner + size), im(trim));
  for (std::size_t seat = 0; seat < status.seats.size(); ++seat) {
    for (const auto& [tick, standings] : *status.history) {
      list.PathLineTo(place(tick, standings[seat].*figure));
    }
    list.PathStroke(im(colour_of_owner(core::Owner(seat))), 0, 2);
  }
  list.AddLine(place(now, 0), place(now, most), im(gold_ink));
}

void draw_transport(Channel& channel, const Status& status) {
  using Kind = Request::Kind;
  const bool paused = status.stage == Status::Stage::paused;
  offer(channel, "< Step", {Kind::step, -1}, 80);
  ImGui::SameLine();
  offer(channel, paused ? "Play###play" : "Pause###play", {Kind::pause, paused ? 0 : 1}, 88);
  ImGui::SameLine();
  offer(channel, "Step >", {Kind::step, 1}, 80);
  offer(channel, "Slower", {Kind::speed, status.speed_percent / 2}, 80);
  ImGui::SameLine();
  offer(channel, fmt::format("{}x###speed", status.speed_percent / 100.0).c_str(),
        {Kind::speed, 100}, 88);
  ImGui::SameLine();
  offer(channel, "Faster", {Kind::speed, std::int64_t{status.speed_percent} * 2}, 80);
}

void draw_choice_of_eyes(Channel& channel, const Snapshot& snapshot, const Status& status) {
  const std::string watched = snapshot.seat ? owner_name(*snapshot.seat, status) : "everyone";
  ImGui::SetNextItemWidth(264);
  if (!ImGui::BeginCombo("##watched", ("Seen by " + watched).c_str())) return;
  if (ImGui::Selectable("Everyone")) channel.request({Request::Kind::watch_all});
  for (PlayerId seat = 0; seat < PlayerId(status.seats.size()); ++seat) {
    ImGui::PushID(seat);
    if (selectable_text(owner_name(seat, status)))
      channel.request({Request::Kind::watch_seat, 0, seat});
    ImGui::PopID();
  }
  ImGui::EndCombo();
}

}  // namespace

void draw_viewer(Channel& channel, const Snapshot& snapshot, const Status& status) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 8});
  begin_dialog("viewer", {1, 1}, {0, -8}, ImGuiWindowFlags_NoBackground);
  const bool replay = status.mode == Status::Mode::replay;
  if (replay) draw_transport(channel, status);
  draw_choice_of_eyes(channel, snapshot, status);
  if (replay) offer(channel, "Take over from here", {Request::Kind::take_over}, 264);
  ImGui::End();
  ImGui::PopStyleVar();
}

void draw_graphs(const Snapshot& snapshot, const Status& status) {
  begin_dialog("graphs", {0, 0}, {64, 38});
  draw_graph("Units and buildings", status, &Standing::army, snapshot.tick);
  draw_graph("Gold and lumber", status, &Standing::resources, snapshot.tick);
  ImGui::End();
}

}  // namespace phalanx::render
