#include "render/hud/dialogs.hpp"
#include "render/hud/forms.hpp"

namespace phalanx::render {
namespace {

/// A statistic's name, and its heading.
constexpr std::pair<const char*, const char*> result_columns[] = {
    {"alive", "Standing"},
    {"lost", "Lost"},
    {"gold_gathered", "Gold mined"},
    {"lumber_gathered", "Lumber cut"}};

std::string verdict_of(const Snapshot& snapshot, const Status& status) {
  const std::vector<PlayerId>& winners = snapshot.outcome.winners;
  if (!snapshot.outcome.decided) return snapshot.playing ? "The match has ended" : "Defeat";
  if (winners.empty()) return "A draw";
  if (!status.seat) return owner_name(winners.front(), status) + " wins";
  return std::ranges::count(winners, *status.seat) > 0 ? "Victory" : "Defeat";
}

void draw_scores(const Snapshot& snapshot, const Status& status) {
  if (!ImGui::BeginTable("scores", 1 + std::size(result_columns), ImGuiTableFlags_SizingFixedFit))
    return;
  const auto cell = [](const std::string& text, Rgb colour) {
    ImGui::TableNextColumn();
    label(text + "   ", colour);
  };
  cell("", ink);
  for (const auto& column : result_columns) cell(column.second, faint_ink);
  for (PlayerId seat = 0; seat < PlayerId(status.seats.size()); ++seat) {
    cell(owner_name(seat, status), colour_of_owner(seat));
    for (const auto& column : result_columns) {
      const auto figure = std::ranges::find_if(snapshot.statistics, [&](const Statistic& each) {
        return each.player == seat && each.name == column.first;
      });
      cell(figure != snapshot.statistics.end() ? std::to_string(figure->value) : "", ink);
    }
  }
  ImGui::EndTable();
}

}  // namespace

bool draw_result(Channel& channel, const Snapshot& snapshot, const Status& status) {
  begin_dialog("result", {0.5F, 0.3F});
  label(verdict_of(snapshot, status), gold_ink, Type::huge);
  label("after " + clock_time(snapshot.tick, status), faint_ink);
  if (!snapshot.statistics.empty()) draw_scores(snapshot, status);
  const bool dismissed = ImGui::Button("Look around");
  ImGui::SameLine();
  offer_to_leave(channel);
  ImGui::End();
  return !dismissed;
}

}  // namespace phalanx::render
