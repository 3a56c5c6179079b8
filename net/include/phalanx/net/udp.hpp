#pragma once

// The only part of the networking that touches the operating system.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "phalanx/net/datagram.hpp"
#include "phalanx/net/invite.hpp"

namespace phalanx::net {

class Session;

Time steady_now();

/// Every address of a host name, or the one that an IP address stands for.
Result<std::vector<Address>> resolve(const Endpoint& endpoint);
Endpoint endpoint_of(const Address& address);

class UdpSocket {
 public:
  enum class Sharing : std::uint8_t { exclusive, shared };

  /// An empty `host` means every address, IPv4 and IPv6; port 0 means any free one.
  static Result<UdpSocket> open(const std::string& host, std::uint16_t port,
                                Sharing sharing = Sharing::exclusive);

  UdpSocket(UdpSocket&&) noexcept;
  UdpSocket& operator=(UdpSocket&&) noexcept;
  ~UdpSocket();

  [[nodiscard]] Address local_address() const;
  /// Where others may reach it: its own address, or else this machine's first of each family.
  [[nodiscard]] std::vector<Endpoint> public_endpoints() const;

  /// Never blocks. A datagram that cannot be sent is lost, as any may be.
  void send(const Datagram& datagram);
  /// Never blocks. False if nothing has arrived.
  bool receive(Datagram& datagram);
  /// Returns when a datagram arrives, at `deadline`, or on a signal.
  void wait(Time deadline);

 private:
  struct Handles;
  explicit UdpSocket(std::unique_ptr<Handles> handles);

  std::unique_ptr<Handles> handles_;
};

/// One turn of a session's loop: waits for work for at most `most_wait`, receives, runs the ticks
/// that are due for a few milliseconds, and sends. A game calls it once a frame, with no wait.
/// `after_step`, if any, sees each tick that is run, and so misses none of its events.
void pump(Session& session, UdpSocket& socket, Duration most_wait = {},
          const std::function<void()>& after_step = {});

}  // namespace phalanx::net
