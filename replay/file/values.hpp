#pragma once

#include <optional>

#include "phalanx/sim/bytes.hpp"

namespace phalanx::replay {

inline void write_flag(ByteWriter& out, bool flag) { out.varint(flag ? 1 : 0); }
inline bool read_flag(ByteReader& in) { return in.varint(1U) == 1; }

template <class T>
void write_optional(ByteWriter& out, const std::optional<T>& number) {
  write_flag(out, number.has_value());
  if (number) out.varint(*number);
}

template <class T>
std::optional<T> read_optional(ByteReader& in) {
  if (!read_flag(in)) return std::nullopt;
  return in.varint<T>();
}

inline Bytes read_bytes(ByteReader& in) {
  const ByteView bytes = in.blob();
  return {bytes.begin(), bytes.end()};
}

}  // namespace phalanx::replay
