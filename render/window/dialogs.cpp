#include "render/window/dialogs.hpp"

#include "render/scene/models.hpp"
#include "render/window/paint.hpp"

namespace phalanx::render {
namespace {

using Ask = Request::Kind;

constexpr std::size_t most_messages = 8;
constexpr double message_seconds = 8;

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

std::string verdict_of(const Snapshot& snapshot, const Status& status) {
  const std::vector<PlayerId>& winners = snapshot.outcome.winners;
  if (!snapshot.outcome.decided) return snapshot.playing ? "The match has ended" : "Defeat";
  if (winners.empty()) return "A draw";
  if (!status.seat) return owner_name(winners.front(), status) + " wins";
  return std::ranges::count(winners, *status.seat) > 0 ? "Victory" : "Defeat";
}

}  // namespace

void Dialogs::draw(const News& news, double seconds) {
  const Status& status = news.status;
  draw_messages(news, seconds);
  chatting_ = chatting_ && status.mode == Status::Mode::network;
  if (chatting_) draw_chat();
  if (!news.snapshot) return draw_lobby(status);

  const Snapshot& snapshot = *news.snapshot;
  if (!snapshot.objective.empty()) {
    const vec2 size = size_of(snapshot.objective);
    const Rect area = rect_at({(ImGui::GetIO().DisplaySize.x - size.x) / 2, 50}, size);
    fill(area.grown(9), slate, 215);
    write(area.low, snapshot.objective, gold_ink);
  }
  draw_buttons(status);
  draw_hindrances(status);
  if (panel_ == Panel::menu) draw_menu(status);
  if (panel_ == Panel::alliances && status.seat) draw_alliances(snapshot, status);
  if (status.mode == Status::Mode::replay) return draw_replay_controls(snapshot, status);
  const bool over = snapshot.outcome.decided || news.finished || (status.seat && !snapshot.playing);
  if (over && !result_dismissed_) draw_result(snapshot, status);
}

bool Dialogs::offer(const char* name, const Request& request) {
  const bool pressed = ImGui::Button(name);
  if (pressed) channel_.request(request);
  return pressed;
}

void Dialogs::offer_to_leave() { leaving_ = ImGui::Button("Leave") || leaving_; }

void Dialogs::draw_messages(const News& news, double seconds) {
  const auto add = [&](Notice notice) {
    if (!messages_.empty() && messages_.back().notice.text == notice.text) messages_.pop_back();
    messages_.push_back({std::move(notice), seconds});
  };
  for (const Notice& notice : news.notices) add(notice);
  for (const core::EventView& seen : news.events) {
    if (seen.event.kind != core::EventKind::refused || !news.status.seat) continue;
    add({std::string(explain(core::Refusal(seen.event.detail))), true});
  }
  while (!messages_.empty() && (messages_.size() > most_messages ||
                                seconds - messages_.front().since > message_seconds)) {
    messages_.pop_front();
  }
  vec2 at(72, ImGui::GetIO().DisplaySize.y - Layout::console_height - 80 -
                  20 * float(messages_.size()));
  for (const Message& message : messages_) {
    fill(rect_at(at, size_of(message.notice.text)).grown(2), 0, 150);
    write(at, message.notice.text, message.notice.alarming ? alarm_ink : ink);
    at.y += 20;
  }
}

void Dialogs::draw_chat() {
  begin_dialog("chat", {0, 1}, {72, -Layout::console_height - 24});
  ImGui::SetNextItemWidth(480);
  if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
  if (ImGui::InputText("##chat", typed_.data(), typed_.size(),
                       ImGuiInputTextFlags_EnterReturnsTrue) &&
      typed_[0] != 0) {
    channel_.request({.kind = Ask::chat, .text = typed_.data()});
  }
  if (ImGui::IsItemDeactivated()) {
    typed_ = {};
    chatting_ = false;
  }
  ImGui::End();
}

void Dialogs::draw_lobby(const Status& status) {
  begin_dialog("lobby", {0.5F, 0.3F});
  const bool gathered = status.stage == Status::Stage::lobby;
  label(gathered ? "Lobby" : "Joining the match", gold_ink, Type::large);
  if (!status.invite.empty()) {
    if (ImGui::Button("Copy the invite")) ImGui::SetClipboardText(status.invite.c_str());
    ImGui::SameLine();
    label("and send it to the others. Enter opens the chat.", faint_ink);
  }
  for (PlayerId seat = 0; gathered && seat < PlayerId(status.seats.size()); ++seat)
    draw_seat(status, seat);
  for (const Member& member : status.members) {
    if (!member.seat) label(member.name + " is watching", faint_ink);
    if (!gathered || !member.is_me || !member.seat) continue;
    if (status.may_start) {
      const bool waiting = std::ranges::any_of(status.members, [](const Member& other) {
        return other.seat && !other.is_me && !other.ready;
      });
      ImGui::BeginDisabled(waiting);
      offer(waiting ? "Start, once all are ready" : "Start", {Ask::start});
      ImGui::EndDisabled();
    } else {
      offer(member.ready ? "Not ready" : "Ready", {Ask::ready, member.ready ? 0 : 1});
    }
  }
  offer_to_leave();
  ImGui::End();
}

void Dialogs::draw_seat(const Status& status, PlayerId seat) {
  ImGui::PushID(seat);
  const auto sitter = std::ranges::find(status.members, seat, &Member::seat);
  const bool taken = sitter != status.members.end();
  const Seat& place = status.seats[seat];
  ImGui::AlignTextToFramePadding();
  const char* vacancy = place.bot ? "Bot" : "Open";
  label(taken ? sitter->name + (sitter->ready ? " (ready)" : "") : vacancy, colour_of_owner(seat));
  ImGui::SameLine(260);
  ImGui::BeginDisabled(!status.may_start && status.seat != seat);
  const std::string team = place.team == 0 ? "No team" : fmt::format("Team {}", place.team);
  const auto next_team = std::int64_t((place.team + 1U) % (status.seats.size() + 1));
  offer((team + "###team").c_str(), {Ask::set_team, next_team, seat});
  ImGui::EndDisabled();
  if (!taken) {
    ImGui::SameLine();
    offer("Sit here", {Ask::take_seat, 0, seat});
  }
  if (!taken && status.may_start) {
    ImGui::SameLine();
    offer(place.bot ? "Remove the bot" : "Add a bot", {Ask::set_bot, place.bot ? 0 : 1, seat});
  }
  ImGui::PopID();
}

void Dialogs::draw_buttons(const Status& status) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {10, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  begin_dialog("buttons", {0, 0});
  if (ImGui::Button("Menu (F10)")) toggle(Panel::menu);
  ImGui::SameLine();
  if (status.seat && status.seats.size() > 1 && ImGui::Button("Allies (F11)"))
    toggle(Panel::alliances);
  if (status.history && ImGui::Button("Graphs")) toggle(Panel::graphs);
  ImGui::End();
  ImGui::PopStyleVar(4);
}

void Dialogs::draw_menu(const Status& status) {
  begin_dialog("menu", {0, 0}, {64, 38});
  const bool paused = status.stage == Status::Stage::paused;
  offer(paused ? "Resume" : "Pause", {Ask::pause, paused ? 0 : 1});
  if (status.mode != Status::Mode::replay && offer("Save", {Ask::save})) panel_ = Panel::none;
  if (status.seat && offer("Surrender", {Ask::surrender})) panel_ = Panel::none;
  offer_to_leave();
  ImGui::End();
}

void Dialogs::draw_alliances(const Snapshot& snapshot, const Status& status) {
  constexpr const char* bit_names[] = {"Ally", "Vision", "Experience", "Control", "Spending"};
  begin_dialog("alliances", {0.5F, 0.2F});
  label("What you grant to each player", gold_ink);
  for (PlayerId other = 0; other < PlayerId(status.seats.size()); ++other) {
    if (other == status.seat) continue;
    ImGui::PushID(other);
    ImGui::AlignTextToFramePadding();
    label(owner_name(other, status), colour_of_owner(other));
    for (std::size_t index = 0; index < std::size(bit_names); ++index) {
      const auto bit = std::uint8_t(1U << index);
      bool granted = (snapshot.alliances[other] & bit) != 0;
      ImGui::SameLine(index == 0 ? 160 : 0);
      if (!ImGui::Checkbox(bit_names[index], &granted)) continue;
      core::Action action{.verb = core::Verb::alliance, .subject = other};
      (granted ? action.set : action.clear) = bit;
      channel_.request({.action = action});
    }
    ImGui::PopID();
  }
  ImGui::End();
}

void Dialogs::draw_replay_controls(const Snapshot& snapshot, const Status& status) {
  begin_dialog("replay", {1, 1}, {-8, -Layout::console_height - 28});
  const bool paused = status.stage == Status::Stage::paused;
  offer("<", {Ask::step, -1});
  ImGui::SameLine();
  offer(paused ? "Play###play" : "Pause###play", {Ask::pause, paused ? 0 : 1});
  ImGui::SameLine();
  offer(">", {Ask::step, 1});
  ImGui::SameLine();
  offer("Slower", {Ask::speed, status.speed_percent / 2});
  ImGui::SameLine();
  label(fmt::format("{}x", status.speed_percent / 100.0), gold_ink);
  ImGui::SameLine();
  offer("Faster", {Ask::speed, std::int64_t{status.speed_percent} * 2});
  ImGui::SameLine();
  ImGui::SetNextItemWidth(130);
  const std::string watched = snapshot.seat ? owner_name(*snapshot.seat, status) : "Everyone";
  if (ImGui::BeginCombo("##watched", watched.c_str())) {
    if (ImGui::Selectable("Everyone")) channel_.request({Ask::watch_all});
    for (PlayerId seat = 0; seat < PlayerId(status.seats.size()); ++seat) {
      ImGui::PushID(seat);
      if (ImGui::Selectable(owner_name(seat, status).c_str())) {
        channel_.request({Ask::watch_seat, 0, seat});
      }
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  offer("Take over from here", {Ask::take_over});
  ImGui::End();
  if (panel_ != Panel::graphs || !status.history) return;
  begin_dialog("graphs", {1, 0}, {-8, 38});
  draw_graph("Units and buildings", status, &Standing::army, snapshot.tick);
  draw_graph("Gold and lumber", status, &Standing::resources, snapshot.tick);
  ImGui::End();
}

void Dialogs::draw_hindrances(const Status& status) {
  vec2 at(ImGui::GetIO().DisplaySize.x / 2, 96);
  if (status.stage == Status::Stage::paused && status.mode != Status::Mode::replay) {
    write(at, "Paused", gold_ink, Type::large, 0.5F);
  }
  for (const Member& member : status.members) {
    if (member.trouble.empty()) continue;
    at.y += 24;
    write(at, fmt::format("{}: {}", member.name, member.trouble), alarm_ink, Type::normal, 0.5F);
  }
  if (status.stage != Status::Stage::stranded) return;
  begin_dialog("stranded", {0.5F, 0.35F});
  label("Cut off from the other players. Trying to reconnect.", alarm_ink);
  offer("Save", {Ask::save});
  ImGui::SameLine();
  offer("Go on alone", {Ask::go_on_alone});
  ImGui::SameLine();
  offer_to_leave();
  ImGui::End();
}

void Dialogs::draw_result(const Snapshot& snapshot, const Status& status) {
  begin_dialog("result", {0.5F, 0.3F});
  label(verdict_of(snapshot, status), gold_ink, Type::huge);
  label("after " + clock_time(snapshot.tick, status), faint_ink);
  result_dismissed_ = ImGui::Button("Look around");
  ImGui::SameLine();
  offer_to_leave();
  ImGui::End();
}

}  // namespace phalanx::render
