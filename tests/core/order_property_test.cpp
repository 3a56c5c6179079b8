// On any map, every order ends in bounded time: done, or refused with a reason.

#include <fmt/format.h>

#include <map>
#include <set>

#include "phalanx/sim/random.hpp"
#include "tests/core/compass.hpp"

using namespace phalanx;
using namespace phalanx::test;

namespace {

constexpr int side_cells = 80;

std::string random_boxes(Random& random, const std::string& key, int count, bool thin,
                         const std::string& tail = {}) {
  std::string text = key + " = [";
  for (int box = 0; box < count; ++box) {
    int width = random.between(thin ? 1 : 5, thin ? 4 : 16);
    int height = random.between(6, thin ? 44 : 20);
    if (random.percent(50)) std::swap(width, height);
    const int x = random.between(0, side_cells - width);
    const int y = random.between(0, side_cells - height);
    text += fmt::format("[{}, {}, {}, {}{}], ", x, y, width, height, tail);
  }
  return text + "]\n";
}

Vec2 random_point(Random& random) {
  const int x = random.between(64, side_cells * 32 - 64);
  return at(x, random.between(64, side_cells * 32 - 64));
}

/// Whether a body can walk between two points, by a flood that shares no code with the routes.
bool is_joined(const World& world, Vec2 from, Vec2 to, Fixed radius) {
  constexpr int steps = side_cells * 2;
  const Ground& ground = world.grounds.land();
  const auto index_of = [](Vec2 point) {
    return (point.y.floor() + 8) / 16 * (steps + 1) + (point.x.floor() + 8) / 16;
  };
  std::vector<bool> reached((steps + 1) * (steps + 1));
  std::vector<int> frontier{index_of(from)};
  while (!frontier.empty()) {
    const int index = frontier.back();
    frontier.pop_back();
    const Vec2 point = at(index % (steps + 1) * 16, index / (steps + 1) * 16);
    if (reached[unsigned(index)] || !ground.fits(point, radius)) continue;
    if (index == index_of(to)) return ground.fits(to, radius);
    reached[unsigned(index)] = true;
    frontier.insert(frontier.end(), {index - 1, index + 1, index - steps - 1, index + steps + 1});
  }
  return false;
}

class Trial {
 public:
  explicit Trial(std::uint64_t seed) : random_(seed), town_(make_town()) {}

  /// Gives one order, and follows it to its end. True if it was done.
  bool play_order() {
    const Verb verbs[] = {Verb::move,   Verb::move,  Verb::attack_move, Verb::attack,
                          Verb::attack, Verb::build, Verb::cast,        Verb::harvest};
    const Verb verb = verbs[random_.below(std::size(verbs))];
    const std::string group = verb == Verb::build || verb == Verb::harvest ? "crew"
                              : verb == Verb::cast                         ? "caster"
                                                                           : "army";
    const std::vector<EntityId> targets = town_.ids(verb == Verb::harvest ? "source" : "foes");
    Action action{.verb = verb, .at = reachable_point(town_.slot(group))};
    if (verb == Verb::build) action.subject = town_.type("farm");
    if (verb == Verb::cast) action.subject = town_.ability("watch");
    if (verb == Verb::attack || verb == Verb::harvest) {
      if (targets.empty()) return false;
      action.target = targets[random_.below(std::uint32_t(targets.size()))];
    }
    const std::vector<Slot> members = town_.slots(group);
    std::vector<bool> had_way;
    had_way.reserve(members.size());
    for (const Slot slot : members) {
      had_way.push_back(is_joined(town_.world(), town_.units().position[slot], *action.at, 32_fx));
    }
    INFO("tick " << town_.tick() << ": " << name_of(verb) << " at " << action.at->x.floor() << ", "
                 << action.at->y.floor());
    town_.forget_events();
    town_.order(group, action);
    // A harvest goes on for ever, unless something follows it.
    if (verb == Verb::harvest) town_.order(group, {.verb = Verb::stop, .queue = true});
    std::map<Slot, Vec2> ended_at;
    REQUIRE(town_.run_until(
        [&] {
          for (const Slot slot : members) {
            if (town_.units().order[slot] == OrderKind::idle)
              ended_at.try_emplace(slot, town_.units().position[slot]);
          }
          return ended_at.size() == members.size();
        },
        2400));

    std::set<EntityId> refused;
    for (const LoggedEvent& event : town_.events(EventKind::refused)) refused.insert(event.unit);
    if (refused.count(EntityId::none) > 0) return false;
    for (std::size_t i = 0; i < members.size(); ++i) {
      CAPTURE(members[i]);
      const bool gave_up = refused.count(town_.units().id[members[i]]) > 0;
      if (verb == Verb::move || verb == Verb::attack_move) {
        REQUIRE((gave_up || has_arrived(members[i], ended_at, *action.at)));
        if (had_way[i] && refusals(town_, Refusal::way_blocked) == 0) REQUIRE_FALSE(gave_up);
      } else if (verb == Verb::attack) {
        REQUIRE((gave_up || town_.units().find(action.target) == 0));
      }
    }
    const EventKind result = verb == Verb::build  ? EventKind::built
                             : verb == Verb::cast ? EventKind::cast
                                                  : EventKind::gathered;
    if (group != "army")
      REQUIRE((!refused.empty() || !town_.events(result).empty() || has_lost_site()));
    return refused.empty();
  }

 private:
  /// In a lane, the last of a file stands farther off, close behind one that has arrived.
  static bool has_arrived(Slot slot, const std::map<Slot, Vec2>& ended_at, Vec2 goal) {
    return std::ranges::any_of(ended_at, [&](const auto& member) {
      return apart(member.second, goal) < 640 && apart(member.second, ended_at.at(slot)) < 96;
    });
  }

  /// A stone that is already in the air can fall on a new foundation.
  bool has_lost_site() {
    return std::ranges::any_of(town_.events(EventKind::founded), [&](const LoggedEvent& event) {
      return town_.units().find(event.unit) == 0;
    });
  }

  Town make_town() {
    Stage stage{.size = {side_cells, side_cells}, .fog = random_.percent(30)};
    stage.map += random_boxes(random_, "walls", random_.between(3, 9), true);
    stage.map += random_boxes(random_, "water", random_.between(1, 3), false);
    stage.map += random_boxes(random_, "plateaus", random_.between(1, 2), false, ", 1");
    Town bare("", {}, stage);
    std::string entries =
        "[types.farm]\nhp = 80\ntime = 2\n[types.mystic]\nweapons = []\nmana = "
        "5000\n[types.straw]\nbase = 'dummy'\nhp = 80\n"
        "[types.worker]\nhp = 100000\n";
    const auto open_point = [&] {
      for (;;) {
        const Vec2 point = random_point(random_);
        if (bare.world().grounds.land().fits(point, 160_fx)) return point;
      }
    };
    const Vec2 home = open_point();
    entries += unit("home", "mill", 0, open_point()) + "[types.mill]\naccepts = ['gold']\n";
    entries += unit("source", "mine", neutral_passive, open_point());
    for (int index = 0; index < 6; ++index)
      entries += unit("foes", index % 3 == 0 ? "straw" : "farm", 1, open_point());
    for (int index = 0; index < 3; ++index) entries += unit("own", "farm", 0, open_point());
    const char* const types[] = {"swordsman", "pikeman", "archer", "catapult", "hawk", "hero"};
    for (int kind = random_.between(1, 3); kind > 0; --kind) {
      const char* const type = types[random_.below(std::size(types))];
      entries += unit("army", type, 0, home, random_.between(1, 8));
    }
    entries += unit("crew", "worker", 0, home, random_.between(1, 3));
    entries += unit("caster", "mystic", 0, home);
    return Town(entries, Town::rich, stage);
  }

  /// Mostly.
  Vec2 reachable_point(Slot slot) {
    Vec2 point = random_point(random_);
    const int tries = random_.percent(85) ? 20 : 0;
    for (int tried = 0;
         tried < tries && !is_joined(town_.world(), town_.units().position[slot], point, 32_fx);
         ++tried) {
      point = random_point(random_);
    }
    return point;
  }

  Random random_;
  Town town_;
};

void play_trials(std::uint64_t first_seed, std::uint64_t count) {
  constexpr std::uint64_t orders = 10;
  std::uint64_t done = 0;
  for (std::uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
    CAPTURE(seed);
    CHECK_NOTHROW([&] {
      Trial trial(seed);
      for (std::uint64_t order = 0; order < orders; ++order) done += trial.play_order() ? 1U : 0U;
    }());
  }
  // Refusing everything would pass all of the rest.
  CHECK(done > count * orders / 2);
}

}  // namespace

TEST_CASE("On random maps every order ends in bounded time, done or refused") {
  play_trials(1, 40);
}

TEST_CASE("Orders end on the maps that have the rarer traps") {
  const auto [seed, trap] = GENERATE(table<std::uint64_t, std::string>({
      {248, "members of a party meet head-on in a corridor"},
      {635, "two of them step to and fro there"},
      {734, "one steps to and fro beside its place"},
      {886, "a route joins another at a corner"},
      {1050, "a place lies under a building that nobody had seen"},
      {1523, "those who have arrived fill the lane to a place"},
  }));
  INFO(trap);
  Trial trial(seed);
  for (int order = 0; order < 10; ++order) trial.play_order();
}

TEST_CASE("On many more random maps every order ends in bounded time", "[.soak]") {
  play_trials(100, 1000);
}
