#include "tests/core/town.hpp"

namespace phalanx::test {
namespace {

std::string hero_with(const std::string& items, const std::string& name = "hero", int x = 1000,
                      int y = 1000) {
  return unit(name, "hero", 0, x, y) + "items = [" + items + "]\n";
}

const std::string six_bucklers = "'buckler', 'buckler', 'buckler', 'buckler', 'buckler', 'buckler'";

}  // namespace

TEST_CASE("experience is split among the heroes within 1,200 that the killer shares with") {
  Town town("[types.dummy_prize]\nbase = 'dummy'\nlevel = 4\n" +
                unit("near", "hero", 0, 1000, 400) + unit("far", "hero", 0, 2210, 1000) +
                unit("ally", "hero", 1, 1000, 1800) + unit("stranger", "hero", 2, 200, 1000) +
                unit("killer", "dummy", 0, 1100, 1000) +
                unit("prize", "dummy_prize", neutral_victim, 1000, 1000) +
                unit("own", "swordsman", 0, 900, 300) + alliance(0, 1, "'shared_xp'"),
            {}, {.players = 3});
  town.slay("prize", town.id("killer"));
  town.slay("own", town.id("killer"));
  CHECK(town.info("near").experience.done == 60);
  CHECK(town.info("ally").experience.done == 60);
  CHECK(town.info("far").experience.done == 0);
  CHECK(town.info("stranger").experience.done == 0);
}

TEST_CASE("levels add to a hero, lift it in a selection, and stop at the highest") {
  Town town("[types.prize]\nlevel = 21\n[types.jackpot]\nlevel = 1000\n" +
            unit("novice", "hero", 0, 2900, 1900) + hero_with("") +
            unit("prize", "prize", 1, 200, 1000) + unit("jackpot", "jackpot", 1, 200, 1100));
  town.slay("prize", town.id("hero"));
  const InfoPanel hero = town.info("hero");
  CHECK(hero.level == 3);
  CHECK(hero.experience.done == 30);
  CHECK(hero.unit.hp == 790_fx);
  CHECK(hero.max_mana == 290_fx);
  CHECK(hero.damage_bonus == 6);
  town.send(0, {.verb = Verb::select, .units = {{town.id("novice"), town.id("hero")}}});
  town.slay("jackpot", town.id("hero"));
  CHECK(town.view().focus() == town.id("hero"));
  CHECK(town.info("hero").level == 10);
}

TEST_CASE("a fallen hero is revived as the same entity, with its level and items") {
  Town town("[types.prize]\nlevel = 7\n" + hero_with("'amulet', 'potion'") +
            unit("altar", "altar", 0, 1600, 1024) + unit("hall", "hall", 0, 320, 320) +
            unit("prize", "prize", 1, 200, 1000) + unit("theirs", "altar", 1, 2600, 1800));
  const Action revive{.verb = Verb::revive, .target = town.id("hero")};
  const Action select{.verb = Verb::select, .units = town.ids("hero")};
  CHECK(town.ask("altar", revive) == Refusal::not_offered);
  town.slay("prize", revive.target);
  town.slay("hero");
  CHECK_FALSE(town.view().heroes().at(0).alive);
  CHECK(town.ask("altar", Verb::train, "hero") == Refusal::limit_reached);
  CHECK(town.ask("theirs", revive, 1) == Refusal::not_offered);
  town.ask("hall", Verb::train, "worker");
  CHECK(slot_of(town.await(EventKind::trained).unit) != slot_of(revive.target));
  town.send(0, select);
  CHECK(town.ask("altar", revive) == Refusal::none);
  CHECK(town.view().selection().empty());
  CHECK(town.ask("altar", revive) == Refusal::under_way);
  CHECK(town.funds() == Price{5000 - 70 - 200, 5000 - 50});

  Town loaded(town.reloaded());
  CHECK(loaded.await(EventKind::revived).unit == revive.target);
  const InfoPanel hero = loaded.info("hero");
  CHECK(hero.level == 2);
  CHECK(hero.inventory.size() == 2);
  CHECK(hero.unit.hp == 870_fx);
  loaded.send(0, select);
  loaded.step();
  CHECK(loaded.view().focus() == revive.target);
}

TEST_CASE("a soldier and a hero right-click an item, and the hero fetches it") {
  Town town("[types.swordsman]\npriority = 99\n" + hero_with("") +
            unit("man", "swordsman", 0, 1000, 1100) +
            unit("item", "whetstone", neutral_passive, 1600, 1000));
  town.send(0, {.verb = Verb::select, .units = {{town.id("man"), town.id("hero")}}});
  town.send(0, {.verb = Verb::smart, .target = town.id("item")});
  town.step();
  REQUIRE(town.view().focus() == town.id("man"));
  CHECK(town.order_of("man") == OrderKind::move);
  town.await(EventKind::picked_up, 100);
  CHECK(town.info("hero").damage_bonus == 6);
  CHECK(town.slots("item").empty());
}

TEST_CASE("a full inventory loses nothing") {
  Town town(hero_with(six_bucklers) + hero_with("'potion'", "friend", 1100, 1000) +
            unit("item", "potion", neutral_passive, 1000, 1100) +
            unit("shop", "shop", neutral_passive, 700, 1000));
  CHECK(town.info("hero").armour == 16);
  CHECK(town.ask("hero", {.verb = Verb::smart, .target = town.id("item")}) ==
        Refusal::inventory_full);
  CHECK(town.ask("friend", {.verb = Verb::give, .target = town.id("hero")}) ==
        Refusal::inventory_full);
  CHECK(town.ask("hero",
                 {.verb = Verb::buy, .target = town.id("shop"), .subject = town.type("potion")}) ==
        Refusal::inventory_full);
  CHECK(town.slots("item").size() == 1);
  CHECK(town.info("friend").inventory.size() == 1);
  CHECK(town.funds() == Town::rich);
}

TEST_CASE("a use spends a charge, and a failed use does not") {
  Town town(hero_with("'potion', 'potion', 'buckler'"));
  const auto use = [&](std::uint16_t slot) {
    return town.ask("hero", {.verb = Verb::use, .subject = slot});
  };
  CHECK(use(0) == Refusal::not_needed);
  CHECK(use(2) == Refusal::no_such_ability);
  CHECK(use(3) == Refusal::no_item);
  town.units().hp[town.slot("hero")] = 100_fx;
  town.order("hero", Verb::move, at(2000, 1000));
  CHECK(use(0) == Refusal::none);
  CHECK(town.info("hero").unit.hp == 350_fx);
  CHECK(town.order_of("hero") == OrderKind::move);
  CHECK(use(1) == Refusal::not_ready);
  CHECK(town.info("hero").inventory.size() == 2);
  CHECK(town.info("hero").inventory.at(0).slot == 1);
}

TEST_CASE("an item keeps its charges when it is dropped and given, and sells for their share") {
  Town town(hero_with("'ward_kit'") + hero_with("", "friend", 1500, 1000) +
            unit("shop", "shop", neutral_passive, 2600, 1000));
  town.ask("hero", {.verb = Verb::use, .at = at(1000, 1900)});
  town.await(EventKind::cast);
  town.ask("hero", {.verb = Verb::drop, .at = at(600, 600)});
  town.await(EventKind::dropped);
  const UnitView item = town.view().units().back();
  CHECK(item.position == at(600, 600));
  town.ask("friend", {.verb = Verb::pick_up, .target = item.id});
  town.await(EventKind::picked_up);
  town.ask("hero", {.verb = Verb::move, .at = at(1000, 1000)});
  town.step(50);
  town.ask("friend", {.verb = Verb::give, .target = town.id("hero")});
  town.await(EventKind::picked_up);
  CHECK(town.info("friend").inventory.empty());
  CHECK(town.info("hero").inventory.at(0).charges == 2);
  CHECK(town.ask("hero", {.verb = Verb::sell, .target = town.id("friend")}) ==
        Refusal::wrong_target);
  town.ask("hero", {.verb = Verb::sell, .target = town.id("shop")});
  town.await(EventKind::sold);
  CHECK(town.gap("hero", "shop") <= 450);
  CHECK(town.funds().gold == 5000 + 40);
  CHECK(town.info("hero").inventory.empty());
}

TEST_CASE("dropping an item and taking it back heals nothing") {
  Town town("[types.hero]\nhp_regeneration = 0\n" + hero_with("'amulet'") + "hp = 325\n");
  CHECK(town.info("hero").unit.hp == 400_fx);
  town.ask("hero", {.verb = Verb::drop});
  CHECK(town.info("hero").unit.hp == 325_fx);
  town.ask("hero", {.verb = Verb::pick_up, .target = town.view().units().back().id});
  CHECK(town.info("hero").unit.hp == 400_fx);
}

TEST_CASE("a creep drops its item when it dies") {
  Town town(unit("ogre", "ogre", neutral_hostile, 1000, 1000) + "items = ['amulet']\n");
  town.slay("ogre");
  town.step();
  CHECK(town.view().units().at(0).type == town.type("amulet"));
}

TEST_CASE("a shop's stock is shared by all players, and comes back one at a time") {
  Town town(unit("camp", "mercenary_camp", neutral_passive, 1024, 1024) +
            unit("mine", "hare", 0, 700, 1024) + unit("theirs", "hare", 1, 1400, 1024) +
            unit("farm", "farm", 0, 200, 200));
  const Action hire{.verb = Verb::buy, .target = town.id("camp"), .subject = town.type("stalker")};
  CHECK(town.ask("theirs", hire, 1) == Refusal::no_food);
  CHECK(
      town.ask("mine", {.verb = Verb::buy, .target = hire.target, .subject = town.type("hero")}) ==
      Refusal::not_offered);
  CHECK(town.ask("mine", hire) == Refusal::none);
  CHECK(town.ask("mine", hire) == Refusal::none);
  CHECK(town.view().purse().food.used == 2);
  CHECK(town.funds().gold == 5000 - 2 * 110);
  CHECK(town.ask("theirs", hire, 1) == Refusal::out_of_stock);
  const auto stock = [&] { return town.view(1).command_card(hire.target).at(0).stock; };
  town.step(1190);
  CHECK(stock() == 0);
  town.step(10);
  CHECK(stock() == 1);
  town.step(1200);
  CHECK(stock() == 2);
}

TEST_CASE("a patron is at first the nearest, is remembered, and can be changed") {
  Town town(unit("shop", "shop", neutral_passive, 1024, 1024) + hero_with("", "first", 1424, 1024) +
            hero_with("", "second", 624, 1024) + hero_with("", "distant", 1024, 1700) +
            unit("pocketless", "worker", 0, 1024, 880));
  const EntityId shop = town.id("shop");
  town.step();
  CHECK(town.info("shop").patron == town.id("first"));
  town.order("second", Verb::move, at(850, 1024));
  town.step(40);
  CHECK(town.info("shop").patron == town.id("first"));
  CHECK(town.ask("distant", {.verb = Verb::patron, .target = shop}) == Refusal::no_patron);
  CHECK(town.ask("second", {.verb = Verb::patron, .target = shop}) == Refusal::none);

  const Action buy{.verb = Verb::buy, .subject = town.type("potion")};
  town.send(0, {.verb = Verb::select, .units = {{shop}}});
  town.send(0, buy);
  town.order("second", Verb::move, at(100, 1024));
  town.step(80);
  CHECK(town.info("second").inventory.size() == 1);
  CHECK(town.info("shop").patron == town.id("first"));
  CHECK(town.ask("shop", buy, 1) == Refusal::no_patron);
}

}  // namespace phalanx::test
