#pragma once

// What a session tells its user. All text in it is safe to show: see printable().

#include <cstdint>
#include <optional>
#include <string>

#include "phalanx/net/datagram.hpp"
#include "phalanx/sim/simulation.hpp"

namespace phalanx::net {

/// Names a player or spectator for the whole match. Never zero.
using MemberId = std::uint32_t;

enum class Phase : std::uint8_t {
  connecting,
  lobby,
  playing,
  paused,
  /// Cut off from most of the players. Wait, save(), or go_on_alone().
  stranded,
  ended,
};

enum class Lag : std::uint8_t { none, link, cpu };

struct Participant {
  MemberId id = 0;
  std::string name;
  /// None for a spectator.
  std::optional<PlayerId> seat;
  bool is_me = false;
  bool is_sequencer = false;
  bool connected = false;
  bool ready = false;
  /// Whether what this peer sends it goes through the relay.
  bool relayed = false;

  // As the sequencer last saw them.
  Duration round_trip{};
  std::uint8_t loss_percent = 0;
  Tick behind_ticks = 0;
  Lag lag = Lag::none;
};

enum class EventKind : std::uint8_t {
  joined,
  left,
  disconnected,
  reconnected,
  lobby_changed,
  chat,
  started,
  paused,
  resumed,
  speed_changed,
  surrendered,
  sequencer_changed,
  stranded,
  /// The state was replaced by a snapshot, so whatever was derived from it is stale.
  restored,
  desync,
  warning,
};

struct Event {
  EventKind kind = EventKind::warning;
  /// Whom it is about, or zero.
  MemberId member = 0;
  /// One line for a person.
  std::string text;
};

}  // namespace phalanx::net
