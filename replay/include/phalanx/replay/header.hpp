#pragma once

// What identifies a match, and what its ticks are made of.

#include <cstdint>
#include <optional>
#include <string>

#include "phalanx/sim/simulation.hpp"

namespace phalanx::replay {

/// Rises when older programs could no longer read the files. docs/replays.md has the layout.
inline constexpr std::uint32_t format_version = 1;

/// What replays, saves and bundles begin with: all it takes to make the match again.
struct Header {
  std::string game;
  std::uint32_t revision = 0;
  /// The release of Phalanx that wrote the file.
  std::string version;
  Bytes setup;
  /// Kept beside the setup, so that a file can be described by a program that cannot play it.
  MatchInfo match;
  /// Whose peer wrote the file, in a network match.
  std::optional<PlayerId> recorded_by;
};

Result<Header> make_header(const Game& game, ByteView setup);

/// The header for playing on from an older file: what is recorded now is of this revision.
Header current(const Game& game, Header header);

/// A match at tick 0. Fails if the header is of another game, or of a later revision.
Result<std::unique_ptr<Simulation>> create_match(const Game& game, const Header& header,
                                                 RunOptions options = {});

/// One tick of a match: what went in, and the hash of what came out.
struct Step {
  std::vector<Command> commands;
  std::uint64_t hash = 0;
};

struct ChatLine {
  Tick tick = 0;
  /// None for a spectator.
  std::optional<PlayerId> player;
  std::string name;
  std::string text;

  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

}  // namespace phalanx::replay
