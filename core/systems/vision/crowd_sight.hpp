#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/space/lanes.hpp"
#include "core/systems/vision/canvas.hpp"
#include "core/systems/vision/rays.hpp"

namespace phalanx::core {

/// Paints what a crowd sees. It works on all 2,048 cells of a patch at once, with a bit for each,
/// so its cost does not depend on the number of lookouts.
class CrowdSight {
 public:
  static constexpr std::int32_t widest_radius = longest_ray;

  explicit CrowdSight(bool use_avx2) : use_avx2_(use_avx2) {}

  /// For groups of one patch, the farthest-sighted first. Without `blockers` they see whole discs.
  void paint(std::span<const LookoutGroup* const> groups, const BitGrid* blockers, Canvas& canvas);

 private:
  /// Four rows that lie as many apart as there are quads in use. A step up or down is then a step
  /// to the next whole quad.
  struct alignas(32) Quad {
    FourWords bits;
  };
  static constexpr std::int32_t quads_in_patch = LookoutGroup::height / 4;
  using Patch = std::array<Quad, quads_in_patch>;
  /// The 128 cells from 32 before the patch on.
  using Halves = std::array<Quad, 2>;

  void paint_portably(std::span<const LookoutGroup* const> groups, const BitGrid* blockers);
  PHALANX_AVX2 void paint_avx2(std::span<const LookoutGroup* const> groups,
                               const BitGrid* blockers);
  void spread_discs(const Patch& eyes, std::int32_t radius);
  template <std::int32_t Quads>
  void cast_rays(Cell corner, std::int32_t radius, const BitGrid& blockers);
  /// For one quadrant, which `mirror` picks.
  template <std::int32_t Quads>
  void follow_rays(std::span<const RayCell> rays, Cell mirror, const Quad* open, Quad* seen);
  Halves& sight_in(std::int32_t row) { return sight_[to_size(row + widest_radius)]; }

  bool use_avx2_;
  /// The first row of the patch that has a lookout, and how many quads it takes to hold the rest.
  std::int32_t top_ = 0;
  std::int32_t quads_ = 0;
  /// For each group: its lookouts, and all who see farther. And for each ring, which of those see
  /// it.
  std::array<Patch, widest_radius> eyes_{};
  std::array<const Patch*, widest_radius + 1> eyes_by_ring_{};
  /// By depth, the lookouts whose ray has come to a cell at which rays fork.
  std::array<Patch, 2 * widest_radius> forks_{};
  // By column offset, then row. Bit n stands for the cell at that offset from column n.
  std::vector<Quad> open_;
  std::vector<Quad> seen_;
  std::array<Halves, quads_in_patch + 2 * widest_radius> sight_{};
};

}  // namespace phalanx::core
