#pragma once

// What is inside each kind of chunk. docs/replays.md gives the same layouts for other programs.

#include "phalanx/replay/replay.hpp"
#include "replay/file/report_codec.hpp"

namespace phalanx::replay {

Bytes encode_header(FileKind kind, const Header& header, Tick first_tick);
/// Fills in the kind, the header and the first tick.
Result<void> decode_header(ByteView payload, Contents& contents);

/// A steps chunk is the tick that its first step leads to, and then steps to its end.
void encode_step(ByteWriter& out, std::span<const Command> commands, std::uint64_t hash);
RecordedStep decode_step(ByteReader& in, Tick tick);

struct StoredState {
  Tick tick = 0;
  std::uint64_t hash = 0;
  /// The chunk whose snapshot this one was packed against, or zero.
  std::uint64_t base_offset = 0;
  ByteView frame;
};

/// The frame is whatever the caller appends.
Bytes encode_state_head(Tick tick, std::uint64_t hash, std::uint64_t base_offset);
StoredState decode_state(ByteReader& in);

Bytes encode_chat(const ChatLine& line);
ChatLine decode_chat(ByteReader& in);

Bytes encode_bot(const BotMemory& bot);
BotMemory decode_bot(ByteReader& in);

Bytes encode_side(const DesyncSide& side);
Result<DesyncSide> decode_side(ByteView payload);

/// One for each anchor and keyframe in the file, superseded or not.
struct IndexEntry {
  Tick tick = 0;
  std::uint64_t offset = 0;
};

Bytes encode_end(const Outcome& outcome, std::span<const IndexEntry> index,
                 std::uint64_t own_offset);
Outcome decode_outcome(ByteReader& in);

}  // namespace phalanx::replay
