#pragma once

#include <deque>

#include "net/match/entry.hpp"

namespace phalanx::net {

/// Roughly what it takes on the wire.
std::size_t weight_of(const Request& request);

/// Requests in order, with their total weight.
class RequestQueue {
 public:
  /// Whether the request is of a size that is allowed, and keeps the queue within `shares` times
  /// what one sender may have under way.
  [[nodiscard]] bool has_room(const Request& request, std::size_t shares = 1) const;
  void push(Request request);
  Request pop();

  [[nodiscard]] bool empty() const { return queue_.empty(); }
  [[nodiscard]] std::size_t size() const { return queue_.size(); }
  [[nodiscard]] const Request& operator[](std::size_t place) const { return queue_[place]; }

 private:
  std::deque<Request> queue_;
  std::size_t bytes_ = 0;
};

/// A peer's own requests, numbered as the log counts them. Each is kept until it is in a final
/// entry, and the latest beyond that, in case all who held that entry crash.
class Outbox {
 public:
  /// False if it is too large, or too many are under way.
  [[nodiscard]] bool push(Request request);
  /// The final entries hold `applied` requests of `member`.
  void settle(MemberId member, std::uint64_t applied);
  /// A new sequencer's log holds `applied` requests of this peer, which it knows as `member`.
  void resume(MemberId member, std::uint64_t applied);

  [[nodiscard]] std::uint64_t first() const { return first_; }
  [[nodiscard]] std::uint64_t end() const { return first_ + pending_.size(); }
  [[nodiscard]] const Request& at(std::uint64_t number) const {
    return pending_[static_cast<std::size_t>(number - first_)];
  }

 private:
  RequestQueue settled_;
  RequestQueue pending_;
  std::uint64_t first_ = 0;
  MemberId member_ = 0;
};

}  // namespace phalanx::net
