#include "phalanx/system/network.hpp"

#include <cstddef>
#include <cstring>

#include "system/common/native.hpp"
#include "system/windows/win32.hpp"
// This comment keeps these after Winsock.
#include <ws2tcpip.h>
// And this one after them.
#include <iphlpapi.h>
#include <mswsock.h>

namespace phalanx::system {
namespace {

std::optional<Interface> interface_of(const IP_ADAPTER_UNICAST_ADDRESS& entry, bool broadcasts) {
  const sockaddr* address = entry.Address.lpSockaddr;
  if (address->sa_family == AF_INET6) {
    return v6_interface(&reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr);
  }
  return v4_interface(&reinterpret_cast<const sockaddr_in*>(address)->sin_addr,
                      broadcasts ? std::optional<int>(entry.OnLinkPrefixLength) : std::nullopt);
}

/// Room for the local address in both of its forms.
struct Control {
  alignas(WSACMSGHDR) std::array<char, 2 * (sizeof(WSACMSGHDR) + 2 * sizeof(IN6_PKTINFO))> bytes{};
};

template <class Info>
void attach(WSAMSG& message, int level, int type, const Info& info) {
  WSACMSGHDR* header = WSA_CMSG_FIRSTHDR(&message);
  header->cmsg_level = level;
  header->cmsg_type = type;
  header->cmsg_len = WSA_CMSG_LEN(sizeof info);
  std::memcpy(WSA_CMSG_DATA(header), &info, sizeof info);
  message.Control.len = static_cast<ULONG>(WSA_CMSG_SPACE(sizeof info));
}

/// Winsock exports no WSARecvMsg, and gives it out through any socket.
LPFN_WSARECVMSG find_receive_message(SOCKET socket) {
  GUID name = WSAID_WSARECVMSG;
  LPFN_WSARECVMSG function = nullptr;
  DWORD size = 0;
  ::WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name,
             static_cast<void*>(&function), sizeof function, &size, nullptr, nullptr);
  return function;
}

}  // namespace

std::vector<Interface> network_interfaces() {
  constexpr ULONG flags =
      GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
  std::vector<IP_ADAPTER_ADDRESSES> room;
  ULONG size = 0;
  ULONG outcome = ERROR_BUFFER_OVERFLOW;
  while (outcome == ERROR_BUFFER_OVERFLOW) {
    room.resize(size / sizeof(IP_ADAPTER_ADDRESSES) + 1);
    outcome = ::GetAdaptersAddresses(AF_UNSPEC, flags, nullptr, room.data(), &size);
  }
  std::vector<Interface> interfaces;
  if (outcome != NO_ERROR) return interfaces;
  for (const IP_ADAPTER_ADDRESSES* adapter = room.data(); adapter; adapter = adapter->Next) {
    const IFTYPE type = adapter->IfType;
    if (adapter->OperStatus != IfOperStatusUp || type == IF_TYPE_SOFTWARE_LOOPBACK) continue;
    for (const auto* entry = adapter->FirstUnicastAddress; entry; entry = entry->Next) {
      if (const auto found = interface_of(*entry, type != IF_TYPE_PPP && type != IF_TYPE_TUNNEL)) {
        interfaces.push_back(*found);
      }
    }
  }
  return interfaces;
}

void ignore_unreachable_peers(std::intptr_t socket) {
  BOOL report = FALSE;
  DWORD size = 0;
  ::WSAIoctl(static_cast<SOCKET>(socket), SIO_UDP_CONNRESET, &report, sizeof(report), nullptr, 0,
             &size, nullptr, nullptr);
}

void report_local_addresses(std::intptr_t socket, bool v6) {
  const DWORD on = 1;
  const auto* value = reinterpret_cast<const char*>(&on);
  // Here a socket of both families needs both.
  ::setsockopt(static_cast<SOCKET>(socket), IPPROTO_IP, IP_PKTINFO, value, sizeof on);
  if (v6) ::setsockopt(static_cast<SOCKET>(socket), IPPROTO_IPV6, IPV6_PKTINFO, value, sizeof on);
}

std::optional<Arrival> receive_from(std::intptr_t socket, std::span<std::uint8_t> buffer,
                                    void* sender, std::size_t sender_capacity) {
  static const LPFN_WSARECVMSG receive_message = find_receive_message(static_cast<SOCKET>(socket));
  WSABUF piece{static_cast<ULONG>(buffer.size()), reinterpret_cast<char*>(buffer.data())};
  Control control;
  WSAMSG message{static_cast<sockaddr*>(sender),
                 static_cast<INT>(sender_capacity),
                 &piece,
                 1,
                 {static_cast<ULONG>(control.bytes.size()), control.bytes.data()},
                 0};
  DWORD size = 0;
  if (receive_message(static_cast<SOCKET>(socket), &message, &size, nullptr, nullptr) != 0) {
    return ::WSAGetLastError() == WSAEMSGSIZE ? std::optional(Arrival{buffer.size()})
                                              : std::nullopt;
  }

  Arrival arrival{size};
  for (WSACMSGHDR* header = WSA_CMSG_FIRSTHDR(&message); header;
       header = WSA_CMSG_NXTHDR(&message, header)) {
    if (header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO) {
      arrival.local = v4_interface(WSA_CMSG_DATA(header) + offsetof(IN_PKTINFO, ipi_addr), {}).ip;
    } else if (header->cmsg_level == IPPROTO_IPV6 && header->cmsg_type == IPV6_PKTINFO) {
      std::memcpy(arrival.local.data(), WSA_CMSG_DATA(header) + offsetof(IN6_PKTINFO, ipi6_addr),
                  arrival.local.size());
    }
  }
  return arrival;
}

void send_from(std::intptr_t socket, const Ip& local, std::span<const std::uint8_t> bytes,
               const void* receiver, std::size_t receiver_size) {
  WSABUF piece{static_cast<ULONG>(bytes.size()),
               reinterpret_cast<char*>(const_cast<std::uint8_t*>(bytes.data()))};
  Control control;
  WSAMSG message{static_cast<sockaddr*>(const_cast<void*>(receiver)),
                 static_cast<INT>(receiver_size),
                 &piece,
                 1,
                 {static_cast<ULONG>(control.bytes.size()), control.bytes.data()},
                 0};
  if (v4_interface(&local[12], {}).ip == local) {
    IN_PKTINFO info{};
    std::memcpy(&info.ipi_addr, &local[12], sizeof info.ipi_addr);
    attach(message, IPPROTO_IP, IP_PKTINFO, info);
  } else {
    IN6_PKTINFO info{};
    std::memcpy(&info.ipi6_addr, local.data(), local.size());
    attach(message, IPPROTO_IPV6, IPV6_PKTINFO, info);
  }
  DWORD size = 0;
  ::WSASendMsg(static_cast<SOCKET>(socket), &message, 0, &size, nullptr, nullptr);
}

}  // namespace phalanx::system
