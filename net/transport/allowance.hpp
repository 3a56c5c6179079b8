#pragma once

#include <algorithm>
#include <cstdint>

#include "net/wire/packets.hpp"

namespace phalanx::net {

/// A token bucket that starts full. It may be overdrawn once, so no single item is too large.
class Allowance {
 public:
  Allowance(std::int64_t per_second, Duration burst) : per_second_(per_second), burst_(burst) {}

  void set_rate(std::int64_t per_second) { per_second_ = per_second; }
  [[nodiscard]] bool open(Time now) const { return now >= opens_; }
  [[nodiscard]] Time opens() const { return opens_; }

  void spend(std::size_t amount, Time now) {
    const Duration cost = Duration(1s) * static_cast<std::int64_t>(amount) / per_second_;
    opens_ = std::max(opens_, now - burst_) + cost;
  }

 private:
  std::int64_t per_second_;
  Duration burst_;
  Time opens_ = long_ago;
};

}  // namespace phalanx::net
