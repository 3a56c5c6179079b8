#include <array>

#include "render/scene/models.hpp"

namespace phalanx::render {
namespace {

using core::Surface;

constexpr float wall_height = 72;
/// Larger faces would gain nothing, and be clipped at more cost.
constexpr int most_merged_cells = 32;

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
  const vec3 earth(150, 126, 84);
  switch (cell.surface) {
    case Surface::water: return glm::mix(vec3(34, 92, 150), vec3(48, 124, 172), broad);
    case Surface::ramp: return earth * grain;
    case Surface::cliff:
    case Surface::wall: return vec3(132, 124, 112) * (0.8F + 0.35F * scatter(x, y));
    case Surface::forest: return vec3(38, 78, 40) * (0.7F + 0.6F * scatter(x, y));
    case Surface::open: break;
  }
  const vec3 grass = glm::mix(vec3(62, 112, 50), vec3(124, 160, 68), broad);
  return (glm::mix(grass, earth, glm::smoothstep(0.66F, 0.8F, broad)) +
          float(std::min<int>(cell.level, 4)) * 8) *
         grain;
}

class GroundMesher {
 public:
  explicit GroundMesher(const Land& land) : land_(land), done_(land.cells.size()) {}

  Mesh make() {
    for (int y = 0; y < land_.rows; ++y) {
      for (int x = 0; x < land_.columns; ++x) {
        if (!done_[y * land_.columns + x]) add_patch(x, y);
      }
    }
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] bool is_raised(int x, int y) const {
    return land_.cell(x, y).surface == Surface::wall || land_.cell(x, y).surface == Surface::forest;
  }

  /// The largest patch from this cell on that is level and of one kind.
  void add_patch(int left, int top) {
    const float level = land_.corner(left, top);
    const auto fits = [&](int x, int y) {
      return x < std::min(land_.columns, left + most_merged_cells) &&
             y < std::min(land_.rows, top + most_merged_cells) && !done_[y * land_.columns + x] &&
             is_raised(x, y) == is_raised(left, top) && land_.corner(x, y) == level &&
             land_.corner(x + 1, y) == level && land_.corner(x, y + 1) == level &&
             land_.corner(x + 1, y + 1) == level;
    };
    int right = left + 1;
    int bottom = top + 1;
    if (fits(left, top)) {
      while (fits(right, top)) ++right;
      for (int x = left; fits(x, bottom);) {
        if (++x < right) continue;
        x = left;
        ++bottom;
      }
    }
    for (int y = top; y < bottom; ++y) {
      std::fill_n(done_.begin() + y * land_.columns + left, right - left, true);
    }
    const auto at = [&](int x, int y) {
      return vec3(vec2(x, y) * land_.cell_size, land_.corner(x, y));
    };
    const std::array corners{at(left, top), at(right, top), at(right, bottom), at(left, bottom)};
    if (is_raised(left, top)) {
      const vec2 half = vec2(corners[2] - corners[0]) / 2.0F;
      mesh_.add({corners[0] + vec3(half, 0), half, half, {0, 0, wall_height}});
    } else {
      mesh_.add_face(corners, 0);
    }
  }

  const Land& land_;
  std::vector<bool> done_;
  Mesh mesh_;
};

}  // namespace

Mesh ground_mesh(const Land& land) { return GroundMesher(land).make(); }

Picture ground_picture(const Land& land) {
  const int fineness = std::clamp(1024 / std::max(land.columns, land.rows), 1, 3);
  Picture picture{land.columns * fineness, land.rows * fineness};
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const core::TerrainView cell = land.cell(x / fineness, y / fineness);
      const bool wet = cell.surface == Surface::water;
      bool shore = false;
      bool brink = false;
      for (const auto& [dx, dy] : {std::pair(2, 0), {-2, 0}, {0, 2}, {0, -2}}) {
        const Surface beside = land.cell((x + dx) / fineness, (y + dy) / fineness).surface;
        shore = shore || (beside == Surface::water) != wet;
        brink = brink || (beside == Surface::cliff && cell.surface == Surface::open);
      }
      vec3 colour = ground_colour(cell, x, y);
      if (brink) colour = glm::mix(colour, vec3(150, 142, 126), 0.4F + 0.6F * scatter(x, y));
      if (shore) colour = glm::mix(colour, wet ? vec3(130, 190, 200) : vec3(206, 190, 138), 0.7F);
      picture.pixels.push_back({std::uint8_t(colour.r), std::uint8_t(colour.g),
                                std::uint8_t(colour.b), std::uint8_t(wet ? 255 : 0)});
    }
  }
  return picture;
}

}  // namespace phalanx::render
