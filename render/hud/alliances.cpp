#include "render/hud/dialogs.hpp"
#include "render/hud/forms.hpp"

namespace phalanx::render {

void draw_alliances(Channel& channel, const Snapshot& snapshot, const Status& status) {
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
      channel.request({.action = action});
    }
    ImGui::PopID();
  }
  ImGui::End();
}

}  // namespace phalanx::render
