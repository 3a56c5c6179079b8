#include "core/effects/timers.hpp"
#include "tests/core/spellbook.hpp"

namespace phalanx::test {
namespace {

/// A mage whose ability `hex` applies the status of these keys to any unit, and a victim.
Coven hexed(const std::string& keys, const std::string& more = "",
            const std::string& victim = "swordsman") {
  return Coven(mage_with("'hex'") +
               "[abilities.hex]\naim = 'unit'\nrange = 4000\neffect = { apply = 'hex' "
               "}\n[statuses.hex]\nduration = 2\n" +
               keys + "\n" + more + unit("mage", "mage", 1, 2800, 1800) +
               unit("mage2", "mage", 1, 2900, 1800) + unit("victim", victim, 0, 400, 400));
}

TEST_CASE("a status changes any stat while it lasts, and the unit keeps its share of hit points") {
  Coven coven = hexed(
      "bonus = { hp_percent = 100, mana = 40, hp_regeneration = 2, armour = -3, damage = 5, range "
      "= 30, "
      "speed = 30, sight_percent = -50, detection = 500, acquisition = 100, attack_speed_percent = "
      "200, turn_rate_percent = -50, damage_taken_percent = 25 }");
  coven.units().hp[coven.slot("victim")] = 210_fx;
  coven.cast_on("mage", "hex", "victim");
  const std::pair<Stat, double> expected[] = {{Stat::hp, 840},
                                              {Stat::mana, 40},
                                              {Stat::hp_regeneration, 2},
                                              {Stat::armour, -1},
                                              {Stat::damage, 17.5},
                                              {Stat::range, 120},
                                              {Stat::speed, 300},
                                              {Stat::sight, 700},
                                              {Stat::detection, 500},
                                              {Stat::acquisition, 700},
                                              {Stat::attack_speed, 20.0 / 9},
                                              {Stat::turn_rate, 450},
                                              {Stat::damage_taken, 125}};
  for (const auto& [stat, value] : expected) {
    INFO(name_of(stat));
    CHECK(std::abs(coven.stat("victim", stat) - value) < 0.01);
  }
  CHECK(coven.hp("victim") == 420);
  coven.step(40);
  CHECK(coven.stat("victim", Stat::hp) == 420);
  CHECK(coven.hp("victim") == 212);
  const Slot victim = coven.slot("victim");
  CHECK(&coven.world().type_of(victim) == &coven.world().rules.types[coven.units().type[victim]]);
}

TEST_CASE("a status's sight and detection reach the fog") {
  Coven coven = hexed("bonus = { detection = 900 }", unit("ghost", "shade", 1, 900, 400));
  CHECK_FALSE(coven.view().info(coven.id("ghost")));
  coven.cast_on("mage", "hex", "victim");
  coven.step(2);
  CHECK(coven.view().info(coven.id("ghost")));
}

TEST_CASE("a crowd at four times its speed neither overlaps nor depends on the threads") {
  const std::string entries =
      "[statuses.haste]\nbonus = { speed_percent = 300 }\n[types.racer]\nbase = 'worker'\nstatuses "
      "= ['haste']\n" +
      unit("east", "racer", 0, 900, 1000, 600) + unit("west", "racer", 0, 2200, 1000, 600);
  Arena one(entries);
  Arena four(entries, {}, {.threads = 4});
  for (Arena* arena : {&one, &four}) {
    arena->order("east", Verb::move, at(2200, 1000));
    arena->order("west", Verb::move, at(900, 1000));
    arena->step(30);
  }
  CHECK(one.world().grid.drift() == 38_fx);
  CHECK(one.match().hash() == four.match().hash());
}

TEST_CASE("each rule of stacking") {
  const auto after_three = [](const std::string& rule) {
    Coven coven = hexed("bonus = { armour = 10 }\n" + rule);
    for (const char* caster : {"mage", "mage", "mage2"}) coven.cast_on(caster, "hex", "victim");
    const double armour = coven.stat("victim", Stat::armour);
    coven.run_until([&] { return !coven.has("victim", "hex"); }, 200);
    return std::pair(armour, coven.tick());
  };
  CHECK(after_three("") == std::pair(12.0, Tick{43}));
  CHECK(after_three("stacking = 'extend'") == std::pair(12.0, Tick{121}));
  CHECK(after_three("stacking = 'stack'") == std::pair(32.0, Tick{43}));
  CHECK(after_three("stacking = 'stack'\nmax_stacks = 2") == std::pair(22.0, Tick{43}));
  CHECK(after_three("stacking = 'separate'") == std::pair(22.0, Tick{43}));
}

TEST_CASE("of one group only the strongest status counts, stat by stat") {
  Coven coven = hexed("group = 'Wards'\nbonus = { armour = 5, damage = 1 }",
                      "[statuses.charm]\ngroup = 'wards'\nbonus = { armour = 3, damage = 4 "
                      "}\n[types.charmed]\nbase = 'swordsman'\nstatuses = ['charm']\n",
                      "charmed");
  coven.cast_on("mage", "hex", "victim");
  CHECK(coven.stat("victim", Stat::armour) == 7);
  CHECK(coven.stat("victim", Stat::damage) == 16.5);
}

TEST_CASE("a rooted unit keeps its order and fights what is in reach") {
  Coven coven = hexed("flags = ['rooted']", unit("post", "dummy", 1, 500, 400));
  coven.cast_on("mage", "hex", "victim");
  coven.step(10);
  CHECK(coven.lost_hp("post") > 0);
  CHECK(coven.ask("victim", {.verb = Verb::move, .at = at(400, 1400)}) == Refusal::none);
  coven.step(28);
  CHECK(coven.position("victim") == at(400, 400));
  coven.step(120);
  CHECK(coven.position("victim").y.floor() > 1300);
}

TEST_CASE("a disarmed unit keeps its target and lands nothing") {
  Coven coven = hexed("flags = ['disarmed']", unit("post", "dummy", 1, 500, 400));
  coven.order("victim", Verb::attack, "post");
  coven.cast_on("mage", "hex", "victim");
  coven.step(40);
  CHECK(coven.lost_hp("post") == 0);
  coven.step(30);
  CHECK(coven.lost_hp("post") > 0);
}

TEST_CASE("a silenced hero casts nothing, but still uses items") {
  Coven coven = hexed("flags = ['silenced']",
                      unit("hero", "hero", 0, 600, 400) + "hp = 100\nitems = ['potion']\n");
  coven.cast_on("mage", "hex", "hero");
  CHECK(coven.cast_on("hero", "mend", "hero") == Refusal::silenced);
  CHECK(coven.ask("hero", {.verb = Verb::use}) == Refusal::none);
  CHECK(coven.hp("hero") == 350);
}

TEST_CASE("invulnerability stops shots in flight and harmful statuses, but no help") {
  Coven coven(mage_with("'last_stand', 'mend'") + unit("mage", "mage", 0, 400, 400) + "hp = 500\n" +
              unit("adept", "frost_adept", 1, 900, 400));
  REQUIRE(coven.run_until([&] { return !coven.view().projectiles().empty(); }, 100));
  coven.cast("mage", "last_stand");
  CHECK(coven.cast_on("mage", "mend", "mage") == Refusal::none);
  coven.step(100);
  CHECK(coven.hp("mage") == 650);
  CHECK_FALSE(coven.has("mage", "chilled"));
}

TEST_CASE("a status pulses to its last tick, and then sets off its ending") {
  Coven coven =
      hexed("every = 0.5\npulse = { damage = 10 }\non_end = { damage = 100 }", "", "dummy");
  coven.cast_on("mage", "hex", "victim");
  coven.step(60);
  CHECK(coven.lost_hp("victim") == 140);
  CHECK(coven.hits_by(coven.id("mage")).size() == 5);
}

TEST_CASE("damage and walking break the statuses that say so") {
  Coven sleeper = hexed("flags = ['stunned']\nbroken_by = 'damage'");
  sleeper.cast_on("mage", "hex", "victim");
  sleeper.world().blows.push_back({EntityId::none, sleeper.slot("victim"), 1_fx, std::nullopt});
  REQUIRE(sleeper.has("victim", "hex"));
  sleeper.step();
  CHECK_FALSE(sleeper.has("victim", "hex"));

  Coven walker = hexed("broken_by = 'move'");
  walker.cast_on("mage", "hex", "victim");
  walker.step(5);
  REQUIRE(walker.has("victim", "hex"));
  walker.order("victim", Verb::move, at(900, 400));
  walker.step(5);
  CHECK_FALSE(walker.has("victim", "hex"));
}

TEST_CASE("the blow that ends a sprint has its bonus, and the next has none") {
  Coven coven(unit("stalker", "stalker", 0, 400, 400) + unit("post", "dummy", 1, 1400, 400));
  coven.cast("stalker", "sprint");
  coven.order("stalker", Verb::attack, "post");
  coven.await(EventKind::hit);
  CHECK(coven.lost_hp("post") >= 39);
  CHECK_FALSE(coven.has("stalker", "sprint"));
  coven.forget_events();
  coven.await(EventKind::hit);
  CHECK(coven.events(EventKind::hit).size() == 1);
}

TEST_CASE("an item's status comes and goes with it, and thorns do not answer thorns") {
  Coven coven(unit("ours", "hero", 0, 400, 400) + "items = ['thorn_mail']\n" +
              unit("theirs", "hero", 1, 500, 400) + "items = ['thorn_mail']\n");
  coven.ask("theirs", {.verb = Verb::stance, .subject = std::uint16_t(Stance::hold_fire)}, 1);
  coven.forget_events();
  coven.await(EventKind::hit);
  const std::vector<LoggedEvent> hits = coven.events(EventKind::hit);
  REQUIRE(hits.size() == 2);
  CHECK(hits[1].unit == coven.id("ours"));
  CHECK(hits[1].amount == hits[0].amount / 5);
  coven.ask("ours", {.verb = Verb::drop});
  coven.step(2);
  CHECK_FALSE(coven.has("ours", "thorns"));
}

TEST_CASE("research changes any stat, for the living and for those to come") {
  Coven coven("[research.blades]\ntime = 0.1\nbonus = { speed_percent = 10, hp = 80 }\n" +
              unit("forge", "forge", 0, 400, 400) + unit("barracks", "barracks", 0, 400, 1000) +
              unit("farm", "farm", 0, 900, 1000) + unit("ours", "swordsman", 0, 900, 400) +
              unit("theirs", "swordsman", 1, 2900, 1900));
  coven.ask("forge", {.verb = Verb::research, .subject = 0});
  coven.await(EventKind::researched);
  CHECK(coven.hp("ours") == 500);
  CHECK(coven.hp("theirs") == 420);
  coven.ask("barracks", Verb::train, "swordsman");
  CHECK(coven.view().info(coven.await(EventKind::trained).unit)->unit.hp == 500_fx);
  coven.step_with_cold_loads(1);
}

TEST_CASE("statuses last through a change of type") {
  Coven coven = hexed("flags = ['invisible']\nbonus = { hp = 560 }", "", "drake");
  coven.cast_on("mage", "hex", "victim");
  coven.cast("victim", "take_wing");
  CHECK(coven.world().type_of(coven.slot("victim")).flying);
  CHECK(coven.hp("victim") == 1120);
  coven.step_with_cold_loads(45);
  CHECK(coven.hp("victim") == 560);
  CHECK_FALSE(coven.info("victim").unit.veiled);
}

TEST_CASE("statuses that set each other off are cut short in every tick") {
  const std::string loop = "on_end = [{ apply = 'hex' }, { remove = 'hex' }]";
  const std::string flood =
      "on_end = [{ apply = 'hex' }, { remove = 'hex' }, { apply = 'hex' }, { remove = 'hex' }]";
  for (const std::string& keys : {loop, flood}) {
    Coven coven = hexed(keys, "[tuning]\neffects_per_tick = 2000\n");
    coven.cast_on("mage", "hex", "victim");
    coven.await(EventKind::effect_limit, 50);
    CHECK(coven.world().events.size() < 2500);
    CHECK(coven.world().pending_effects.empty());
    coven.step_with_cold_loads(2);
  }
}

TEST_CASE("a veil, a sprint and a lifetime in the timers of 0.1.0 load as statuses") {
  Coven old(unit("veiled", "swordsman", 0, 400, 400) + unit("sprinter", "stalker", 0, 600, 400) +
            unit("broken", "stalker", 0, 800, 400) + unit("ward", "ward", 0, 1000, 400));
  set_timer(old.world(), old.slot("veiled"), TimerKind::enchanted, 0, 30);
  old.units().set(old.slot("veiled"), Status::invisible, true);
  set_timer(old.world(), old.slot("sprinter"), TimerKind::sprinting, 0, 40);
  old.units().set(old.slot("sprinter"), Status::intangible, true);
  set_timer(old.world(), old.slot("broken"), TimerKind::sprinting, 0, 40);
  set_timer(old.world(), old.slot("ward"), TimerKind::lifetime, 0, 50);
  Coven coven(old.reloaded());
  CHECK(coven.info("veiled").effects.at(0).until == 30);
  CHECK(std::abs(coven.stat("sprinter", Stat::speed) - 378) < 0.1);
  CHECK(coven.info("broken").statuses.empty());
  CHECK(coven.await(EventKind::died).tick == 51);
  CHECK_FALSE(coven.info("veiled").unit.veiled);
  CHECK(coven.stat("sprinter", Stat::speed) == 270);
}

TEST_CASE("a snapshot with an impossible status is refused, and the match plays on") {
  Coven coven = hexed("bonus = { armour = 5 }");
  coven.cast_on("mage", "hex", "victim");
  Arena other = coven.reloaded();
  SECTION("level") { other.world().statuses.level[0] = 0; }
  SECTION("status") { other.world().statuses.status[0] = 9999; }
  SECTION("bearer") { other.world().statuses.unit[0] = EntityId{77}; }
  SECTION("spell") { other.world().spells.add(EffectId{1}, {}); }
  SECTION("berth") { other.world().berths.add(coven.id("victim"), coven.id("victim")); }
  Bytes snapshot;
  other.match().save(snapshot);
  CHECK_FALSE(coven.match().load(snapshot));
  CHECK(coven.stat("victim", Stat::armour) == 7);
}

}  // namespace
}  // namespace phalanx::test
