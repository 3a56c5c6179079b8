#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "phalanx/net/invite.hpp"

namespace phalanx::net {

/// One way to talk to the home router about one local UDP port. Each call waits for the answer.
class Router {
 public:
  struct Grant {
    Endpoint outside;
    /// It may be shorter than was asked for.
    std::chrono::seconds lease;
  };

  virtual ~Router() = default;

  /// Makes the mapping, or renews it.
  virtual Result<Grant> map(std::chrono::seconds lease) = 0;
  /// Does nothing if there is no mapping.
  virtual void unmap() = 0;
};

/// What a router says goes into an invite, so it must be an address, and one of some use.
Result<void> check_public(const std::string& host);

// `local` has an IPv4 address, which is empty for the one that faces the router. Each is defined
// only in a build with its library.
Result<std::unique_ptr<Router>> find_nat_pmp_router(const Endpoint& local);
Result<std::unique_ptr<Router>> find_upnp_router(const Endpoint& local);

}  // namespace phalanx::net
