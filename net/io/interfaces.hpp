#pragma once

#include <optional>
#include <vector>

#include "phalanx/net/datagram.hpp"

namespace phalanx::net {

struct Interface {
  Address address;
  std::optional<Address> broadcast;
};

/// This machine's addresses that others could reach: no loopback, and none that is link-local.
std::vector<Interface> network_interfaces();

bool is_v4(const Address& address);

}  // namespace phalanx::net
