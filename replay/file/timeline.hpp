#pragma once

#include "replay/file/chunks.hpp"
#include "replay/file/payloads.hpp"

namespace phalanx::replay {

/// Folds the chunks after the header into a file's contents, refusing any that do not fit.
/// A chunk that is refused leaves the contents as they were.
class Timeline {
 public:
  explicit Timeline(Contents& contents) : contents_(contents) {}

  Result<void> add(const Chunk& chunk);
  [[nodiscard]] bool ended() const { return ended_; }

 private:
  Result<void> add_steps(ByteReader& in);
  Result<void> add_state(const Chunk& chunk, ByteReader& in);
  Result<void> add_end(const Chunk& chunk, ByteReader& in);
  void drop_after(Tick last_kept);

  Contents& contents_;
  std::vector<IndexEntry> index_;
  bool ended_ = false;
};

}  // namespace phalanx::replay
