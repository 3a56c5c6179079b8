#include "render/hud/messages.hpp"

#include <ranges>

#include "render/hud/forms.hpp"

namespace phalanx::render {
namespace {

constexpr std::size_t most_messages = 8;
constexpr double message_seconds = 10;
constexpr double refusal_seconds = 3;
constexpr float log_width = 760;

/// Empty for most.
std::string report_of(const core::Event& event, const Snapshot& snapshot) {
  if (event.player != snapshot.seat) return {};
  switch (event.kind) {
    case core::EventKind::built:
    case core::EventKind::upgraded: return title_of(snapshot.type(event.detail).name) + " is ready";
    case core::EventKind::researched:
      return title_of(snapshot.land->catalogue.research[event.detail]) + " has been researched";
    default: return {};
  }
}

}  // namespace

void Messages::take_in(const News& news, double seconds) {
  const auto add = [&](Notice notice) {
    if (notice.text.empty()) return;
    if (!log_.empty() && log_.back().notice.text == notice.text) log_.pop_back();
    log_.push_back({std::move(notice), seconds});
  };
  for (const Notice& notice : news.notices) add(notice);
  for (const core::EventView& seen : news.events) {
    if (!news.status.seat || !news.snapshot) break;
    add({report_of(seen.event, *news.snapshot)});
    if (seen.event.kind != core::EventKind::refused) continue;
    refusal_ = {{title_of(explain(core::Refusal(seen.event.detail)))}, seconds};
  }
  while (!log_.empty() &&
         (log_.size() > most_messages || seconds - log_.front().since > message_seconds)) {
    log_.pop_front();
  }
}

void Messages::draw(Channel& channel, const News& news, double seconds) {
  take_in(news, seconds);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float floor = screen.y - (news.snapshot ? Layout::console_height : 0);
  vec2 at(72, floor - 84);
  for (const Message& message : std::views::reverse(log_)) {
    const Notice& notice = message.notice;
    const vec2 size = size_of(notice.text, Type::normal, log_width);
    at.y -= size.y + 4;
    fill(rect_at(at, size).grown(2), 0, 150);
    write(at, notice.text, notice.alarming ? alarm_ink : ink, Type::normal, 0, log_width);
  }
  if (!refusal_.notice.text.empty() && seconds - refusal_.since < refusal_seconds) {
    plaque({screen.x / 2, floor - 30}, {0.5F, 1}, refusal_.notice.text, gold_ink);
  }
  chatting_ = chatting_ && news.status.mode == Status::Mode::network;
  if (!chatting_) return;
  begin_dialog("chat", {0, 1}, {72, floor - screen.y - 24});
  draw_chat(channel);
  ImGui::End();
}

void Messages::draw_chat(Channel& channel) {
  ImGui::SetNextItemWidth(480);
  if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
  if (ImGui::InputText("##chat", typed_.data(), typed_.size(),
                       ImGuiInputTextFlags_EnterReturnsTrue) &&
      typed_[0] != 0) {
    channel.request({.kind = Request::Kind::chat, .text = typed_.data()});
  }
  if (ImGui::IsItemDeactivated()) {
    typed_ = {};
    chatting_ = false;
  }
}

}  // namespace phalanx::render
