#pragma once

// Listing matches on the local network. To announce a match is to invite everyone there.

#include <string>
#include <vector>

#include "phalanx/net/udp.hpp"

namespace phalanx::net {

struct LanMatch {
  std::string title;
  std::string host_name;
  std::uint8_t players = 0;
  bool started = false;
  std::string invite;
};

/// Broadcasts one announcement on each IPv4 network of this machine. Repeat it every second.
Result<void> announce_on_lan(const LanMatch& match);

/// Listens for announcements for `duration`, and sends nothing. Their text is safe to show.
Result<std::vector<LanMatch>> list_lan_matches(Duration duration);

}  // namespace phalanx::net
