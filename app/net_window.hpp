#pragma once

#include "phalanx/net/session.hpp"
#include "phalanx/render/feed.hpp"

namespace phalanx::app {

/// Joins a network session to a window, on the session's thread.
class NetWindow {
 public:
  NetWindow(render::Channel& channel, net::Session& session, std::string invite)
      : channel_(channel), session_(session), feed_(channel), invite_(std::move(invite)) {}

  /// Call on each turn of the session's loop: it passes requests one way and the state the other.
  void serve();
  void note_step();
  void note(const net::Event& event);

 private:
  Result<void> obey(const render::Request& request);
  void aim_feed();
  [[nodiscard]] render::Status status() const;

  render::Channel& channel_;
  net::Session& session_;
  render::Feed feed_;
  std::string invite_;
  /// Kept, since a session forgets it on leaving.
  std::optional<PlayerId> seat_;
  std::optional<Tick> noted_tick_;
  bool restored_ = false;
};

}  // namespace phalanx::app
