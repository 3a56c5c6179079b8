#include "render/scene/minimap.hpp"

namespace phalanx::render {

Picture minimap_of(const Stage& stage) {
  const Land& land = *stage.snapshot.land;
  const float scale = minimap_pixels / std::max(land.width, land.depth);
  Picture picture{int(std::ceil(land.width * scale)), int(std::ceil(land.depth * scale))};
  picture.pixels.resize(std::size_t(picture.width) * std::size_t(picture.height));
  const std::array<Rgb, core::owner_count> colours = owner_colours();
  for (const Figure& figure : stage.snapshot.figures) {
    const Look& look = stage.looks[figure.type];
    Rgb colour = figure.selected ? 0xFFFFFF : colours[figure.owner];
    if (look.shape == Shape::mine) colour = 0xF5C636;
    if (look.scenery) colour = figure.id == core::EntityId::none ? 0x16341C : 0x1E5A2A;
    const int side = std::max(int(look.radius * scale * 2), 2);
    const int left = std::max(int(figure.x * scale) - side / 2, 0);
    const int top = std::max(int(figure.y * scale) - side / 2, 0);
    const int right = std::min(left + side, picture.width);
    for (int y = top; y < std::min(top + side, picture.height); ++y) {
      for (int x = left; x < right; ++x) picture.pixels[y * picture.width + x] = colour_of(colour);
    }
  }
  return picture;
}

}  // namespace phalanx::render
