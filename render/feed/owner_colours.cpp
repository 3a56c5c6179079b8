#include "phalanx/render/overlay.hpp"

namespace phalanx::render {

Rgb colour_of_owner(core::Owner owner) {
  constexpr Rgb colours[] = {0x2F6FF0, 0xE5352B, 0x1FC7B0, 0x9A46D8, 0xF5E03A, 0xFA8C1E,
                             0x4FD03C, 0xF27FC0, 0xF0F0F0, 0x8CC8F8, 0x146B46, 0x7A4A1E};
  if (owner >= max_players) return owner == core::neutral_hostile ? 0x5A4636 : 0xC9B98A;
  return colours[owner % std::size(colours)];
}

}  // namespace phalanx::render
