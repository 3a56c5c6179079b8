#pragma once

// Random draws that give the same results on every machine.

#include <cstdint>

namespace phalanx {

/// The SplitMix64 generator of Steele, Lea and Flood. Not for secrets.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  /// A stream that depends on its key alone, so the order of draws elsewhere cannot matter and a
  /// simulation has no generator state to save.
  static constexpr Random keyed(std::uint64_t seed, std::uint32_t tick, std::uint32_t entity,
                                std::uint32_t purpose) {
    const std::uint64_t moment = Random(seed).next() ^ (std::uint64_t{tick} << 32 | entity);
    return Random(Random(Random(moment).next() ^ purpose).next());
  }

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  /// From 0 to `bound` - 1, each with a chance within 2^-32 of even. Zero when `bound` is zero.
  constexpr std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>((next() >> 32) * bound >> 32);
  }

  /// From `low` to `high`, both included. They must be less than 2^31 apart.
  constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(below(static_cast<std::uint32_t>(high - low) + 1));
  }

  constexpr bool percent(std::uint32_t chance) { return below(100) < chance; }

 private:
  std::uint64_t state_;
};

}  // namespace phalanx
