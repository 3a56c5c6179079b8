#include "render/dialogs/messages.hpp"

#include "render/gui/forms.hpp"
#include "render/text/reports.hpp"
#include "render/text/words.hpp"

namespace phalanx::render {
namespace {

constexpr std::size_t most_messages = 300;
constexpr std::size_t most_chat_bytes = 400;
constexpr double message_seconds = 10;
constexpr double refusal_seconds = 3;
constexpr float recent_height = 150;

Rgb colour_of_notice(const Notice& notice) {
  if (notice.alarming) return alarm_ink;
  if (notice.kind == Notice::Kind::news) return ink;
  if (notice.kind == Notice::Kind::onlookers_chat) return faint_ink;
  return notice.kind == Notice::Kind::chat ? 0xBFE0FF : lumber_ink;
}

}  // namespace

void Messages::open(bool to_allies) {
  open_ = true;
  to_allies_ = to_allies_ || to_allies;
}

bool Messages::take(const Input& input) {
  if (!open_) return false;
  const bool closes = input.key == Key::escape || (input.key == Key::enter && !typing_);
  if (closes) open_ = false;
  if (input.key == Key::tab && typing_) to_allies_ = !to_allies_;
  return closes || typing_;
}

void Messages::add(Message message) {
  if (message.text.empty()) return;
  if (!log_.empty() && log_.back().text == message.text && log_.back().colour == ink)
    log_.pop_back();
  log_.push_back(std::move(message));
  if (log_.size() > most_messages) log_.pop_front();
}

void Messages::take_in(const Context& context) {
  const News& news = context.news;
  const std::shared_ptr<const Snapshot> before = std::exchange(last_snapshot_, news.snapshot);
  for (const std::vector<Notice>& notices : {news.notices, reports_of(news, before.get())}) {
    for (const Notice& notice : notices) {
      if (notice.kind != Notice::Kind::refusal) {
        add({line_of(notice), colour_of_notice(notice), context.seconds});
      } else if (news.status.seat) {
        refusal_ = {title_of(notice.text), gold_ink, context.seconds};
      }
    }
  }
  // It has a plaque of its own, and is here only for the history. A script's may change each tick.
  const bool scripted = news.snapshot && !news.snapshot->panel.objective.empty();
  if (news.snapshot && !scripted && (!before || before->objective != news.snapshot->objective)) {
    add({news.snapshot->objective, gold_ink, context.seconds - message_seconds});
  }
}

void Messages::draw(const Context& context) {
  const bool in_lobby = !context.news.snapshot && context.status.stage == Status::Stage::lobby;
  const float floor = screen_size().y - (context.news.snapshot ? Layout::console_height : 0);
  if (!refusal_.text.empty() && context.seconds - refusal_.since < refusal_seconds) {
    plaque({screen_size().x / 2, floor - 48}, {0.5F, 1}, refusal_.text, refusal_.colour);
  }
  typing_ = open_ && context.status.mode == Status::Mode::network;
  if (!open_ && !in_lobby) return draw_recent({72, floor - 84}, context.seconds);
  const vec2 size = in_lobby ? vec2(744, std::clamp(floor - 440, 60.0F, 200.0F)) : vec2(420, 170);
  const Dialog dialog("chat", {in_lobby ? 0.5F : 0, in_lobby ? 0 : 1},
                      in_lobby ? vec2(0, 334) : vec2(64, floor - screen_size().y - 40));
  draw_history(size);
  if (typing_ || in_lobby) draw_chat(context, size.x);
}

void Messages::draw_recent(vec2 corner, double seconds) const {
  const float width = std::min(screen_size().x - 2 * corner.x, 760.0F);
  vec2 at = corner;
  for (std::size_t back = 1; back <= log_.size(); ++back) {
    const Message& message = log_[log_.size() - back];
    if (seconds - message.since >= message_seconds) continue;
    const vec2 size = size_of(message.text, Type::normal, width);
    at.y -= size.y + 4;
    fill(rect_at(at, size).grown(2), 0, 150);
    write(at, message.text, message.colour, Type::normal, 0, width);
    if (corner.y - at.y > recent_height) break;
  }
}

void Messages::draw_history(vec2 size) {
  ImGui::BeginChild("history", im(size));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 3});
  if (log_.empty()) label("There are no messages yet.", faint_ink);
  for (const Message& message : log_)
    label(message.text, message.colour, Type::normal, size.x - 20);
  // It follows new lines, unless the player has scrolled back.
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

void Messages::draw_chat(const Context& context, float width) {
  constexpr float audience_width = 120;
  const Snapshot* snapshot = context.news.snapshot.get();
  // While the match runs, those who are out of it cannot pass on what they see.
  const bool onlooker = snapshot != nullptr && !snapshot->outcome.decided &&
                        !(context.status.seat && snapshot->playing);
  ImGui::BeginDisabled(onlooker || !context.status.seat);
  to_allies_ = to_allies_ && context.status.seat && !onlooker;
  const char* others = onlooker ? "To onlookers###to" : "To all###to";
  if (ImGui::Button(to_allies_ ? "To allies###to" : others, {audience_width, 0}))
    to_allies_ = !to_allies_;
  ImGui::EndDisabled();
  hint(onlooker ? "Those who still play cannot read it." : "Tab changes who reads it.");
  ImGui::SameLine();
  if (open_ && !ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(0)) {
    // ImGui 1.90 gives the keyboard only to a field of the window that has the focus.
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
  }
  if (!text_field("##chat", "Say something", typed_, most_chat_bytes, width - audience_width - 8))
    return;
  if (!typed_.empty()) {
    context.channel.request({.kind = Request::Kind::chat,
                             .number = to_allies_ ? 1 : 0,
                             .text = std::exchange(typed_, {})});
  }
  open_ = false;
}

}  // namespace phalanx::render
