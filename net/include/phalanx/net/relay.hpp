#pragma once

// A meeting point for peers behind NAT.

#include <memory>

#include "phalanx/net/datagram.hpp"

namespace phalanx::net {

inline constexpr std::uint16_t usual_relay_port = 4747;

/// Tells the peers of a match each other's public addresses, so that they can punch holes, and
/// forwards their traffic when that fails. It holds no key to what it forwards, and does no I/O.
class Relay {
 public:
  struct Load {
    std::size_t peers = 0;
    std::uint64_t forwarded_datagrams = 0;
  };

  Relay();
  ~Relay();
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

  /// Takes any datagram, and appends those to send in answer.
  void receive(const Datagram& datagram, Time now, std::vector<Datagram>& out);

  [[nodiscard]] Load load() const;

 private:
  class Rooms;
  std::unique_ptr<Rooms> rooms_;
};

}  // namespace phalanx::net
