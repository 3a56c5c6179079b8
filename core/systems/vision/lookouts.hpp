#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <algorithm>
#include <functional>
#include <numeric>
#include "core/space/fog.hpp"

namespace phalanx::core {

/// What one or more units in a fog cell can see.
struct Lookout {
  Owner owner = 0;
  /// In fog cells.
  std::uint8_t radius = 0;
  /// The cliff level that it looks from, or `aloft`.
  std::uint8_t level = 0;

  static constexpr std::uint8_t aloft = UINT8_MAX;
};

/// Equal lookouts in one patch of 64 by 32 fog cells. They are painted together.
struct LookoutGroup {
  static constexpr std::int32_t height = 32;

  Lookout lookout;
  /// The patch's first cell.
  Cell corner;
  /// A bit for each cell that holds one.
  std::array<std::uint64_t, height> rows{};
  std::uint32_t rows_in_use = 0;
  /// Of units, some of whom may share a cell.
  std::int32_t count = 0;

  [[nodiscard]] std::uint64_t columns_in_use() const {
    return std::reduce(rows.begin(), rows.end(), std::uint64_t{0}, std::bit_or<>());
  }
};

/// Sorts the lookouts of one row of patches into groups.
class alignas(64) LookoutGroups {
 public:
  void add(Lookout lookout, Cell cell) {
    LookoutGroup& group = group_of(lookout, cell);
    const std::int32_t row = cell.y & (LookoutGroup::height - 1);
    group.rows[to_size(row)] |= std::uint64_t{1} << (cell.x & 63);
    group.rows_in_use |= 1U << row;
    ++group.count;
  }

  /// Leaves `other` empty.
  void take_from(LookoutGroups& other) {
    for (const LookoutGroup& theirs : other.groups_) {
      LookoutGroup& group = group_of(theirs.lookout, theirs.corner);
      std::ranges::transform(group.rows, theirs.rows, group.rows.begin(), std::bit_or<>());
      group.rows_in_use |= theirs.rows_in_use;
      group.count += theirs.count;
    }
    other.clear();
  }

  /// Calls `visit(groups)` for each run of groups that differ only in radius, the largest first.
  template <class Visit>
  void for_each_run(const Visit& visit) {
    const auto key_of = [&](const LookoutGroup* group) {
      return links_[static_cast<std::size_t>(group - groups_.data())].key;
    };
    sorted_.clear();
    for (const LookoutGroup& group : groups_) sorted_.push_back(&group);
    std::ranges::sort(sorted_, std::greater(), key_of);
    for (auto first = sorted_.begin(); first != sorted_.end();) {
      const auto end = std::find_if(first, sorted_.end(), [&](const LookoutGroup* group) {
        return key_of(group) >> 8 != key_of(*first) >> 8;
      });
      visit(std::span<const LookoutGroup* const>(first, end));
      first = end;
    }
  }

  void clear() {
    for (const Link link : links_) buckets_[bucket_of(link.key)] = 0;
    links_.clear();
    groups_.clear();
  }

 private:
  static constexpr int bucket_bits = 10;

  struct Link {
    std::uint32_t key;
    std::uint32_t next;
  };

  static std::size_t bucket_of(std::uint32_t key) {
    return key * 0x9e3779b1U >> (32 - bucket_bits);
  }

  LookoutGroup& group_of(Lookout lookout, Cell cell) {
    const auto key = static_cast<std::uint32_t>((cell.x >> 6) << 24 | lookout.level << 16 |
                                                lookout.owner << 8 | lookout.radius);
    for (std::uint32_t link = buckets_[bucket_of(key)]; link != 0; link = links_[link - 1].next) {
      if (links_[link - 1].key == key) return groups_[link - 1];
    }
    return begin_group(key, lookout, cell);
  }
  [[gnu::noinline]] LookoutGroup& begin_group(std::uint32_t key, Lookout lookout, Cell cell) {
    links_.push_back({key, buckets_[bucket_of(key)]});
    buckets_[bucket_of(key)] = static_cast<std::uint32_t>(links_.size());
    return groups_.emplace_back(
        LookoutGroup{lookout, {cell.x & ~63, cell.y & -LookoutGroup::height}});
  }

  /// Chains of indices plus one.
  std::array<std::uint32_t, 1 << bucket_bits> buckets_{};
  std::vector<Link> links_;
  std::vector<LookoutGroup> groups_;
  std::vector<const LookoutGroup*> sorted_;
};

}  // namespace phalanx::core
