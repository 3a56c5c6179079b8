#pragma once

// Gold, lumber and food.

#include <cstdint>

namespace phalanx::core {

enum class Resource : std::uint8_t { gold, lumber, count };

/// An amount of each resource: a cost, or what a player holds.
struct Price {
  std::int64_t gold = 0;
  std::int64_t lumber = 0;

  [[nodiscard]] constexpr std::int64_t of(Resource resource) const {
    return resource == Resource::gold ? gold : lumber;
  }
  /// Rounded down.
  [[nodiscard]] constexpr Price percent(std::int64_t share) const {
    return {gold * share / 100, lumber * share / 100};
  }
  friend constexpr bool operator==(Price, Price) = default;
};

struct Food {
  /// By the living, and by those whose training has begun.
  std::int64_t used = 0;
  /// Up to the rules' food cap.
  std::int64_t supply = 0;
};

/// What a production queue holds.
enum class Product : std::uint8_t { unit, research, upgrade, revival, count };

}  // namespace phalanx::core
