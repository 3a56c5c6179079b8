#include "core/systems/vision/fog_painter.hpp"

#include <algorithm>
#include <numeric>

namespace phalanx::core {
namespace {

/// From this many on, painting them all at once is the cheaper.
constexpr int least_crowd = 12;

constexpr int slope_bits = 12;
/// Flatter than the line to any cell in sight.
constexpr std::int32_t flattest_slope = 4 * max_sight_cells << slope_bits;

/// How far outside a word the edge of a disc that touches it can lie.
constexpr std::int32_t farthest_edge = 2 * max_sight_cells + 128;
/// The bits of a word from a column on, for each column within that distance.
constexpr auto bits_from = [] {
  std::array<std::uint64_t, 2 * farthest_edge> bits{};
  for (std::int32_t column = -farthest_edge; column < 64; ++column) {
    bits[to_size(column + farthest_edge)] = span_bits(0, column, 63);
  }
  return bits;
}();

// A blocker casts the shadow of its whole cell. These are the slopes that graze its two sides.
std::int32_t left_of(std::int32_t column, std::int32_t away) {
  return (2 * column - 1) * (1 << slope_bits) / (column > 0 ? 2 * away + 1 : 2 * away - 1);
}
std::int32_t right_of(std::int32_t column, std::int32_t away) { return -left_of(-column, away); }

/// The last column that a wedge with this right edge touches in a row.
std::int32_t last_touched(std::int32_t right, std::int32_t away) {
  const std::int32_t doubled = right * (right > 0 ? 2 * away + 1 : 2 * away - 1);
  return (doubled + (1 << slope_bits) - 1) >> (slope_bits + 1);
}

}  // namespace

void FogPainter::paint(std::span<const LookoutGroup* const> groups, FogSketch& sketch) {
  const Lookout farthest = groups[0]->lookout;
  corner_ = groups[0]->corner;
  std::uint64_t columns = 0;
  std::uint32_t rows = 0;
  int count = 0;
  for (const LookoutGroup* group : groups) {
    columns |= group->columns_in_use();
    rows |= group->rows_in_use;
    count += group->lookout.radius <= CrowdSight::widest_radius ? group->count : 0;
  }
  const CellBox in_sight =
      CellBox{corner_.x + std::countr_zero(columns), corner_.y + std::countr_zero(rows),
              corner_.x + 63 - std::countl_zero(columns), corner_.y + 31 - std::countl_zero(rows)}
          .grown(farthest.radius);
  const bool open = farthest.level == Lookout::aloft || fog_.is_open(farthest.level, in_sight);
  const bool is_crowd = count >= least_crowd;
  for (; !groups.empty() && (!is_crowd || groups[0]->lookout.radius > CrowdSight::widest_radius);
       groups = groups.subspan(1)) {
    paint_one_by_one(*groups[0], open);
  }
  if (is_crowd) crowd_.paint(groups, open ? nullptr : &fog_.blockers(farthest.level), canvas_);
  move_to_sketch(farthest, in_sight, sketch);
}

void FogPainter::paint_one_by_one(const LookoutGroup& group, bool open) {
  const Lookout lookout = group.lookout;
  for (std::uint32_t rows = group.rows_in_use; rows != 0; rows &= rows - 1) {
    const std::int32_t row = std::countr_zero(rows);
    std::uint64_t in_the_open = group.rows[to_size(row)];
    for (std::uint64_t cells = open ? 0 : in_the_open; cells != 0; cells &= cells - 1) {
      const Cell eye{corner_.x + std::countr_zero(cells), corner_.y + row};
      if (fog_.is_open(lookout.level, CellBox{eye.x, eye.y, eye.x, eye.y}.grown(lookout.radius)))
        continue;
      paint_with_shadows(lookout, eye);
      in_the_open ^= cells & (~cells + 1);
    }
    paint_discs(lookout.radius, row, in_the_open);
  }
}

void FogPainter::paint_discs(std::int32_t radius, std::int32_t row, std::uint64_t cells) {
  const std::uint8_t* widths = disc_widths[to_size(radius)].data();
  std::uint64_t firsts = cells & ~(cells << 1);
  std::uint64_t lasts = cells & ~(cells >> 1);
  for (; firsts != 0; firsts &= firsts - 1, lasts &= lasts - 1) {
    const std::int32_t first = std::countr_zero(firsts);
    const std::int32_t last = std::countr_zero(lasts);
    for (std::int32_t word = (first - radius) >> 6; word <= (last + radius) >> 6; ++word) {
      const std::uint64_t* from_first = &bits_from[to_size(first - word * 64 + farthest_edge)];
      const std::uint64_t* past_last = &bits_from[to_size(last + 1 - word * 64 + farthest_edge)];
      std::uint64_t* rows = canvas_.column(word) + row - radius;
      for (std::int32_t line = 0; line <= 2 * radius; ++line)
        rows[line] |= *(from_first - widths[line]) & ~past_last[widths[line]];
    }
  }
}

void FogPainter::move_to_sketch(Lookout lookout, CellBox cells, FogSketch& sketch) {
  const CellBox box = fog_.above(0).clip(cells);
  for (std::int32_t word = cells.left >> 6; word <= cells.right >> 6; ++word) {
    std::uint64_t* painted = canvas_.column(word - (corner_.x >> 6));
    const bool on_map = word >= box.left >> 6 && word <= box.right >> 6;
    for (std::int32_t top = box.top; on_map && top <= box.bottom; top = (top | 63) + 1) {
      const std::uint64_t columns = span_bits(word, box.left, box.right);
      Fog::Tile& tile = sketch.tile(fog_.key_of(lookout.owner, word, top));
      for (std::int32_t y = top; y <= std::min(box.bottom, top | 63); ++y) {
        const std::uint64_t too_high =
            lookout.level == Lookout::aloft ? 0 : fog_.above(lookout.level).row(y)[word];
        tile[to_size(y & 63)] |= painted[y - corner_.y] & columns & ~too_high;
      }
    }
    std::fill(painted + (cells.top - corner_.y), painted + (cells.bottom + 1 - corner_.y), 0);
  }
}

void FogPainter::paint_with_shadows(Lookout lookout, Cell eye) {
  const BitGrid& blockers = fog_.blockers(lookout.level);
  const CellBox row = blockers.clip({eye.x - lookout.radius, eye.y, eye.x + lookout.radius, eye.y});
  const std::int32_t right = blockers.find(eye.y, eye.x + 1, row.right, true);
  std::int32_t left = eye.x - 1;
  while (left >= row.left && !blockers.at(left, eye.y)) --left;
  paint_span(eye.y, std::max(left, row.left), std::min(right, row.right));

  // A blocker in the lookout's own row hides the flattest slopes.
  const auto beside = [](std::int32_t columns) { return (2 * columns - 1) << slope_bits; };
  const Wedge view{left < row.left ? -flattest_slope : -beside(eye.x - left),
                   right > row.right ? flattest_slope : beside(right - eye.x)};
  paint_half(lookout, eye, 1, view);
  paint_half(lookout, eye, -1, view);
}

void FogPainter::paint_half(Lookout lookout, Cell eye, std::int32_t direction, Wedge view) {
  const BitGrid& blockers = fog_.blockers(lookout.level);
  const std::int32_t rows =
      std::min<std::int32_t>(lookout.radius, direction > 0 ? fog_.height() - 1 - eye.y : eye.y);
  wedges_.assign(1, view);
  for (std::int32_t away = 1; away <= rows && !wedges_.empty(); ++away) {
    const std::int32_t y = eye.y + direction * away;
    const std::int32_t width = disc_widths[lookout.radius][to_size(lookout.radius + away)];
    next_wedges_.clear();
    for (Wedge wedge : wedges_) {
      const std::int32_t first =
          std::max(eye.x - std::min(last_touched(-wedge.left, away), width), 0);
      const std::int32_t last =
          std::min(eye.x + std::min(last_touched(wedge.right, away), width), fog_.width() - 1);
      if (first > last) continue;
      paint_span(y, first, last);
      for (std::int32_t x = blockers.find(y, first, last, true); x <= last;) {
        const std::int32_t end = blockers.find(y, x, last, false);
        const std::int32_t shadow = std::min(left_of(x - eye.x, away), wedge.right);
        if (wedge.left < shadow) next_wedges_.push_back({wedge.left, shadow});
        wedge.left = std::max(wedge.left, right_of(end - 1 - eye.x, away));
        x = blockers.find(y, end, last, true);
      }
      if (wedge.left < wedge.right) next_wedges_.push_back(wedge);
    }
    std::swap(wedges_, next_wedges_);
  }
}

}  // namespace phalanx::core
