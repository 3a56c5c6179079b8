#pragma once

#include <string>
#include <vector>

#include "phalanx/net/datagram.hpp"
#include "phalanx/net/invite.hpp"

namespace phalanx::app {

/// A player's private key, and where the other players of the last match were, so that a rejoin
/// finds the match even when the invite's host is gone.
class IdentityFile {
 public:
  /// Makes the file if there is none. With an empty path, the identity lasts as long as the
  /// process.
  static Result<IdentityFile> open(const std::string& path);

  [[nodiscard]] const net::Identity& identity() const { return identity_; }
  /// None if the last match was another.
  [[nodiscard]] std::vector<net::Address> peers_of(const net::Secret& match) const;
  /// Writes only if something is new.
  Result<void> remember(const net::Secret& match, const std::vector<net::Address>& peers);

 private:
  [[nodiscard]] Result<void> write() const;

  std::string path_;
  net::Identity identity_ = net::new_identity();
  std::string match_;
  std::vector<net::Address> peers_;
};

/// Atomic, and readable by the owner alone.
Result<void> write_private_file(const std::string& path, const std::string& text);

}  // namespace phalanx::app
