#pragma once

#include <cstddef>
#include <functional>

#include "phalanx/sim/bytes.hpp"
#include "phalanx/sim/result.hpp"

namespace phalanx::replay {

/// The most that a snapshot may unpack to: room for well over a million entities.
inline constexpr std::size_t most_snapshot_bytes = std::size_t{1} << 30;

/// One zstd frame. Small inputs are packed tightly and large ones quickly.
Bytes compress(ByteView bytes);

/// Unpacks one untrusted frame of at most `most_bytes`. Memory grows with what the frame really
/// holds, never with what it claims.
Result<Bytes> decompress(ByteView frame, std::size_t most_bytes = most_snapshot_bytes);

/// Appends a frame that leaves out what `bytes` shares with `base`, which may be empty.
/// `between_slices` is called every few milliseconds of work.
void pack(ByteView bytes, ByteView base, Bytes& out,
          const std::function<void()>& between_slices = {});

/// The inverse of pack(), bounded as decompress() is.
Result<Bytes> unpack(ByteView frame, ByteView base, std::size_t most_bytes);

}  // namespace phalanx::replay
