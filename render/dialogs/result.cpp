#include "render/dialogs/dialogs.hpp"
#include "render/gui/forms.hpp"
#include "render/text/words.hpp"

namespace phalanx::render {
namespace {

/// A statistic's name, and its heading.
using Columns = std::vector<std::pair<std::string, std::string>>;

/// The army's figures, and then what was gathered of each of the game's resources.
Columns columns_of(std::span<const Statistic> statistics) {
  constexpr std::string_view gathered = "_gathered";
  Columns columns{{"kills", "Kills"}, {"lost", "Lost"}, {"alive", "Standing"}};
  for (const auto& [player, name, value] : statistics) {
    if (value == 0 || !name.ends_with(gathered)) continue;
    if (std::ranges::count(columns, name, &Columns::value_type::first) > 0) continue;
    columns.emplace_back(name, title_of(name.substr(0, name.size() - gathered.size())));
  }
  return columns;
}

std::string verdict_of(const Snapshot& snapshot, const Status& status) {
  const std::vector<PlayerId>& winners = snapshot.outcome.winners;
  if (!snapshot.outcome.decided) return snapshot.playing ? "The match has ended" : "Defeat";
  // Those who play together against the game can all lose.
  if (winners.empty()) return status.seat && !snapshot.playing ? "Defeat" : "A draw";
  if (!status.seat) return owner_name(winners.front(), status) + " wins";
  return std::ranges::count(winners, *status.seat) > 0 ? "Victory" : "Defeat";
}

void draw_scores(const Snapshot& snapshot, const Status& status) {
  const Columns columns = columns_of(snapshot.statistics);
  if (!ImGui::BeginTable("scores", 1 + int(columns.size()), ImGuiTableFlags_SizingFixedFit)) return;
  const auto cell = [](const std::string& text, Rgb colour) {
    ImGui::TableNextColumn();
    label(text + "   ", colour);
  };
  cell("", ink);
  for (const auto& column : columns) cell(column.second, faint_ink);
  for (PlayerId seat = 0; seat < PlayerId(status.seats.size()); ++seat) {
    cell(owner_name(seat, status), colour_of_owner(seat));
    for (const auto& column : columns) {
      const auto figure = std::ranges::find_if(snapshot.statistics, [&](const Statistic& each) {
        return each.player == seat && each.name == column.first;
      });
      cell(figure != snapshot.statistics.end() ? std::to_string(figure->value) : "", ink);
    }
  }
  ImGui::EndTable();
}

}  // namespace

bool draw_result(const Context& context, std::string_view last_words) {
  const Snapshot& snapshot = *context.news.snapshot;
  const Status& status = context.status;
  const Dialog dialog("result", {0.5F, 0}, {0, 44});
  label(verdict_of(snapshot, status), gold_ink, Type::huge, 700);
  label("after " + clock_time(snapshot.tick, status), faint_ink);
  if (!last_words.empty()) label(last_words, ink, Type::normal, 560);
  const bool dismissed = ImGui::Button("Look around");
  // The replay of a match that others still play would show what the fog hides.
  const bool ended = snapshot.outcome.decided || status.mode == Status::Mode::solo;
  ImGui::SameLine();
  if (context.may_choose() && ended && !status.recording.empty()) {
    if (ImGui::Button("Watch the replay")) {
      context.leave_for(MenuChoice{MenuChoice::Kind::watch, status.recording});
    }
    ImGui::SameLine();
  }
  if (context.may_restart()) {
    if (ImGui::Button("Play again")) context.restart();
    ImGui::SameLine();
  }
  if (ImGui::Button("Leave")) context.leave_for(std::nullopt);
  if (!snapshot.statistics.empty()) draw_scores(snapshot, status);
  draw_graphs(status.history ? *status.history : snapshot.history, status, std::nullopt);
  return !dismissed;
}

}  // namespace phalanx::render
