#include "net/transport/stream.hpp"

#include <algorithm>

namespace phalanx::net {
namespace {

constexpr std::size_t most_repeated_bytes = 700;
constexpr std::size_t most_stream_gaps = 4096;
constexpr std::size_t most_varint_bytes = 10;

/// Gives back the room that a snapshot took.
void drop_front(Bytes& buffer, std::size_t count) {
  buffer.erase(buffer.begin(), buffer.begin() + static_cast<std::ptrdiff_t>(count));
  if (buffer.capacity() > 4 * buffer.size() + 65536) buffer.shrink_to_fit();
}

}  // namespace

void RangeSet::add(Range range) {
  if (range.empty()) return;
  const auto first = std::partition_point(ranges_.begin(), ranges_.end(),
                                          [&](Range held) { return held.end < range.begin; });
  auto last = first;
  for (; last != ranges_.end() && last->begin <= range.end; ++last) {
    range = {std::min(range.begin, last->begin), std::max(range.end, last->end)};
  }
  ranges_.insert(ranges_.erase(first, last), range);
}

void RangeSet::remove(Range range) {
  if (range.empty() || ranges_.empty()) return;
  std::vector<Range> kept;
  for (const Range held : ranges_) {
    const Range below{held.begin, std::min(held.end, range.begin)};
    const Range above{std::max(held.begin, range.end), held.end};
    if (!below.empty()) kept.push_back(below);
    if (!above.empty()) kept.push_back(above);
  }
  ranges_ = std::move(kept);
}

std::uint64_t RangeSet::prefix() const {
  return !ranges_.empty() && ranges_.front().begin == 0 ? ranges_.front().end : 0;
}

void StreamSender::push(ByteView message) { ByteWriter(buffer_).blob(message); }

std::size_t StreamSender::backlog_bytes() const {
  return Range{arrived_.prefix(), buffer_offset_ + buffer_.size()}.size();
}

std::uint64_t StreamSender::sendable_end() const {
  return std::min(buffer_offset_ + buffer_.size(), arrived_.prefix() + stream_window_bytes);
}

bool StreamSender::has_news() const { return !lost_.ranges().empty() || sent_ < sendable_end(); }

Range StreamSender::take(std::size_t room, std::optional<std::uint64_t> repeat_from) {
  Range range = lost_.ranges().empty() ? Range{sent_, sendable_end()} : lost_.ranges().front();
  if (repeat_from) {
    const std::uint64_t from = std::min(range.begin, std::max(*repeat_from, arrived_.prefix()));
    const Range all{from, sendable_end()};
    if (all.size() <= std::min(room, most_repeated_bytes)) range = all;
  }
  range.end = std::min(range.end, range.begin + room);
  lost_.remove(range);
  sent_ = std::max(sent_, range.end);
  return range;
}

ByteView StreamSender::view(Range range) const {
  return ByteView(buffer_).subspan(Range{buffer_offset_, range.begin}.size(), range.size());
}

void StreamSender::on_arrived(Range range) {
  arrived_.add(range);
  lost_.remove(range);
  // Dropping half at a time keeps the copying linear.
  const std::size_t done = Range{buffer_offset_, arrived_.prefix()}.size();
  if (done * 2 < buffer_.size()) return;
  drop_front(buffer_, done);
  buffer_offset_ += done;
}

void StreamSender::on_lost(Range range) {
  lost_.add(range);
  for (const Range arrived : arrived_.ranges()) {
    if (arrived.begin < range.end && arrived.end > range.begin) lost_.remove(arrived);
  }
}

bool StreamReceiver::accept(std::uint64_t offset, ByteView bytes) {
  const std::uint64_t complete = arrived_.prefix();
  if (offset > complete + stream_window_bytes) return false;
  const Range fresh{std::max(offset, complete), offset + bytes.size()};
  if (fresh.empty()) return true;
  buffer_.resize(std::max(buffer_.size(), Range{buffer_offset_, fresh.end}.size()));
  const ByteView source = bytes.last(fresh.size());
  std::copy(source.begin(), source.end(), &buffer_[Range{buffer_offset_, fresh.begin}.size()]);
  arrived_.add(fresh);
  return arrived_.ranges().size() <= most_stream_gaps;
}

bool StreamReceiver::drain(std::size_t most_bytes, std::vector<Bytes>& messages) {
  const ByteView complete =
      ByteView(buffer_).first(Range{buffer_offset_, arrived_.prefix()}.size());
  ByteView rest = complete;
  while (!rest.empty()) {
    ByteReader in(rest);
    const std::uint64_t length = in.varint();
    if (in.ok() ? length > most_bytes : rest.size() >= most_varint_bytes) return false;
    if (!in.ok() || length > in.remaining()) break;
    const ByteView message = in.raw(static_cast<std::size_t>(length));
    messages.emplace_back(message.begin(), message.end());
    rest = rest.last(in.remaining());
  }
  if (const std::size_t used = complete.size() - rest.size(); used > 0) {
    drop_front(buffer_, used);
    buffer_offset_ += used;
  }
  return true;
}

}  // namespace phalanx::net
