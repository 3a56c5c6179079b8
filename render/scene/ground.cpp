#include "render/scene/ground.hpp"

#include <array>

namespace phalanx::render {
namespace {

using core::Surface;

constexpr float wall_height = 72;
/// Larger faces would gain nothing, and be clipped at more cost.
constexpr int most_merged_cells = 32;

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

}  // namespace phalanx::render
