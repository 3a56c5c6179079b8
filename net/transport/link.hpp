#pragma once

// A link packet. The tag finds the link whatever address the packet comes from, and the number is
// both the nonce and the guard against replays.
//
//   0xf2 | tag (4) | number (4) | a Channel's packet, sealed | MAC (16)

#include <optional>

#include "net/transport/channel.hpp"
#include "net/transport/handshake.hpp"

namespace phalanx::net {

using LinkTag = std::uint32_t;

/// None if the packet is not a link's.
std::optional<LinkTag> tag_of_packet(ByteView packet);

/// An encrypted channel to one peer, and the route that it takes at present.
class Link : public Channel {
 public:
  Link(const PeerId& peer, const KeyExchange::Shared& keys, const Route& route,
       PacketNumber last_number);

  [[nodiscard]] const PeerId& peer() const { return peer_; }
  [[nodiscard]] LinkTag incoming_tag() const { return incoming_tag_; }
  [[nodiscard]] const Route& route() const { return route_; }
  /// The peer's slot at the relay, if it was ever reached there.
  [[nodiscard]] Slot slot() const { return slot_; }

  /// False for a packet that is forged or replayed.
  bool open(ByteView packet, const Route& from, Time now, std::vector<Bytes>& messages);
  std::optional<Bytes> poll_sealed(Time now);
  /// A handshake has shown that `route` works both ways.
  void on_reached(const Route& route, Time now);

 private:
  void move_to(const Route& route, Time now);

  PeerId peer_;
  KeyExchange::Shared keys_;
  LinkTag incoming_tag_;
  LinkTag outgoing_tag_;
  Route route_;
  Slot slot_;
  Time route_worked_ = long_ago;
};

}  // namespace phalanx::net
