#include "core/content/terrain.hpp"

namespace phalanx::core {

Terrain::Terrain(std::int32_t width, std::int32_t height)
    : width_(width), height_(height), cells_(to_size(width * height)) {}

void Terrain::paint(CellBox box, Surface surface) {
  for (std::int32_t y = box.top; y <= box.bottom; ++y) {
    for (std::int32_t x = box.left; x <= box.right; ++x) {
      std::uint8_t& cell = cells_[index({x, y})];
      cell = static_cast<std::uint8_t>((cell & 0xf0) | static_cast<std::uint8_t>(surface));
    }
  }
}

void Terrain::raise(CellBox box, std::uint8_t level) {
  for (std::int32_t y = box.top; y <= box.bottom; ++y) {
    for (std::int32_t x = box.left; x <= box.right; ++x) {
      std::uint8_t& cell = cells_[index({x, y})];
      cell = static_cast<std::uint8_t>((cell & 15) | level << 4);
    }
  }
}

void Terrain::form_cliffs() {
  for (std::int32_t y = 0; y < height_; ++y) {
    for (std::int32_t x = 0; x < width_; ++x) {
      if (level({x, y}) == 0 || surface({x, y}) != Surface::open) continue;
      const std::uint8_t lowest =
          std::min({level({std::max(x - 1, 0), y}), level({std::min(x + 1, width_ - 1), y}),
                    level({x, std::max(y - 1, 0)}), level({x, std::min(y + 1, height_ - 1)})});
      if (lowest < level({x, y})) paint({x, y, x, y}, Surface::cliff);
    }
  }
}

}  // namespace phalanx::core
