#pragma once

// A peer of a network match: what `host` and `join` share.

#include <optional>
#include <string>

#include "app/command_line.hpp"
#include "app/console.hpp"
#include "app/identity_file.hpp"
#include "app/net_window.hpp"
#include "app/windowed.hpp"
#include "phalanx/net/udp.hpp"

namespace phalanx::app {

struct NetOptions {
  std::string bind;
  std::uint16_t port = 0;
  std::string identity_path;
  std::string name;
  std::optional<PlayerId> seat;
  std::optional<Tick> ticks;
  std::optional<Tick> inject_desync_tick;
  std::optional<double> timeout_seconds;
  RunOptions run;
  std::string record_path;
  std::string save_path;
  WindowOptions window;
  bool bot = false;
  bool console = false;
  bool quiet = false;
  bool force = false;
  bool json = false;
  bool headless = false;
};

void add_net_options(CommandLine& command, NetOptions& options);

net::Duration duration_of(double seconds);

class NetMatch {
 public:
  /// Checks the output files, reads the identity and opens the socket.
  static Result<std::unique_ptr<NetMatch>> prepare(const NetOptions& options, net::Invite invite);

  /// If there is to be one. Call it before anyone is invited or joined, since it may fail.
  Result<void> open_window();

  /// For Session::host() or Session::join().
  [[nodiscard]] net::PeerOptions peer_options();
  [[nodiscard]] const net::UdpSocket& socket() const { return socket_; }
  [[nodiscard]] const IdentityFile& identity() const { return identity_; }

  /// Plays to the end, in a window if there is to be one, then saves and reports. `each_second` may
  /// be empty. The lobby offers `invite` for copying.
  Result<Exit> play(net::Session& session, const std::function<void()>& each_second = {},
                    const std::string& invite = {});

 private:
  NetMatch(const NetOptions& options, net::Invite invite, net::UdpSocket socket,
           IdentityFile identity);

  Result<Exit> play_to_end(net::Session& session, const std::function<void()>& each_second);
  /// Fails when it is time to stop waiting.
  Result<void> watch_phase(net::Session& session);
  void tell_news(net::Session& session);
  void tell_of_lag(const net::Session& session);
  void note_recording_failure(const Error& error);
  Result<Exit> conclude(net::Session& session, std::optional<Error> failure);

  const NetOptions& options_;
  net::Invite invite_;
  std::optional<net::Address> relay_;
  net::UdpSocket socket_;
  IdentityFile identity_;
  std::unique_ptr<net::Recording> recording_;
  std::optional<std::string> recording_error_;
  Console console_;
  std::shared_ptr<render::Window> screen_;
  std::optional<NetWindow> window_;

  net::Phase phase_ = net::Phase::connecting;
  net::Time phase_began_ = net::steady_now();
  net::Time next_remembering_ = phase_began_;
  /// Kept, since a session forgets it on leaving.
  std::optional<PlayerId> seat_;
  bool was_sequencer_ = false;
  bool said_ready_ = false;
  std::vector<net::MemberId> lagging_;
};

}  // namespace phalanx::app
