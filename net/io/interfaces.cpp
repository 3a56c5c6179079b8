#include "net/io/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <algorithm>
#include <cstring>

namespace phalanx::net {
namespace {

std::optional<Address> address_in(const sockaddr* system) {
  if (system == nullptr) return std::nullopt;
  if (system->sa_family == AF_INET) {
    std::array<std::uint8_t, 4> ip{};
    std::memcpy(ip.data(), &reinterpret_cast<const sockaddr_in*>(system)->sin_addr, ip.size());
    return Address::v4(ip, 0);
  }
  if (system->sa_family != AF_INET6) return std::nullopt;
  Address address;
  std::memcpy(address.ip.data(), &reinterpret_cast<const sockaddr_in6*>(system)->sin6_addr,
              address.ip.size());
  const bool link_local = address.ip[0] == 0xfe && (address.ip[1] & 0xc0) == 0x80;
  return link_local ? std::nullopt : std::optional(address);
}

}  // namespace

bool is_v4(const Address& address) {
  const Address mapped = Address::v4({}, 0);
  return std::equal(mapped.ip.begin(), mapped.ip.begin() + 12, address.ip.begin());
}

std::vector<Interface> network_interfaces() {
  std::vector<Interface> interfaces;
  ifaddrs* list = nullptr;
  if (getifaddrs(&list) != 0) return interfaces;
  for (const ifaddrs* entry = list; entry != nullptr; entry = entry->ifa_next) {
    const std::optional<Address> address = address_in(entry->ifa_addr);
    if (!address || (entry->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP) continue;
    Interface& found = interfaces.emplace_back(Interface{*address, std::nullopt});
    const std::optional<Address> mask = address_in(entry->ifa_netmask);
    if (!is_v4(*address) || !mask || (entry->ifa_flags & IFF_BROADCAST) == 0) continue;
    found.broadcast = address;
    for (std::size_t i = 12; i < 16; ++i) {
      found.broadcast->ip[i] |= static_cast<std::uint8_t>(~mask->ip[i]);
    }
  }
  freeifaddrs(list);
  return interfaces;
}

}  // namespace phalanx::net
