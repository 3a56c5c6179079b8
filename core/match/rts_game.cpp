#include "core/content/setup.hpp"
#include "core/match/match.hpp"

namespace phalanx::core {
namespace {

class RtsGame final : public Game {
 public:
  [[nodiscard]] std::string_view name() const override { return "phalanx"; }
  [[nodiscard]] std::uint32_t revision() const override { return 1; }

  [[nodiscard]] Result<MatchInfo> inspect(ByteView setup) const override {
    return decode_setup(setup).and_then(scenario_of).map([](const Scenario& scenario) {
      MatchInfo info{scenario.title, {}, ticks_per_second, scenario.tick_limit};
      for (const PlayerSetup& player : scenario.players) info.seats.push_back(player.seat);
      return info;
    });
  }

  [[nodiscard]] Result<std::unique_ptr<Simulation>> create(ByteView setup,
                                                           RunOptions options) const override {
    Result<Scenario> scenario = decode_setup(setup).and_then(scenario_of);
    if (!scenario) return fail(scenario.error());
    return Match::create(std::move(*scenario), options);
  }

  [[nodiscard]] Result<Bytes> with_seats(ByteView bytes,
                                         std::span<const Seat> seats) const override {
    return decode_setup(bytes).map([&](Setup setup) {
      setup.seats.assign(seats.begin(), seats.end());
      return encode_setup(setup);
    });
  }
};

}  // namespace
}  // namespace phalanx::core

namespace phalanx {

const Game& rts_game() {
  static const core::RtsGame game;
  return game;
}

}  // namespace phalanx
