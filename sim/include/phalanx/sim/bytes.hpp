#pragma once

// Byte buffers, their checksum, and a compact encoding for commands and setups.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phalanx {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// XXH3-64. It catches accidents, not forgeries.
std::uint64_t checksum(ByteView bytes, std::uint64_t seed = 0);

/// Sixteen lower-case hexadecimal digits.
std::string to_hex(std::uint64_t hash);

/// Appends compact, little-endian values to a buffer.
class ByteWriter {
 public:
  explicit ByteWriter(Bytes& out) : out_(out) {}

  template <std::unsigned_integral T>
  void fixed(T value) {
    for (std::size_t i = 0; i < sizeof(T); ++i) {
      out_.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
    }
  }
  /// Seven bits a byte, lowest first.
  void varint(std::uint64_t value);
  /// Zigzag, so that small negative numbers stay short.
  void signed_varint(std::int64_t value);
  void raw(ByteView bytes);
  /// The length, then the bytes.
  void blob(ByteView bytes);
  void text(std::string_view value) { blob(bytes_of(value)); }

 private:
  Bytes& out_;
};

/// Reads what ByteWriter wrote, from input that may be hostile. The first bad read fails the
/// reader, and every later read gives zero, so a decoder checks ok() once at its end.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  template <std::unsigned_integral T>
  T fixed() {
    std::uint64_t value = 0;
    const ByteView bytes = raw(sizeof(T));
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return static_cast<T>(value);
  }
  /// Fails on a value above `most`.
  template <std::unsigned_integral T = std::uint64_t>
  T varint(T most = std::numeric_limits<T>::max()) {
    return static_cast<T>(bounded_varint(most));
  }
  std::int64_t signed_varint();
  /// A number of items, which fails unless the bytes that remain could hold them.
  std::size_t count(std::size_t least_item_bytes = 1);
  ByteView raw(std::size_t size);
  ByteView blob() { return raw(count()); }
  std::string_view text() { return text_of(blob()); }

  /// Fails the reader, for a value that the caller finds invalid.
  void reject();
  [[nodiscard]] bool ok() const { return ok_; }
  /// Whether all of the input was read, and read well.
  [[nodiscard]] bool done() const { return ok_ && rest_.empty(); }
  [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

 private:
  std::uint64_t bounded_varint(std::uint64_t most);

  ByteView rest_;
  bool ok_ = true;
};

}  // namespace phalanx
