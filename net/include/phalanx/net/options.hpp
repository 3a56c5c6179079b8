#pragma once

// The choices and limits for hosting and joining.

#include <optional>
#include <string>
#include <vector>

#include "phalanx/net/datagram.hpp"
#include "phalanx/net/invite.hpp"
#include "phalanx/net/journal.hpp"
#include "phalanx/replay/save.hpp"

namespace phalanx::net {

inline constexpr std::size_t most_name_bytes = 32;
inline constexpr std::size_t most_chat_bytes = 500;
inline constexpr std::size_t most_command_bytes = std::size_t{1} << 20;
inline constexpr std::size_t most_spectators = 64;
inline constexpr std::uint32_t least_speed_percent = 5;
inline constexpr std::uint32_t most_speed_percent = 1'000'000;

/// What every peer chooses for itself.
struct PeerOptions {
  /// The same for all peers of a match.
  Secret secret = new_secret();
  /// Keep it to get the same seat back after a crash.
  Identity identity = new_identity();
  /// Seeds this session's keys. Never give two sessions the same; set it only to repeat a test.
  Identity session_seed = new_identity();
  std::string name;
  /// The seat to ask for, if it is free.
  std::optional<PlayerId> seat;
  std::optional<Address> relay;
  RunOptions run;
  /// Whether the game's bot plays this peer's seat.
  bool bot = false;
  /// Alters the state here at that tick, to show that desyncs are caught.
  std::optional<Tick> inject_desync_tick;
  /// Must outlive the session.
  Journal* journal = nullptr;
};

struct HostOptions {
  /// For a new match. Ignored with `save`.
  Bytes setup;
  std::optional<replay::Save> save;
  /// How many people may play, the host included. Bots take the other seats that ask for one.
  PlayerId players = 2;
  /// Otherwise the match begins on Session::start().
  bool start_when_full = true;
  std::uint32_t speed_percent = 100;
  /// Overrides the setup's.
  std::optional<Tick> tick_limit;
  /// How far behind the players spectators are kept.
  Tick spectator_delay_ticks = 0;
};

struct JoinOptions {
  /// Any peers of the match. With a relay, there need be none.
  std::vector<Address> peers;
  bool spectate = false;
  /// How long to look for the match before failing.
  Duration timeout = std::chrono::seconds(8);
  /// Leaves the match at that tick.
  std::optional<Tick> stop_tick;
};

}  // namespace phalanx::net
