#include "tests/support/toy_game.hpp"

#include "phalanx/sim/random.hpp"

namespace phalanx::test {
namespace {

struct ToySetup {
  PlayerId players;
  std::uint32_t pieces;
  std::uint64_t seed;
};

Result<ToySetup> decode_toy_setup(ByteView bytes) {
  ByteReader in(bytes);
  const ToySetup setup{in.varint(max_players), in.varint(1U << 20), in.varint()};
  if (!in.done() || setup.players == 0 || setup.pieces == 0) return fail("not a toy setup");
  return setup;
}

class ToyBot : public Bot {
 public:
  ToyBot(PlayerId player, std::uint64_t seed) : player_(player), seed_(seed) {}

  void think(const Simulation& simulation, std::vector<Bytes>& payloads) override {
    Random random = Random::keyed(seed_, simulation.tick(), player_, 0);
    if (random.percent(25)) ByteWriter(payloads.emplace_back()).varint(random.below(100000));
  }

 private:
  PlayerId player_;
  std::uint64_t seed_;
};

class ToySimulation : public Simulation {
 public:
  ToySimulation(ToySetup setup, std::uint32_t revision, RunOptions options)
      : setup_(setup), revision_(revision), workers_(options) {
    for (std::uint32_t row = 0; row < pieces_.rows(); ++row) {
      id_[row] = row + 1;
      hp_[row] = 100;
    }
  }

  [[nodiscard]] Tick tick() const override { return *tick_; }

  void step(std::span<const Command> commands) override {
    for (const Command& command : commands) {
      const auto sender = std::uint64_t{command.player} << 8 | std::uint64_t(command.kind);
      *history_ = checksum(command.payload, *history_ + (sender << 32) + *tick_);
      ++commands_[command.player];
    }
    if (observer_) observer_("commands");
    Random random = Random::keyed(setup_.seed ^ *history_, *tick_, 0, revision_);
    position_[random.below(pieces_.rows())] += Vec2{1_fx, Fixed{random.between(-256, 256)}};
    ++*tick_;
    if (observer_) observer_("movement");
  }

  std::uint64_t hash() override { return state_.hash(workers_); }
  void save(Bytes& snapshot) const override { state_.save(snapshot); }
  Result<void> load(ByteView snapshot) override { return state_.load(snapshot); }

  [[nodiscard]] std::vector<Statistic> statistics() const override {
    std::vector<Statistic> figures;
    figures.reserve(setup_.players);
    for (PlayerId player = 0; player < setup_.players; ++player) {
      figures.push_back({player, "commands", commands_[player]});
    }
    return figures;
  }

  [[nodiscard]] std::unique_ptr<Bot> make_bot(PlayerId player, BotKind /*kind*/,
                                              std::uint64_t seed) const override {
    return std::make_unique<ToyBot>(player, seed);
  }

  void observe_phases(const std::function<void(std::string_view)>& observer) override {
    observer_ = observer;
  }

  bool inject_desync() override {
    hp_[0] += 1;
    return true;
  }

 private:
  ToySetup setup_;
  std::uint32_t revision_;
  Workers workers_;
  std::function<void(std::string_view)> observer_;

  State state_;
  Record match_{state_, "match"};
  Value<Tick> tick_{match_, "tick"};
  Value<std::uint64_t> history_{match_, "history"};
  Table players_{state_, "player", 256, 256};
  Column<std::uint32_t> commands_{players_, "commands"};
  Table pieces_{state_, "piece", setup_.pieces, setup_.pieces};
  Column<std::uint32_t> id_{pieces_, "id"};
  Column<std::uint32_t> hp_{pieces_, "hp"};
  Column<Vec2> position_{pieces_, "position"};
};

}  // namespace

Bytes ToyGame::setup(PlayerId players, std::uint32_t pieces, std::uint64_t seed) {
  Bytes bytes;
  ByteWriter out(bytes);
  out.varint(players);
  out.varint(pieces);
  out.varint(seed);
  return bytes;
}

Result<MatchInfo> ToyGame::inspect(ByteView setup) const {
  return decode_toy_setup(setup).map([](const ToySetup& toy) {
    return MatchInfo{.title = "toy", .seats = std::vector<Seat>(toy.players)};
  });
}

Result<std::unique_ptr<Simulation>> ToyGame::create(ByteView setup, RunOptions options) const {
  return decode_toy_setup(setup).map([&](const ToySetup& toy) -> std::unique_ptr<Simulation> {
    return std::make_unique<ToySimulation>(toy, revision_, options);
  });
}

}  // namespace phalanx::test
