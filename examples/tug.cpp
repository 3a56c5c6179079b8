// A different game, without phalanx::core: a tug of war. Behind the Game and Simulation interfaces
// it has replays, networking and the determinism checker.
//
//     example_tug REPLAY

#include "must.hpp"
#include "phalanx/net/check.hpp"
#include "phalanx/replay/check.hpp"
#include "phalanx/replay/playback.hpp"
#include "phalanx/sim/random.hpp"

using namespace phalanx;

namespace {

class Puller : public Bot {
 public:
  explicit Puller(std::uint64_t seed) : seed_(seed) {}

  void think(const Simulation& match, std::vector<Bytes>& payloads) override {
    if (Random::keyed(seed_, match.tick(), 0, 0).percent(30)) payloads.emplace_back();
  }

 private:
  std::uint64_t seed_;
};

/// Any command is a pull, and the longer the rest before it, the harder.
class Tug : public Simulation {
 public:
  explicit Tug(RunOptions options) : workers_(options) {}

  void step(std::span<const Command> commands) override {
    ++*tick_;
    for (const Command& command : commands) {
      if (command.kind != CommandKind::game || command.player > 1 || outcome().decided) continue;
      const Tick rest =
          std::min<Tick>(*tick_ - std::exchange(pulled_at_[command.player], *tick_), 9);
      const Fixed pull = Fixed::from_int(static_cast<std::int32_t>(rest * rest));
      *rope_ += command.player == 0 ? -pull : pull;
    }
  }

  [[nodiscard]] Outcome outcome() const override {
    // The lines draw nearer, so every match ends.
    if (std::int64_t{abs(*rope_).floor()} + *tick_ / 4 < 400) return {};
    return {true, {*rope_ < 0_fx ? PlayerId{0} : PlayerId{1}}};
  }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(PlayerId /*player*/, BotKind /*kind*/,
                                              std::uint64_t seed) const override {
    return std::make_unique<Puller>(seed);
  }

  [[nodiscard]] Tick tick() const override { return *tick_; }
  std::uint64_t hash() override { return state_.hash(workers_); }
  void save(Bytes& snapshot) const override { state_.save(snapshot); }
  /// No value here serves as an index, so any snapshot of the right form is safe.
  Result<void> load(ByteView snapshot) override { return state_.load(snapshot); }

 private:
  Workers workers_;
  State state_;
  Record match_{state_, "match"};
  Value<Tick> tick_{match_, "tick"};
  Value<Fixed> rope_{match_, "rope"};
  Table players_{state_, "player", 2, 2};
  Column<Tick> pulled_at_{players_, "pulled_at"};
};

/// All of its matches are alike, so its setups are empty.
class TugGame : public Game {
 public:
  [[nodiscard]] std::string_view name() const override { return "tug"; }
  [[nodiscard]] std::uint32_t revision() const override { return 1; }
  [[nodiscard]] Result<MatchInfo> inspect(ByteView /*setup*/) const override {
    return MatchInfo{.title = "Tug of war", .seats = {{"left"}, {"right"}}};
  }
  [[nodiscard]] Result<std::unique_ptr<Simulation>> create(ByteView /*setup*/,
                                                           RunOptions options) const override {
    return std::make_unique<Tug>(options);
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) must<void>(fail("usage: example_tug REPLAY"));
  const TugGame game;
  const auto script =
      must(replay::play_script(game, Bytes{}, {.ticks = 5000, .players = replay::Players::bots}));

  // Again on other thread counts, restored from snapshots, and on three peers over a bad network.
  const auto finding = must(replay::check(game, script, {.extra_runs = {net::bad_network_run()}}));
  if (finding) must<void>(fail(describe(*finding)));

  must(replay::record_script(argv[1], game, script, replay::Overwrite::allowed));
  const auto file = must(replay::Replay::open(argv[1]));
  auto playback = must(replay::Playback::open(game, file));
  must(playback.seek(file.contents().last_tick));
  for (const PlayerId winner : playback.simulation().outcome().winners) {
    std::cout << "player " << +winner << " wins at tick " << playback.tick() << '\n';
  }
}
