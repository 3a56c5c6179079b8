#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace phalanx::core {

inline constexpr std::int32_t longest_ray = 31;

/// A cell of a ray in the first quadrant. A ray begins where it parts from the one before.
struct RayCell {
  std::int8_t across = 0;
  std::int8_t down = 0;
  /// The least radius of sight that takes the cell in, or zero if it is for another ray to show.
  std::uint8_t ring = 0;
  /// Whether it is the first of its ray, and whether a later ray begins just after it.
  bool begins : 1 = false;
  bool forks : 1 = false;

  /// How many steps it is from the origin.
  [[nodiscard]] std::size_t depth() const { return static_cast<std::size_t>(across + down); }
};

/// Enough straight rays to cross every cell of a quarter disc, from one side round to the other.
/// They move by sides and never by corners, so none slips between two blockers that touch.
std::span<const RayCell> rays_of(std::int32_t radius);

}  // namespace phalanx::core
