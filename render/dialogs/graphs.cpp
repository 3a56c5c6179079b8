#include "render/dialogs/dialogs.hpp"
#include "render/gui/forms.hpp"

namespace phalanx::render {
namespace {

constexpr vec2 graph_size{280, 100};

void draw_graph(const char* title, const History& history, std::int64_t Standing::* figure,
                std::pair<Tick, Tick> span, std::optional<Tick> now) {
  std::int64_t most = 0;
  for (const auto& [tick, standings] : history) {
    for (const Standing& standing : standings) most = std::max(most, standing.*figure);
  }
  ImGui::BeginGroup();
  label(fmt::format("{}, up to {}", title, most), faint_ink, Type::minor);
  most = std::max<std::int64_t>(most, 1);
  const vec2 corner = from_im(ImGui::GetCursorScreenPos());
  ImGui::Dummy(im(graph_size));
  ImGui::EndGroup();
  const auto place = [&](Tick tick, std::int64_t value) {
    const float length = float(std::max<Tick>(span.second - span.first, 1));
    return im(corner +
              graph_size * vec2(float(tick - span.first) / length, 1 - float(value) / float(most)));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRect(im(corner), im(corner + graph_size), im(trim));
  for (std::size_t seat = 0; seat < history.begin()->second.size(); ++seat) {
    for (const auto& [tick, standings] : history) {
      if (seat < standings.size()) list.PathLineTo(place(tick, standings[seat].*figure));
    }
    list.PathStroke(im(colour_of_owner(core::Owner(seat))), 0, 2);
  }
  if (now) list.AddLine(place(*now, 0), place(*now, most), im(gold_ink));
}

}  // namespace

void draw_graphs(const History& history, const Status& status, std::optional<Tick> now) {
  if (history.empty()) return;
  const std::pair span(history.begin()->first, std::max(history.rbegin()->first, status.last_tick));
  draw_graph("Units and buildings", history, &Standing::army, span, now);
  ImGui::SameLine();
  draw_graph("Resources gathered", history, &Standing::resources, span, now);
}

}  // namespace phalanx::render
