#include "render/gl/ground_painter.hpp"

#include "render/gl/shaders.hpp"
#include "render/scene/ground.hpp"

namespace phalanx::render {
namespace {

/// Blurred, so that its cells do not show.
Picture darkness_of(const Fog& fog) {
  std::vector<Colour> darkness(fog.light.size());
  for (int y = 0; y < fog.rows; ++y) {
    for (int x = 0; x < fog.columns; ++x) {
      int light = 0;
      for (int near = 0; near < 9; ++near) {
        light += fog.light[std::clamp(y + near / 3 - 1, 0, fog.rows - 1) * fog.columns +
                           std::clamp(x + near % 3 - 1, 0, fog.columns - 1)];
      }
      // The lie of the land is no secret, so even unexplored ground shows faintly.
      darkness[y * fog.columns + x].alpha = std::uint8_t((255 - light / 9) * 3 / 4);
    }
  }
  return {fog.columns, fog.rows, std::move(darkness)};
}

}  // namespace

GroundPainter::GroundPainter()
    : program_(link_program(ground_vertex_shader, ground_fragment_shader)) {
  // The picture's alpha is its wetness, which must not make the minimap clear.
  glBindTexture(GL_TEXTURE_2D, map_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
}

vec2 GroundPainter::prepare(const Snapshot& snapshot) {
  if (land_ != snapshot.land) {
    land_ = snapshot.land;
    shown_fog_.reset();
    terrain_.upload(ground_mesh(*land_));
    const Picture picture = ground_picture(*land_);
    fill_texture(soil_, picture);
    fill_texture(map_, picture);
  }
  const Fog& fog = *snapshot.fog;
  if (shown_fog_ != snapshot.fog && (!shown_fog_ || shown_fog_->light != fog.light)) {
    fill_texture(fog_, darkness_of(fog));
  }
  shown_fog_ = snapshot.fog;
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, soil_);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, fog_);
  return vec2(fog.columns, fog.rows) * fog.cell_size;
}

void GroundPainter::draw(const Viewpoint& viewpoint, double seconds) const {
  use_program(program_, viewpoint);
  glUniform1i(uniform(program_, "ground"), 1);
  glUniform2f(uniform(program_, "map_size"), land_->width, land_->depth);
  glUniform1f(uniform(program_, "seconds"), float(std::fmod(seconds, 1000)));
  glBindVertexArray(terrain_.array);
  glDrawElements(GL_TRIANGLES, terrain_.indices, GL_UNSIGNED_INT, nullptr);
}

}  // namespace phalanx::render
