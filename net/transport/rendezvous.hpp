#pragma once

#include <map>
#include <optional>

#include "net/wire/packets.hpp"
#include "phalanx/net/invite.hpp"

namespace phalanx::net {

/// A peer's side of its dealings with a relay.
class Rendezvous {
 public:
  struct Listed {
    Address address;
    Time since;
    Time until;
  };

  Rendezvous(const Address& relay, const Secret& secret, const Key& session_seed);

  [[nodiscard]] const Address& relay() const { return relay_; }
  /// The other peers of the match, and where the relay sees them.
  [[nodiscard]] const std::map<Slot, Listed>& peers() const { return peers_; }

  /// Gives the packet inside, if the relay has forwarded one.
  std::optional<Forward> receive(ByteView packet, Time now);
  void poll(Time now, std::vector<Datagram>& out);
  [[nodiscard]] Time deadline() const { return next_register_; }

 private:
  Address relay_;
  Register request_;
  Time registered_ = long_ago;
  Time next_register_ = long_ago;
  std::map<Slot, Listed> peers_;
};

}  // namespace phalanx::net
