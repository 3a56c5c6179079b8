#pragma once

// Running a game's bots in a match without a network.

#include <memory>
#include <span>
#include <vector>

#include "phalanx/replay/save.hpp"

namespace phalanx::replay {

/// Who sends the commands of a match without people.
enum class Players : std::uint8_t {
  as_seated,  ///< Bots on the seats that ask for one.
  bots,       ///< A bot on every seat.
  random,     ///< Commands of every kind, sensible or not, from every seat.
};

/// The bots that one process runs.
class Bots {
 public:
  /// Seats the bots, each with its memory if `memories` has it. Their own seeds follow from the
  /// setup and `seed`, so a match and its saves go the same way in every process.
  static Result<Bots> for_seats(const Header& header, const Simulation& simulation,
                                std::span<const BotMemory> memories = {},
                                Players players = Players::as_seated, std::uint64_t seed = 0);

  /// False if the game has no bot of that kind.
  bool add(const Simulation& simulation, PlayerId player, BotKind kind, std::uint64_t seed);

  /// Appends what the bots send before the next step.
  void think(const Simulation& simulation, std::vector<Command>& commands);

  [[nodiscard]] std::vector<BotMemory> memories() const;
  [[nodiscard]] bool empty() const { return seated_.empty(); }

 private:
  struct Seated {
    PlayerId player;
    std::unique_ptr<Bot> bot;
  };

  std::vector<Seated> seated_;
  std::vector<Bytes> payloads_;
};

}  // namespace phalanx::replay
