#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/content/space.hpp"

namespace phalanx::core {

/// The bits of word number `word` that lie from column `first` to column `last`.
constexpr std::uint64_t span_bits(std::int32_t word, std::int32_t first, std::int32_t last) {
  const std::uint64_t from_first = ~std::uint64_t{0} << std::max(first - word * 64, 0);
  return from_first & ~std::uint64_t{0} >> std::max(word * 64 + 63 - last, 0);
}

/// A bit for each cell of a rectangle, so that whole stretches of a row are tested at once.
/// Coordinates must be inside it.
class BitGrid {
 public:
  BitGrid() = default;
  BitGrid(std::int32_t width, std::int32_t height)
      : width_(width),
        height_(height),
        stride_(width / 64 + 1),
        words_(to_size(stride_ * height)) {}

  [[nodiscard]] std::int32_t width() const { return width_; }
  [[nodiscard]] std::int32_t height() const { return height_; }
  /// Words in a row. There is always a spare bit beyond the width.
  [[nodiscard]] std::int32_t stride() const { return stride_; }
  [[nodiscard]] const std::uint64_t* row(std::int32_t y) const {
    return words_.data() + y * stride_;
  }
  std::uint64_t* row(std::int32_t y) { return words_.data() + y * stride_; }

  [[nodiscard]] bool contains(CellBox box) const {
    return box.left >= 0 && box.top >= 0 && box.right < width_ && box.bottom < height_;
  }
  [[nodiscard]] CellBox clip(CellBox box) const {
    return {std::max(box.left, 0), std::max(box.top, 0), std::min(box.right, width_ - 1),
            std::min(box.bottom, height_ - 1)};
  }

  [[nodiscard]] bool at(std::int32_t x, std::int32_t y) const {
    return (row(y)[x >> 6] >> (x & 63) & 1) != 0;
  }

  /// The 64 bits from column `x` on. Any cell is safe to ask for, and those outside count as set.
  [[nodiscard]] std::uint64_t bits_from(std::int32_t x, std::int32_t y) const {
    const auto word_at = [&](std::int32_t word) {
      if (y < 0 || y >= height_ || word < 0 || word * 64 >= width_) return ~std::uint64_t{0};
      return row(y)[word] | ~span_bits(word, 0, width_ - 1);
    };
    return word_at(x >> 6) >> (x & 63) | word_at((x >> 6) + 1) << 1 << (~x & 63);
  }

  [[nodiscard]] bool any_in_row(std::int32_t y, std::int32_t first, std::int32_t last) const {
    for (std::int32_t word = first >> 6; word <= last >> 6; ++word) {
      if ((row(y)[word] & span_bits(word, first, last)) != 0) return true;
    }
    return false;
  }

  [[nodiscard]] bool any(CellBox box) const {
    if ((box.left ^ box.right) >= 64) return any_across_words(box);
    // Most boxes have at most four rows. Reading some twice spares a loop whose end cannot be
    // foreseen.
    const auto word_in = [&](std::int32_t y) { return row(y)[box.left >> 6]; };
    std::uint64_t seen = word_in(box.top) | word_in(std::min(box.top + 1, box.bottom)) |
                         word_in(std::max(box.bottom - 1, box.top)) | word_in(box.bottom);
    for (std::int32_t y = box.top + 2; y < box.bottom - 1; ++y) seen |= word_in(y);
    return seen << (~box.right & 63) >> (63 - (box.right - box.left)) != 0;
  }

  /// For the square that reaches up to 31 cells from `middle`. Cells outside count as set. It takes
  /// the same branches wherever it is asked, which any() does not.
  [[nodiscard]] bool any_round(Cell middle, std::int32_t reach) const {
    const CellBox box = CellBox{middle.x, middle.y, middle.x, middle.y}.grown(reach);
    if (!contains(box)) return true;
    std::uint64_t left = 0;
    std::uint64_t right = 0;
    for (std::int32_t y = box.top; y <= box.bottom; ++y) {
      left |= row(y)[box.left >> 6];
      right |= row(y)[box.right >> 6];
    }
    return (left >> (box.left & 63) | right << 1 << (~box.left & 63)) << (63 - 2 * reach) != 0;
  }

  /// The first column from `from` to `last` whose bit is `wanted`; or else `last` + 1.
  [[nodiscard]] std::int32_t find(std::int32_t y, std::int32_t from, std::int32_t last,
                                  bool wanted) const {
    for (std::int32_t word = from >> 6; from <= last && word <= last >> 6; ++word) {
      const std::uint64_t bits =
          (wanted ? row(y)[word] : ~row(y)[word]) & span_bits(word, from, last);
      if (bits != 0) return word * 64 + std::countr_zero(bits);
    }
    return last + 1;
  }

  void fill(CellBox box, bool value) {
    for (std::int32_t y = box.top; y <= box.bottom; ++y) {
      for (std::int32_t word = box.left >> 6; word <= box.right >> 6; ++word) {
        const std::uint64_t bits = span_bits(word, box.left, box.right);
        row(y)[word] = value ? row(y)[word] | bits : row(y)[word] & ~bits;
      }
    }
  }

  friend bool operator==(const BitGrid&, const BitGrid&) = default;

 private:
  [[nodiscard, gnu::noinline]] bool any_across_words(CellBox box) const {
    for (std::int32_t word = box.left >> 6; word <= box.right >> 6; ++word) {
      std::uint64_t seen = 0;
      for (std::int32_t y = box.top; y <= box.bottom; ++y) seen |= row(y)[word];
      if ((seen & span_bits(word, box.left, box.right)) != 0) return true;
    }
    return false;
  }

  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
  std::int32_t stride_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace phalanx::core
