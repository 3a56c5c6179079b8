#include "render/scene/ground.hpp"

namespace phalanx::render {
namespace {

using core::Surface;

/// From 0 to 1, changing gently over `span` pixels.
float mottle(int x, int y, int span) {
  const vec2 within = glm::smoothstep(0.0F, 1.0F, vec2(x % span, y % span) / float(span));
  const auto along = [&](int row) {
    return glm::mix(scatter(x / span, row + span), scatter(x / span + 1, row + span), within.x);
  };
  return glm::mix(along(y / span), along(y / span + 1), within.y);
}

vec3 ground_colour(core::TerrainView cell, int x, int y) {
  const float broad = mottle(x, y, 41) * 0.55F + mottle(x, y, 13) * 0.3F + mottle(x, y, 4) * 0.15F;
  const float grain = 0.96F + 0.08F * scatter(x, y);
  const vec3 earth(164, 140, 90);
  switch (cell.surface) {
    case Surface::ramp: return earth * grain;
    case Surface::cliff:
    case Surface::wall: return vec3(132, 124, 112) * (0.8F + 0.35F * scatter(x, y));
    case Surface::forest: return vec3(38, 78, 40) * (0.7F + 0.6F * scatter(x, y));
    case Surface::water:
    case Surface::open: break;
  }
  const vec3 grass = glm::mix(vec3(66, 116, 54), vec3(132, 164, 72), broad);
  return (glm::mix(grass, earth, glm::smoothstep(0.66F, 0.84F, broad) * 0.8F) +
          float(std::min<int>(cell.level, 4)) * 8) *
         grain;
}

/// For each pixel, the share of the square round it that is of one surface.
std::vector<float> nearness_to(Surface surface, const Land& land, int fineness, int reach) {
  const int width = land.columns * fineness;
  const int height = land.rows * fineness;
  std::vector<float> shares(std::size_t(width) * std::size_t(height));
  const float weight = 1 / float((2 * reach + 1) * (2 * reach + 1));
  for (int y = -reach; y < height + reach; ++y) {
    for (int x = -reach; x < width + reach; ++x) {
      if (land.cell(x / fineness, y / fineness).surface != surface) continue;
      for (int row = std::max(y - reach, 0); row < std::min(y + reach + 1, height); ++row) {
        for (int column = std::max(x - reach, 0); column < std::min(x + reach + 1, width);
             ++column) {
          shares[row * width + column] += weight;
        }
      }
    }
  }
  return shares;
}

/// From sand at 0.3, through the shallows, to deep water at 1.
vec3 wet_colour(vec3 dry, float wetness, int x, int y) {
  const vec3 shore = glm::mix(dry, vec3(206, 190, 138), glm::smoothstep(0.08F, 0.3F, wetness));
  const vec3 deep = glm::mix(vec3(30, 88, 146), vec3(42, 116, 166), mottle(x, y, 11));
  const vec3 water = glm::mix(vec3(104, 178, 186), deep, glm::smoothstep(0.45F, 1.0F, wetness));
  return glm::mix(shore, water, glm::smoothstep(0.36F, 0.48F, wetness));
}

}  // namespace

Picture ground_picture(const Land& land) {
  const int fineness = std::clamp(1024 / std::max(land.columns, land.rows), 1, 3);
  Picture picture{land.columns * fineness, land.rows * fineness};
  const std::vector<float> water = nearness_to(Surface::water, land, fineness, 2 * fineness - 1);
  const std::vector<float> cliff = nearness_to(Surface::cliff, land, fineness, fineness);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const core::TerrainView cell = land.cell(x / fineness, y / fineness);
      const std::size_t index = picture.pixels.size();
      vec3 colour = glm::mix(ground_colour(cell, x, y), vec3(120, 114, 98),
                             std::min(cliff[index] * (1 + scatter(x, y)), 0.8F));
      // The shore wanders, but even a narrow stream must show.
      float wetness = water[index] * (0.7F + 0.6F * mottle(x, y, 7));
      if (cell.surface == Surface::water) wetness = std::max(wetness, 0.38F + water[index] / 4);
      if (wetness > 0) colour = wet_colour(colour, wetness, x, y);
      picture.pixels.push_back({std::uint8_t(colour.r), std::uint8_t(colour.g),
                                std::uint8_t(colour.b),
                                std::uint8_t(255 * glm::smoothstep(0.4F, 0.6F, wetness))});
    }
  }
  return picture;
}

}  // namespace phalanx::render
