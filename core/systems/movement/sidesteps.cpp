#include "core/systems/movement/sidesteps.hpp"

#include <cstdlib>
#include <utility>
#include "core/content/space.hpp"

namespace phalanx::core {

const Sidesteps sidesteps = [] {
  constexpr Fixed whole{INT16_MAX - 32};
  constexpr Fixed half{INT16_MAX / 2};
  constexpr std::array<std::pair<std::int8_t, Fixed>, sidestep_count> ways{{{0, whole},
                                                                            {1, whole},
                                                                            {-1, whole},
                                                                            {-3, whole},
                                                                            {3, whole},
                                                                            {-5, whole},
                                                                            {5, whole},
                                                                            {0, half},
                                                                            {-2, half},
                                                                            {2, half},
                                                                            {4, half},
                                                                            {-4, half},
                                                                            {6, whole},
                                                                            {-6, whole},
                                                                            {7, half},
                                                                            {-7, half}}};
  Sidesteps table{};
  for (std::size_t index = 0; index < ways.size(); ++index) {
    const auto [notch, length] = ways[index];
    const Vec2 turned = polar(Angle::from_raw(notch * notch_steps), length);
    const auto across = static_cast<std::int16_t>(turned.x.raw);
    const auto down = static_cast<std::int16_t>(turned.y.raw);
    table.notches[index] = notch;
    for (std::int32_t less = 0; less < std::abs(notch); ++less)
      table.wider_than[to_size(less)] |= static_cast<std::uint16_t>(1U << index);
    table.of_across[index] = {across, down};
    table.of_down[index] = {static_cast<std::int16_t>(-down), across};
  }
  return table;
}();

}  // namespace phalanx::core
