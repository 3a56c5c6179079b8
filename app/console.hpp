#pragma once

#include <string>

#include "phalanx/net/session.hpp"

namespace phalanx::app {

/// Lets a person at a terminal chat, and run the lobby and the match, by lines on stdin.
class Console {
 public:
  /// Carries out the lines that have been typed. Never blocks.
  void serve(net::Session& session);

 private:
  std::string typed_;
  bool closed_ = false;
};

/// One line, such as "2 Ann: seat 1, 412 ms, 9% loss, 5 ticks behind, slow link".
std::string describe(const net::Participant& participant);

}  // namespace phalanx::app
