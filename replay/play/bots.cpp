#include "phalanx/replay/bots.hpp"

#include <fmt/core.h>

namespace phalanx::replay {

Result<Bots> Bots::for_seats(const Header& header, const Simulation& simulation,
                             std::span<const BotMemory> memories) {
  Bots bots;
  for (std::size_t seat = 0; seat < header.match.seats.size(); ++seat) {
    const auto player = static_cast<PlayerId>(seat);
    if (!header.match.seats[seat].bot) continue;
    if (!bots.add(simulation, player, BotKind::player, checksum(header.setup, player))) {
      return fail(fmt::format("player {} asks for a bot, and the game has none", player));
    }
    for (const BotMemory& saved : memories) {
      if (saved.player != player) continue;
      if (auto loaded = bots.seated_.back().bot->load(saved.memory); !loaded) {
        return fail(fmt::format("the bot of player {}: {}", player, loaded.error().message));
      }
    }
  }
  return bots;
}

bool Bots::add(const Simulation& simulation, PlayerId player, BotKind kind, std::uint64_t seed) {
  std::unique_ptr<Bot> bot = simulation.make_bot(player, kind, seed);
  if (!bot) return false;
  seated_.push_back({player, std::move(bot)});
  return true;
}

void Bots::think(const Simulation& simulation, std::vector<Command>& commands) {
  for (const Seated& seated : seated_) {
    payloads_.clear();
    seated.bot->think(simulation, payloads_);
    for (Bytes& payload : payloads_) {
      commands.push_back({seated.player, CommandKind::game, std::move(payload)});
    }
  }
}

std::vector<BotMemory> Bots::memories() const {
  std::vector<BotMemory> all;
  all.reserve(seated_.size());
  for (const Seated& seated : seated_) all.push_back({seated.player, seated.bot->save()});
  return all;
}

}  // namespace phalanx::replay
