#pragma once

// The two ends of a reliable, ordered stream of messages. Each message is its length and its
// bytes, and a packet may carry any range of the stream.

#include <cstdint>
#include <optional>
#include <vector>

#include "phalanx/sim/bytes.hpp"

namespace phalanx::net {

/// How far a sender may run ahead of the first byte that has not arrived.
inline constexpr std::uint64_t stream_window_bytes = std::uint64_t{1} << 20;

struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  [[nodiscard]] bool empty() const { return begin >= end; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end - begin); }
};

/// Sorted ranges that do not touch.
class RangeSet {
 public:
  void add(Range range);
  void remove(Range range);
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
  /// The end of the range that begins at zero.
  [[nodiscard]] std::uint64_t prefix() const;

 private:
  std::vector<Range> ranges_;
};

class StreamSender {
 public:
  void push(ByteView message);

  /// Bytes that were pushed and are not known to have arrived.
  [[nodiscard]] std::size_t backlog_bytes() const;
  /// Whether something is lost, or new and within the window.
  [[nodiscard]] bool has_news() const;
  /// The offset of the first byte never sent.
  [[nodiscard]] std::uint64_t frontier() const { return sent_; }

  /// The next range to send, of at most `room` bytes. If few bytes from `repeat_from` on are
  /// unacknowledged, they ride along again, so that a loss costs no round trip.
  Range take(std::size_t room, std::optional<std::uint64_t> repeat_from);
  [[nodiscard]] ByteView view(Range range) const;

  void on_arrived(Range range);
  void on_lost(Range range);

 private:
  [[nodiscard]] std::uint64_t sendable_end() const;

  Bytes buffer_;
  std::uint64_t buffer_offset_ = 0;
  std::uint64_t sent_ = 0;
  RangeSet arrived_;
  RangeSet lost_;
};

class StreamReceiver {
 public:
  /// False if the sender has broken the rules.
  [[nodiscard]] bool accept(std::uint64_t offset, ByteView bytes);
  /// Appends the messages that are complete. False on one longer than `most_bytes`.
  [[nodiscard]] bool drain(std::size_t most_bytes, std::vector<Bytes>& messages);

 private:
  Bytes buffer_;
  std::uint64_t buffer_offset_ = 0;
  RangeSet arrived_;
};

}  // namespace phalanx::net
