#include "tests/replay/faulty_game.hpp"

#include "phalanx/sim/random.hpp"

namespace phalanx::test {
namespace {

class MinerBot : public Bot {
 public:
  explicit MinerBot(std::uint64_t seed) : memory_(seed) {}

  void think(const Simulation& simulation, std::vector<Bytes>& payloads) override {
    const std::uint32_t choices = simulation.tick() < 60 ? FaultyGame::dig : 40;
    Random random(memory_);
    payloads.push_back({static_cast<std::uint8_t>(random.below(choices))});
    memory_ = random.next();
  }

  [[nodiscard]] Bytes save() const override {
    Bytes bytes;
    ByteWriter(bytes).varint(memory_);
    return bytes;
  }

  Result<void> load(ByteView memory) override {
    ByteReader in(memory);
    memory_ = in.varint();
    return in.done() ? Result<void>() : fail("not a miner's memory");
  }

 private:
  std::uint64_t memory_;
};

class Mine : public Simulation {
 public:
  Mine(Fault fault, RunOptions options) : fault_(fault), options_(options) {
    for (std::uint32_t row = 0; row < miners_.rows(); ++row) {
      id_[row] = 10 + row;
      hp_[row] = 100000;
    }
  }

  [[nodiscard]] Tick tick() const override { return *tick_; }

  void step(std::span<const Command> commands) override {
    for (const Command& command : commands) {
      if (command.payload == Bytes{FaultyGame::dig}) *digging_ = 1;
    }
    end_phase("commands");
    if (*digging_ != 0) walk();
    end_phase("routes");
    if (*digging_ != 0) loot();
    end_phase("loot");
    if (*digging_ != 0) cave_in();
    ++*tick_;
    end_phase("damage");
  }

  std::uint64_t hash() override { return state_.hash(workers_); }
  void save(Bytes& snapshot) const override { state_.save(snapshot); }

  Result<void> load(ByteView snapshot) override {
    Result<void> loaded = state_.load(snapshot);
    if (fault_ == Fault::picky_loader && *digging_ != 0) return fail("nobody digs here");
    return loaded;
  }

  [[nodiscard]] std::unique_ptr<Bot> make_bot(PlayerId /*player*/, BotKind /*kind*/,
                                              std::uint64_t seed) const override {
    return std::make_unique<MinerBot>(seed);
  }

  void observe_phases(const std::function<void(std::string_view)>& observer) override {
    observer_ = observer;
  }

 private:
  void end_phase(std::string_view phase) const {
    if (observer_) observer_(phase);
  }

  void walk() {
    if (route_cached_ || fault_ != Fault::unsaved_cache) ++depth_[2];
    route_cached_ = true;
  }

  void loot() {
    // With the fault, the miners are dealt out to the threads and the last thread's list wins.
    const std::uint32_t lists = fault_ == Fault::thread_order ? options_.threads : 1;
    ++gold_[(lists - 1) % miners_.rows()];
  }

  void cave_in() {
    static Random stray(1);
    Random keyed = Random::keyed(1, *tick_, id_[3], 0);
    const std::uint32_t roll = (fault_ == Fault::stray_random ? stray : keyed).below(1000);
    const bool rounds_up = fault_ == Fault::vector_path && !options_.vector_instructions;
    hp_[3] -= static_cast<std::int32_t>((rounds_up ? roll + 1 : roll) / 2);
  }

  Fault fault_;
  RunOptions options_;
  Workers workers_;
  std::function<void(std::string_view)> observer_;
  bool route_cached_ = false;

  State state_;
  Record match_{state_, "match"};
  Value<Tick> tick_{match_, "tick"};
  Value<std::uint8_t> digging_{match_, "digging"};
  Table miners_{state_, "miner", 4, 4};
  Column<std::uint32_t> id_{miners_, "id"};
  Column<std::uint32_t> depth_{miners_, "depth"};
  Column<std::uint32_t> gold_{miners_, "gold"};
  Column<std::int32_t> hp_{miners_, "hp"};
};

}  // namespace

Result<MatchInfo> FaultyGame::inspect(ByteView /*setup*/) const {
  return MatchInfo{.title = "mine", .seats = std::vector<Seat>(2, Seat{.bot = true})};
}

Result<std::unique_ptr<Simulation>> FaultyGame::create(ByteView /*setup*/,
                                                       RunOptions options) const {
  return std::make_unique<Mine>(fault_, options);
}

}  // namespace phalanx::test
