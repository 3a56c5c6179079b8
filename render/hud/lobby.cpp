#include "render/hud/dialogs.hpp"
#include "render/hud/forms.hpp"

namespace phalanx::render {
namespace {

void draw_seat(Channel& channel, const Status& status, PlayerId seat) {
  ImGui::PushID(seat);
  const auto sitter = std::ranges::find(status.members, seat, &Member::seat);
  const bool taken = sitter != status.members.end();
  const Seat& place = status.seats[seat];
  ImGui::AlignTextToFramePadding();
  const char* vacancy = place.bot ? "Bot" : "Open";
  ImGui::ColorButton("##colour", ImGui::ColorConvertU32ToFloat4(im(colour_of_owner(seat))),
                     ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop);
  ImGui::SameLine();
  label(taken ? sitter->name + (sitter->is_me ? " (you)" : "") : vacancy, taken ? ink : faint_ink);
  if (taken && sitter->ready) {
    ImGui::SameLine();
    label("ready", lumber_ink);
  }
  ImGui::SameLine(280);
  ImGui::BeginDisabled(!status.may_start && status.seat != seat);
  const std::string team = place.team == 0 ? "No team" : fmt::format("Team {}", place.team);
  const auto next_team = std::int64_t((place.team + 1U) % (status.seats.size() + 1));
  offer(channel, (team + "###team").c_str(), {Request::Kind::set_team, next_team, seat}, 90);
  ImGui::EndDisabled();
  if (!taken) {
    ImGui::SameLine();
    offer(channel, "Sit here", {Request::Kind::take_seat, 0, seat});
  }
  if (!taken && status.may_start) {
    ImGui::SameLine();
    offer(channel, place.bot ? "Remove the bot" : "Add a bot",
          {Request::Kind::set_bot, place.bot ? 0 : 1, seat});
  }
  ImGui::PopID();
}

void draw_readiness(Channel& channel, const Status& status, const Member& me) {
  constexpr float width = 220;
  if (status.may_start) {
    const bool waiting = std::ranges::any_of(status.members, [](const Member& other) {
      return other.seat && !other.is_me && !other.ready;
    });
    ImGui::BeginDisabled(waiting);
    offer(channel, waiting ? "Start, once all are ready" : "Start", {Request::Kind::start}, width);
    ImGui::EndDisabled();
  } else {
    offer(channel, me.ready ? "Not ready" : "Ready", {Request::Kind::ready, me.ready ? 0 : 1},
          width);
  }
  ImGui::SameLine();
}

}  // namespace

void draw_lobby(Channel& channel, const Status& status) {
  begin_dialog("lobby", {0, 0}, {72, 72});
  const bool gathered = status.stage == Status::Stage::lobby;
  label(gathered ? "Lobby" : "Joining the match", gold_ink, Type::large);
  const auto me = std::ranges::find_if(status.members, &Member::is_me);
  if (gathered && me != status.members.end() && me->seat) draw_readiness(channel, status, *me);
  offer_to_leave(channel);
  if (!status.invite.empty()) {
    ImGui::SameLine();
    if (ImGui::Button("Copy the invite")) {
      ImGui::SetClipboardText(status.invite.c_str());
      channel.notify({"The invite is on the clipboard. Send it to the others."});
    }
  }
  if (gathered) {
    ImGui::Separator();
    for (PlayerId seat = 0; seat < PlayerId(status.seats.size()); ++seat) {
      draw_seat(channel, status, seat);
    }
    for (const Member& member : status.members) {
      if (!member.seat) label(member.name + " is watching", faint_ink);
    }
  }
  ImGui::End();
}

}  // namespace phalanx::render
