#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

#include "phalanx/render/channel.hpp"

namespace phalanx::app {

/// Says when the next tick is due, for a match that no network paces.
class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Pacer(render::Status& status) : status_(status) {}

  /// Acts on a request to pause or to change speed, and on no other.
  void obey(const render::Request& request) {
    if (request.kind == render::Request::Kind::pause) set_paused(request.number != 0);
    if (request.kind != render::Request::Kind::speed) return;
    status_.speed_percent = std::uint32_t(std::clamp<std::int64_t>(request.number, 25, 6400));
  }

  void set_paused(bool paused) {
    status_.stage = paused ? render::Status::Stage::paused : render::Status::Stage::playing;
  }

  [[nodiscard]] std::chrono::duration<double> period() const {
    return std::chrono::duration<double>(100.0 / status_.speed_percent / status_.ticks_per_second);
  }

  /// True once for each tick. Otherwise it sleeps, but only briefly.
  bool tick_is_due() {
    using namespace std::chrono_literals;
    const Clock::time_point now = Clock::now();
    const bool paused = status_.stage == render::Status::Stage::paused;
    // A machine that has fallen behind does not rush to catch up.
    due_ = std::max(due_, paused ? now + 5ms : now - 100ms);
    if (now < due_) {
      std::this_thread::sleep_until(std::min(due_, now + 5ms));
      return false;
    }
    due_ += std::chrono::duration_cast<Clock::duration>(period());
    return true;
  }

 private:
  render::Status& status_;
  Clock::time_point due_ = Clock::now();
};

}  // namespace phalanx::app
