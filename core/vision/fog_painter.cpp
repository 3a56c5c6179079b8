#include "core/vision/fog_painter.hpp"

#include "core/content/rules.hpp"

namespace phalanx::core {
namespace {

constexpr std::int32_t max_sight_cells = max_reach / 64;
constexpr int slope_bits = 12;
/// Flatter than the line to any cell in sight.
constexpr std::int32_t flattest_slope = 4 * max_sight_cells << slope_bits;

/// How far a disc reaches to either side, by radius and then by distance from its middle row.
const auto disc_widths = [] {
  std::array<std::array<std::uint8_t, max_sight_cells + 1>, max_sight_cells + 1> widths{};
  for (std::uint32_t radius = 0; radius < widths.size(); ++radius) {
    std::uint32_t width = radius;
    for (std::uint32_t away = 0; away <= radius; ++away) {
      while (width * width + away * away > radius * radius) --width;
      widths[radius][away] = static_cast<std::uint8_t>(width);
    }
  }
  return widths;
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

void FogPainter::finish() {
  for (Batch& batch : batches_) {
    paint(batch);
    batch.cells = 0;
  }
}

void FogPainter::paint(const Batch& batch) {
  if (batch.cells == 0) return;
  const Lookout lookout = batch.lookout;
  if (lookout.level == Lookout::aloft) return paint_discs(batch);
  const BitGrid& blockers = fog_.blockers(lookout.level);
  const std::int32_t left = batch.word * 64 + std::countr_zero(batch.cells);
  const std::int32_t right = batch.word * 64 + 63 - std::countl_zero(batch.cells);
  const std::int32_t radius = lookout.radius;
  if (!blockers.any(
          blockers.clip({left - radius, batch.y - radius, right + radius, batch.y + radius}))) {
    return paint_discs(batch);
  }
  for (std::uint64_t cells = batch.cells; cells != 0; cells &= cells - 1) {
    paint_with_shadows(lookout, {batch.word * 64 + std::countr_zero(cells), batch.y});
  }
}

void FogPainter::paint_discs(const Batch& batch) {
  // The batch's word with its neighbours, smeared wider as the rows near the middle.
  constexpr std::int32_t spill = max_sight_cells / 64;
  std::array<std::uint64_t, 2 * spill + 1> smear{};
  smear[spill] = batch.cells;
  const std::int32_t radius = batch.lookout.radius;
  const std::int32_t first_word = std::max(batch.word - (radius + 63) / 64, 0);
  const std::int32_t last_word = std::min(batch.word + (radius + 63) / 64, (fog_.width() - 1) / 64);
  std::int32_t width = 0;
  for (std::int32_t away = radius; away >= 0; --away) {
    for (; width < disc_widths[batch.lookout.radius][to_size(away)]; ++width) {
      const auto words = to_size(width / 64);
      const int bits = width % 64;
      smear[spill + words] |= batch.cells << bits << 1;
      smear[spill + words + 1] |= batch.cells >> (63 - bits);
      smear[spill - words] |= batch.cells >> bits >> 1;
      smear[spill - words - 1] |= batch.cells << (63 - bits);
    }
    for (std::int32_t word = first_word; word <= last_word; ++word) {
      const std::uint64_t bits =
          smear[to_size(word - batch.word + spill)] & span_bits(word, 0, fog_.width() - 1);
      if (batch.y - away >= 0) fog_.mark(plane_, batch.lookout.owner, word, batch.y - away, bits);
      if (batch.y + away < fog_.height()) {
        fog_.mark(plane_, batch.lookout.owner, word, batch.y + away, bits);
      }
    }
  }
}

void FogPainter::paint_with_shadows(Lookout lookout, Cell eye) {
  const BitGrid& blockers = fog_.blockers(lookout.level);
  const CellBox row = blockers.clip({eye.x - lookout.radius, eye.y, eye.x + lookout.radius, eye.y});
  const std::int32_t right = blockers.find(eye.y, eye.x + 1, row.right, true);
  std::int32_t left = eye.x - 1;
  while (left >= row.left && !blockers.at(left, eye.y)) --left;
  paint_span(lookout, eye.y, std::max(left, row.left), std::min(right, row.right));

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
    const std::int32_t width = disc_widths[lookout.radius][to_size(away)];
    next_wedges_.clear();
    for (Wedge wedge : wedges_) {
      const std::int32_t first =
          std::max(eye.x - std::min(last_touched(-wedge.left, away), width), 0);
      const std::int32_t last =
          std::min(eye.x + std::min(last_touched(wedge.right, away), width), fog_.width() - 1);
      if (first > last) continue;
      paint_span(lookout, y, first, last);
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

void FogPainter::paint_span(Lookout lookout, std::int32_t y, std::int32_t first,
                            std::int32_t last) {
  const std::uint64_t* too_high = fog_.above(lookout.level).row(y);
  for (std::int32_t word = first >> 6; word <= last >> 6; ++word) {
    fog_.mark(plane_, lookout.owner, word, y, span_bits(word, first, last) & ~too_high[word]);
  }
}

}  // namespace phalanx::core
