// Holds one platform's build of the simulation to the hashes of a match that unpack.cpp wrote.
//
//   matrix_probe play MATCH SNAPSHOT        plays it all, and writes a snapshot from its middle
//   matrix_probe resume MATCH SNAPSHOT...   loads each snapshot and plays on for a while

#include <algorithm>
#include <cstdio>
#include <fstream>

#include "phalanx/core/game.hpp"
#include "phalanx/sim/text.hpp"

using namespace phalanx;

namespace {

#if defined(__EMSCRIPTEN__)
constexpr std::uint32_t play_threads = 1;
#else
constexpr std::uint32_t play_threads = 2;
#endif
constexpr Tick resumed_ticks = 40;
constexpr std::size_t most_file_bytes = std::size_t{1} << 28;

struct PinnedStep {
  std::vector<Command> commands;
  std::uint32_t low_hash = 0;
};

struct PinnedMatch {
  Bytes setup;
  std::vector<PinnedStep> steps;

  [[nodiscard]] Tick last_tick() const { return static_cast<Tick>(steps.size()); }
};

Result<PinnedMatch> decode_match(const Bytes& bytes) {
  ByteReader in(bytes);
  const auto blob = [&] {
    const ByteView view = in.blob();
    return Bytes(view.begin(), view.end());
  };
  PinnedMatch match{blob(), std::vector<PinnedStep>(in.count())};
  for (PinnedStep& step : match.steps) {
    step.commands.resize(in.count());
    for (Command& command : step.commands) {
      command = {in.fixed<PlayerId>(), CommandKind{in.fixed<std::uint8_t>()}, blob()};
    }
    step.low_hash = in.fixed<std::uint32_t>();
  }
  if (!in.done() || match.steps.empty()) return fail("not an unpacked match");
  return match;
}

Result<void> play_to(Tick tick, const PinnedMatch& match, Simulation& simulation) {
  while (simulation.tick() < tick) {
    const PinnedStep& step = match.steps[simulation.tick()];
    simulation.step(step.commands);
    if (static_cast<std::uint32_t>(simulation.hash()) != step.low_hash) {
      return fail("tick " + std::to_string(simulation.tick()) + " does not give the pinned hash");
    }
  }
  return {};
}

Result<void> play(const PinnedMatch& match, const std::string& snapshot_path) {
  const auto created = rts_game().create(match.setup, {.threads = play_threads});
  if (!created) return fail(created.error());
  Simulation& simulation = **created;
  if (auto played = play_to(match.last_tick() / 2, match, simulation); !played) return played;
  Bytes snapshot;
  simulation.save(snapshot);
  if (!(std::ofstream(snapshot_path, std::ios::binary) << text_of(snapshot) << std::flush)) {
    return fail("cannot write it");
  }
  return play_to(match.last_tick(), match, simulation).map([&] {
    std::printf("%s", to_hex(simulation.hash()).c_str());
  });
}

Result<void> resume(const PinnedMatch& match, const std::string& snapshot_path) {
  const auto created = rts_game().create(match.setup, {.vector_instructions = false});
  if (!created) return fail(created.error());
  Simulation& simulation = **created;
  const Tick middle = match.last_tick() / 2;
  return read_file(snapshot_path, most_file_bytes)
      .and_then([&](const Bytes& snapshot) { return simulation.load(snapshot); })
      .and_then([&]() -> Result<void> {
        if (simulation.tick() != middle) return fail("it is of another tick");
        return play_to(std::min(middle + resumed_ticks, match.last_tick()), match, simulation);
      });
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  if (words.size() < 4 || (words[1] != "play" && words[1] != "resume")) return 2;
  const auto match = read_file(words[2], most_file_bytes).and_then(decode_match);
  for (std::size_t i = 3; i < words.size(); ++i) {
    const Result<void> done = match.and_then([&](const PinnedMatch& pinned) {
      return words[1] == "play" ? play(pinned, words[i]) : resume(pinned, words[i]);
    });
    if (done) continue;
    std::fprintf(stderr, "%s %s: %s\n", words[1].c_str(), words[i].c_str(),
                 done.error().message.c_str());
    return 1;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
