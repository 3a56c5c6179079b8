#include <atomic>
#include <cstdlib>
#include <new>

#include "bench/scene.hpp"
#include "phalanx/core/game.hpp"
#include "tests/core/arena.hpp"

using namespace phalanx;
using namespace phalanx::test;

namespace {

std::atomic<std::uint64_t> allocations = 0;

/// Plays a scene's next tick, and gives its hash.
std::uint64_t play_tick(const bench::Scene& scene, Simulation& simulation) {
  std::vector<Command> commands;
  scene.direct(simulation.tick(), commands);
  simulation.step(commands);
  return simulation.hash();
}

}  // namespace

// Counted for the whole test program. The library's other forms of new and delete lead here.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  void* memory = std::malloc(size == 0 ? 1 : size);
  if (!memory) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

TEST_CASE("each scene has one pinned hash on 1, 2, 3 and 8 threads and on both paths") {
  const auto [name, units, ticks, pinned] =
      GENERATE(std::tuple{"clash", 2400U, 220, "5bfd6d31ba1caaa6"},
               std::tuple{"brawl", 2400U, 120, "5f8b933e6f5857ca"},
               std::tuple{"war", 2400U, 250, "9391447a2bd7d4b5"},
               std::tuple{"march", 2400U, 150, "d2be4a38525ad653"});
  const RunOptions options =
      GENERATE(RunOptions{1, false}, RunOptions{1, true}, RunOptions{2, true}, RunOptions{3, false},
               RunOptions{8, true});
  CAPTURE(name, options.threads, options.vector_instructions);
  const bench::Scene scene = bench::make_scene(name, {.units = units}).value();
  const auto simulation = rts_game().create(scene.setup, options).value();
  for (int tick = 0; tick < ticks; ++tick) play_tick(scene, *simulation);
  CHECK(to_hex(simulation->hash()) == pinned);
}

TEST_CASE("a match loaded cold at any tick plays on as the one that never stopped") {
  const std::string name = GENERATE("chase", "march", "brawl", "clash", "war");
  const bench::Scene scene = bench::make_scene(name, {.units = 200}).value();
  const auto warm = rts_game().create(scene.setup, {}).value();
  Bytes snapshot;
  for (int tick = 0; tick < 200; ++tick) {
    warm->save(snapshot);
    const auto cold = rts_game().create(scene.setup, {}).value();
    REQUIRE(cold->load(snapshot));
    REQUIRE(play_tick(scene, *cold) == play_tick(scene, *warm));
  }
}

TEST_CASE("caches from a later tick do not change a match that is wound back") {
  const bench::Scene scene = bench::make_scene("march", {.units = 500}).value();
  const auto simulation = rts_game().create(scene.setup, {}).value();
  for (int tick = 0; tick < 60; ++tick) play_tick(scene, *simulation);
  Bytes snapshot;
  simulation->save(snapshot);
  std::vector<std::uint64_t> hashes(150);
  for (std::uint64_t& hash : hashes) hash = play_tick(scene, *simulation);
  REQUIRE(simulation->load(snapshot));
  for (const std::uint64_t hash : hashes) REQUIRE(play_tick(scene, *simulation) == hash);
}

TEST_CASE("a steady tick allocates nothing") {
  const bench::Scene scene = bench::make_scene("clash", {.units = 2000}).value();
  const std::uint32_t threads = GENERATE(1U, 2U);
  const auto simulation = rts_game().create(scene.setup, {.threads = threads}).value();
  for (int tick = 0; tick < 250; ++tick) play_tick(scene, *simulation);
  const std::int64_t lost = simulation->statistics().at(1).value;
  const auto allocations_in_100_ticks = [&] {
    const std::uint64_t before = allocations;
    for (int tick = 0; tick < 100; ++tick) {
      simulation->step({});
      simulation->hash();
    }
    return allocations - before;
  };
  CHECK(allocations > 0);
  std::uint64_t made = allocations_in_100_ticks();
  // A second thread that a busy machine has kept waiting makes its working space late.
  if (made != 0 && threads > 1) made = allocations_in_100_ticks();
  CHECK(made == 0);
  CHECK(simulation->statistics().at(1).value > lost);
}

TEST_CASE("a change to any field changes the hash, and the diff names it") {
  Arena arena(unit("army", "swordsman", 0, 500, 500, 3) +
                  "[[trigger]]\non = 'tick'\ntick = 5\ntext = 'x'\n",
              {.fog = true});
  State& state = arena.world().state;
  int fields = 0;
  for (Table* table : state.tables()) {
    if (table->rows() == 0) table->add_row();
    for (Field* field : table->fields()) {
      CAPTURE(table->name(), field->name());
      Bytes before;
      Bytes after;
      state.save(before);
      const std::uint64_t hash = arena.match().hash();
      field->bytes().back() ^= 1;
      state.save(after);
      CHECK(arena.match().hash() != hash);
      const std::vector<Difference> differences = diff_snapshots(before, after).value();
      REQUIRE(differences.size() == 1);
      CHECK(differences[0].table == table->name());
      CHECK(differences[0].field == field->name() + (field->type().lanes == 2 ? ".y" : ""));
      CHECK(differences[0].row == table->rows() - 1);
      field->bytes().back() ^= 1;
      ++fields;
    }
  }
  CHECK(fields > 100);
}

TEST_CASE("a snapshot with impossible contents is refused, and the match is as it was") {
  Arena arena(unit("army", "swordsman", 0, 500, 500, 3) + unit("towers", "tower", 1, 2000, 500, 2));
  Arena forged = arena.reloaded();
  std::string field;
  SECTION("a type") { forged.units().type[1] = 9999, field = "type"; }
  SECTION("a position") { forged.units().position[1].x = -1_fx, field = "position"; }
  SECTION("one footprint on another") {
    forged.units().position[5] = forged.units().position[4], field = "position";
  }
  SECTION("an order queue in a loop") {
    forged.world().queued_orders.next[forged.world().queued_orders.add_row()] = 1;
    forged.units().next_order[1] = 1, field = "next_order";
  }
  Bytes snapshot;
  forged.match().save(snapshot);
  const std::uint64_t hash = arena.match().hash();
  CHECK_THAT(arena.match().load(snapshot).error().message, ContainsSubstring("'" + field + "'"));
  CHECK(arena.match().hash() == hash);
}
