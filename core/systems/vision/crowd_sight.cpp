#include "core/systems/vision/crowd_sight.hpp"

#include <algorithm>
#include <bit>

namespace phalanx::core {

[[gnu::always_inline]] inline void CrowdSight::spread_discs(const Patch& eyes,
                                                            std::int32_t radius) {
  const std::uint8_t* const widths = &disc_widths[to_size(radius)][to_size(radius)];
  for (std::int32_t quad = 0; quad < quads_; ++quad) {
    const FourWords cells = eyes[to_size(quad)].bits;
    FourWords low = cells << 32;
    FourWords high = cells >> 32;
    for (std::int32_t away = radius, width = 0; away >= 0; --away) {
      while (width < widths[away]) {
        ++width;
        low = low | cells << (32 - width) | cells << (32 + width);
        high = high | cells >> (32 + width) | cells >> (32 - width);
      }
      for (Halves* row : {&sight_in(quad - away), &sight_in(quad + away)}) {
        (*row)[0].bits = (*row)[0].bits | low;
        (*row)[1].bits = (*row)[1].bits | high;
      }
    }
  }
}

template <std::int32_t Quads>
[[gnu::always_inline]] inline void CrowdSight::follow_rays(std::span<const RayCell> rays,
                                                           Cell mirror, const Quad* open,
                                                           Quad* seen) {
  // The lookouts whose ray has come this far.
  std::array<Quad, Quads> alive{};
  for (const RayCell cell : rays) {
    const std::int32_t offset = cell.across * mirror.x + cell.down * mirror.y;
    if (cell.begins) {
      for (std::size_t quad = 0; quad < Quads; ++quad)
        alive[quad].bits = forks_[cell.depth() - 1][quad].bits;
    }
    if (cell.ring != 0) {
      const Patch& eyes = *eyes_by_ring_[cell.ring];
      for (std::size_t quad = 0; quad < Quads; ++quad)
        (seen + offset)[quad].bits =
            (seen + offset)[quad].bits | (alive[quad].bits & eyes[quad].bits);
    }
    for (std::size_t quad = 0; quad < Quads; ++quad)
      alive[quad].bits = alive[quad].bits & (open + offset)[quad].bits;
    if (cell.forks) {
      for (std::size_t quad = 0; quad < Quads; ++quad)
        forks_[cell.depth()][quad].bits = alive[quad].bits;
    }
  }
}

template <std::int32_t Quads>
[[gnu::always_inline]] inline void CrowdSight::cast_rays(Cell corner, std::int32_t radius,
                                                         const BitGrid& blockers) {
  const std::int32_t rows = Quads + 2 * radius;
  open_.resize(std::max(open_.size(), to_size((2 * radius + 1) * rows)));
  seen_.resize(open_.size());
  Quad* const open = open_.data() + radius * rows + radius;
  Quad* const seen = seen_.data() + radius * rows + radius;
  const std::uint8_t* const widths = &disc_widths[to_size(radius)][to_size(radius)];
  const auto width_at = [&](std::int32_t row) -> std::int32_t {
    return widths[row < 0 ? row : std::max(row - Quads + 1, 0)];
  };

  std::array<std::array<std::uint64_t, LookoutGroup::height + 2 * widest_radius>, 2> clear{};
  for (std::int32_t row = 0; row < 4 * Quads + 2 * radius; ++row) {
    clear[0][to_size(row)] = ~blockers.bits_from(corner.x - 32, corner.y - radius + row);
    clear[1][to_size(row)] = ~blockers.bits_from(corner.x + 32, corner.y - radius + row);
  }
  for (std::int32_t row = -radius; row < Quads + radius; ++row) {
    const std::uint64_t* const first = &clear[0][to_size(row + radius)];
    const std::uint64_t* const second = &clear[1][to_size(row + radius)];
    const FourWords low{first[0], first[Quads], first[2 * Quads], first[3 * Quads]};
    const FourWords high{second[0], second[Quads], second[2 * Quads], second[3 * Quads]};
    for (std::int32_t width = width_at(row), across = -width; across <= width; ++across) {
      open[across * rows + row].bits = low >> (32 + across) | high << (32 - across);
    }
  }

  const Patch& everyone = *eyes_by_ring_[1];
  std::copy_n(everyone.begin(), Quads, seen);
  forks_[0] = everyone;
  for (const Cell mirror : {Cell{rows, 1}, Cell{rows, -1}, Cell{-rows, 1}, Cell{-rows, -1}})
    follow_rays<Quads>(rays_of(radius), mirror, open, seen);

  for (std::int32_t row = -radius; row < Quads + radius; ++row) {
    Halves halves{};
    for (std::int32_t width = width_at(row), across = -width; across <= width; ++across) {
      const FourWords bits = seen[across * rows + row].bits;
      seen[across * rows + row] = Quad();
      halves[0].bits = halves[0].bits | bits << (32 + across);
      halves[1].bits = halves[1].bits | bits >> (32 - across);
    }
    sight_in(row) = halves;
  }
}

[[gnu::always_inline]] inline void CrowdSight::paint_portably(
    std::span<const LookoutGroup* const> groups, const BitGrid* blockers) {
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const LookoutGroup& group = *groups[index];
    Patch& eyes = eyes_[index];
    for (std::size_t quad = 0; quad < to_size(quads_); ++quad) {
      const auto row = [&](std::int32_t lane) {
        return group.rows[quad + to_size(top_ + lane * quads_)];
      };
      eyes[quad].bits = FourWords{row(0), row(1), row(2), row(3)};
      if (index > 0) eyes[quad].bits = eyes[quad].bits | eyes_[index - 1][quad].bits;
    }
    std::fill_n(eyes_by_ring_.begin(), group.lookout.radius + 1, &eyes);
    if (!blockers) spread_discs(eyes, group.lookout.radius);
  }
  if (!blockers) return;
  const Cell corner{groups[0]->corner.x, groups[0]->corner.y + top_};
  const std::int32_t radius = groups[0]->lookout.radius;
  switch (quads_) {
    case 1: return cast_rays<1>(corner, radius, *blockers);
    case 2: return cast_rays<2>(corner, radius, *blockers);
    case 3: return cast_rays<3>(corner, radius, *blockers);
    case 4: return cast_rays<4>(corner, radius, *blockers);
    case 5: return cast_rays<5>(corner, radius, *blockers);
    case 6: return cast_rays<6>(corner, radius, *blockers);
    case 7: return cast_rays<7>(corner, radius, *blockers);
    default: return cast_rays<quads_in_patch>(corner, radius, *blockers);
  }
}

PHALANX_AVX2 void CrowdSight::paint_avx2(std::span<const LookoutGroup* const> groups,
                                         const BitGrid* blockers) {
  paint_portably(groups, blockers);
}

void CrowdSight::paint(std::span<const LookoutGroup* const> groups, const BitGrid* blockers,
                       Canvas& canvas) {
  std::uint32_t rows = 0;
  for (const LookoutGroup* group : groups) rows |= group->rows_in_use;
  quads_ = (LookoutGroup::height - std::countl_zero(rows) - std::countr_zero(rows) + 3) / 4;
  top_ = std::min(std::countr_zero(rows), LookoutGroup::height - 4 * quads_);
  if (use_avx2_) {
    paint_avx2(groups, blockers);
  } else {
    paint_portably(groups, blockers);
  }
  const std::int32_t radius = groups[0]->lookout.radius;
  for (std::int32_t row = -radius; row < quads_ + radius; ++row) {
    for (std::int32_t lane = 0; lane < 4; ++lane) {
      const std::int32_t y = top_ + row + lane * quads_;
      const std::uint64_t low = sight_in(row)[0].bits[to_size(lane)];
      const std::uint64_t high = sight_in(row)[1].bits[to_size(lane)];
      canvas.column(-1)[y] |= low << 32;
      canvas.column(0)[y] |= low >> 32 | high << 32;
      canvas.column(1)[y] |= high >> 32;
    }
    sight_in(row).fill(Quad());
  }
}

}  // namespace phalanx::core
