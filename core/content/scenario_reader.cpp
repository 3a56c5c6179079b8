#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/commands/verbs.hpp"
#include "core/content/built_in.hpp"
#include "core/content/document.hpp"
#include "core/content/map_reader.hpp"
#include "core/content/rules_file.hpp"

namespace phalanx::core {
namespace {

constexpr std::string_view neutral_names[] = {"hostile", "victim", "extra", "passive"};
constexpr std::string_view alliance_names[] = {"passive", "shared_vision", "shared_xp",
                                               "shared_control", "advanced_control"};
constexpr std::string_view player_kind_names[] = {"player", "neutral"};
constexpr std::string_view occasion_names[] = {"tick", "entered",  "selected", "deselected",
                                               "died", "gathered", "built",    "trained"};

constexpr std::size_t most_triggers = 4096;
constexpr std::int64_t most_funds = 1'000'000'000;
constexpr std::int64_t latest_tick = 2'000'000'000;
/// Commands may name points off the map: refusing them is the simulation's job.
constexpr std::int32_t farthest_coordinate = 1'000'000;

Vec2 read_point(const Entry& entry) {
  const std::span<const Entry> pair = entry.tuple(2);
  return {pair[0].fixed(-farthest_coordinate, farthest_coordinate),
          pair[1].fixed(-farthest_coordinate, farthest_coordinate)};
}

/// These keys share one field of an action, so a second would undo the first.
void check_one_subject(Section& command) {
  const Entry* first = nullptr;
  for (const std::string_view key : {"toward", "ability", "type", "research", "slot", "place"}) {
    const Entry* entry = command.find(key);
    if (entry && first) entry->reject(fmt::format("'{}' does not go with '{}'", key, first->key));
    if (entry) first = entry;
  }
}

class ScenarioReader {
 public:
  ScenarioReader(const SourceFinder& find, Scenario& scenario) : find_(find), scenario_(scenario) {}

  void read(const Entry& document) {
    Section in(document);
    const Entry classic{.kind = Entry::Kind::text, .file = document.file, .written = "classic"};
    const Entry* rules = in.find("rules");
    read_rules_file(find_(SourceKind::rules, rules ? *rules : classic), find_, scenario_.rules);
    read_rules(in, scenario_.rules);
    in.text("title", scenario_.title);
    in.whole("seed", scenario_.seed, 0, largest_written_seed);
    in.whole("ticks", scenario_.tick_limit, 0, latest_tick);
    in.duration("draw_after", scenario_.draw_tick);
    in.duration("clock", scenario_.clock_ticks);
    const Entry* map = in.find("map");
    const auto players = in.items("player");
    const auto alliances = in.items("alliance");
    const auto units = in.items("unit");
    const auto commands = in.items("command");
    const auto triggers = in.items("trigger");
    in.finish();

    read_map(map ? *map : in.require("map"), find_, scenario_);
    if (players.empty()) document.reject("a scenario needs at least one [[player]]");
    for (const Entry& player : players) read_player(player);
    for (const Entry& alliance : alliances) scenario_.alliances.push_back(read_alliance(alliance));
    for (const Entry& unit : units) scenario_.units.push_back(read_unit(unit));
    // Commands and triggers may name any trigger, and the units that it spawns.
    for (const Entry& trigger : triggers) declare_trigger(trigger);
    for (std::size_t i = 0; i < triggers.size(); ++i)
      read_trigger(triggers[i], scenario_.triggers[i]);
    for (const Entry& command : commands) scenario_.script.push_back(read_command(command, true));
    std::stable_sort(scenario_.script.begin(), scenario_.script.end(),
                     [](const auto& a, const auto& b) { return a.tick < b.tick; });
  }

 private:
  void read_player(const Entry& table) {
    if (scenario_.players.size() == max_players) table.reject("more than 60 players");
    PlayerSetup& player = scenario_.players.emplace_back();
    Section in(table);
    in.text("name", player.seat.name);
    in.whole("team", player.seat.team, 0, max_players);
    in.flag("bot", player.seat.bot);
    in.choice("kind", player.neutral, player_kind_names);
    in.whole("gold", player.funds.gold, 0, most_funds);
    in.whole("lumber", player.funds.lumber, 0, most_funds);
    if (const Entry* start = in.find("start")) {
      player.start = read_point(*start);
      if (!scenario_.terrain.contains(*player.start)) start->reject("'start' is off the map");
    }
    in.finish();
  }

  [[nodiscard]] Owner read_owner(const Entry& entry) const {
    if (entry.kind == Entry::Kind::text) {
      return static_cast<Owner>(neutral_hostile + entry.choice("owner", neutral_names));
    }
    return static_cast<Owner>(
        entry.whole(0, static_cast<std::int64_t>(scenario_.players.size()) - 1));
  }

  [[nodiscard]] AllianceSetup read_alliance(const Entry& table) const {
    Section in(table);
    AllianceSetup alliance{read_owner(in.require("from")), read_owner(in.require("toward"))};
    in.bits("set", alliance.set, alliance_names);
    in.bits("clear", alliance.clear, alliance_names);
    in.finish();
    return alliance;
  }

  GroupName declare_group(const Entry& name) {
    std::vector<NamedGroup>& groups = scenario_.groups;
    GroupName& group = groups_by_name_[lower_case(name.text())];
    if (group != 0) return group;
    if (groups.size() == UINT16_MAX) name.reject("more than 65,535 names");
    groups.push_back({name.text()});
    group = static_cast<GroupName>(groups.size());
    return group;
  }

  [[nodiscard]] GroupName read_group(const Entry& name) const {
    const auto found = groups_by_name_.find(lower_case(name.text()));
    if (found == groups_by_name_.end()) name.reject_among("unit name", scenario_.groups);
    return found->second;
  }

  UnitSetup read_unit(const Entry& table) {
    UnitSetup unit{.line = table.line};
    Section in(table);
    if (const Entry* name = in.find("name")) unit.name = declare_group(*name);
    unit.type = in.require("type").index_in("type", scenario_.rules.types);
    unit.owner = read_owner(in.require("owner"));
    const Entry& at = in.require("at");
    unit.at = read_point(at);
    const std::uint32_t limit = scenario_.rules.tuning.entity_limit;
    in.whole("count", unit.count, 1, limit);
    in.whole("columns", unit.columns, 1, limit);
    if (unit.columns > 0 || in.find("spacing")) {
      in.require("columns");
      unit.spacing = read_point(in.require("spacing"));
    }
    std::int32_t facing = 0;
    in.angle("facing", facing, 360);
    unit.facing = Angle::from_raw(facing);
    if (const Entry* hp = in.find("hp")) {
      unit.hp = hp->fixed(1, scenario_.rules.types[unit.type].hp.floor());
    }
    const std::vector<UnitType>& types = scenario_.rules.types;
    for (const Entry& item : in.items("items")) {
      unit.items.push_back(item.index_in("type", types));
      if (types[unit.items.back()].kind != UnitKind::item) item.reject("that type is no item");
      if (unit.items.size() > types[unit.type].inventory_slots) {
        item.reject("more items than the type's 'inventory' has slots");
      }
    }
    in.finish();

    entities_ += unit.count;
    if (entities_ > limit) table.reject(fmt::format("more than the limit of {} entities", limit));
    check_on_map(unit, at);
    return unit;
  }

  void check_on_map(const UnitSetup& unit, const Entry& at) const {
    const Vec2 size = scenario_.terrain.size();
    const std::int64_t across = std::min(unit.columns, unit.count);
    const std::int64_t down = unit.columns == 0 ? 0 : (unit.count - 1) / unit.columns;
    const std::int64_t last_x = unit.at.x.raw + (across - 1) * unit.spacing.x.raw;
    const std::int64_t last_y = unit.at.y.raw + down * unit.spacing.y.raw;
    if (!scenario_.terrain.contains(unit.at) || last_x < 0 || last_x >= size.x.raw || last_y < 0 ||
        last_y >= size.y.raw) {
      at.reject(fmt::format("the units stand off the map, which is {} by {} world units",
                            size.x.floor(), size.y.floor()));
    }
  }

  [[nodiscard]] ScriptedCommand read_command(const Entry& table, bool timed) const {
    ScriptedCommand command{.line = table.line};
    Action& action = command.action;
    Section in(table);
    if (timed) in.whole("tick", command.tick, 0, latest_tick);
    command.player = read_owner(in.require("player"));
    action.verb = static_cast<Verb>(in.require("order").index_in("order", verb_forms()));
    if (const Entry* units = in.find("units")) {
      command.units.emplace();
      for (const Entry& name : units->items()) command.units->push_back(read_group(name));
    }
    if (const Entry* target = in.find("target")) command.target = read_group(*target);
    if (const Entry* at = in.find("at")) action.at = read_point(*at);
    if (const Entry* corner = in.find("corner")) action.corner = read_point(*corner);
    in.flag("queue", action.queue);
    if (const Entry* toward = in.find("toward")) action.subject = read_owner(*toward);
    if (const Entry* ability = in.find("ability")) {
      action.subject = ability->index_in("ability", scenario_.rules.abilities);
    }
    if (const Entry* type = in.find("type"))
      action.subject = type->index_in("type", scenario_.rules.types);
    if (const Entry* research = in.find("research")) {
      action.subject = research->index_in("research", scenario_.rules.research);
    }
    in.whole("slot", action.subject, 0, max_inventory_slots - 1);
    in.whole("place", action.subject, 1, max_production_queue);
    in.bits("set", action.set, alliance_names);
    in.bits("clear", action.clear, alliance_names);
    if (action.verb == Verb::custom) {
      in.text("handler", action.handler);
      in.whole("subject", action.subject, 0, UINT16_MAX);
    }
    in.finish();
    check_one_subject(in);
    if (const std::string_view key = form_of(action.verb).needs; !key.empty()) in.require(key);
    return command;
  }

  void declare_trigger(const Entry& table) {
    if (scenario_.triggers.size() == most_triggers) table.reject("more than 4,096 triggers");
    Trigger& trigger = scenario_.triggers.emplace_back();
    Section in(table);
    in.text("name", trigger.name);
    for (const Entry& unit : in.items("unit")) trigger.spawns.push_back(read_unit(unit));
  }

  void read_occasion(Section& in, Trigger& trigger) const {
    trigger.on = static_cast<Occasion>(in.require("on").choice("event", occasion_names));
    if (trigger.on == Occasion::tick) {
      in.whole("tick", trigger.tick, 0, latest_tick);
      in.whole("every", trigger.every_ticks, 1, latest_tick);
      return;
    }
    if (trigger.on == Occasion::entered) {
      const std::span<const Entry> box = in.require("region").tuple(4);
      const Vec2 size = scenario_.terrain.size();
      trigger.least = {box[0].fixed(0, size.x.floor()), box[1].fixed(0, size.y.floor())};
      trigger.most =
          trigger.least + Vec2{box[2].fixed(1, size.x.floor()), box[3].fixed(1, size.y.floor())};
    }
    if (const Entry* player = in.find("player")) trigger.player = read_owner(*player);
    if (const Entry* type = in.find("type"))
      trigger.type = type->index_in("type", scenario_.rules.types);
    if (const Entry* units = in.find("units")) trigger.units = read_group(*units);
  }

  void read_trigger(const Entry& table, Trigger& trigger) const {
    Section in(table);
    in.find("name");
    in.find("unit");
    read_occasion(in, trigger);
    if (const Entry* after = in.find("after"))
      trigger.after = after->index_in("trigger", scenario_.triggers);
    in.whole("times", trigger.times, 0, latest_tick);
    for (const Entry& alliance : in.items("alliance"))
      trigger.alliances.push_back(read_alliance(alliance));
    for (const Entry& command : in.items("command"))
      trigger.commands.push_back(read_command(command, false));
    in.text("text", trigger.text);
    if (const Entry* winners = in.find("winners")) {
      trigger.winners = 0;
      const auto last = static_cast<std::int64_t>(scenario_.players.size()) - 1;
      for (const Entry& winner : winners->items())
        *trigger.winners |= std::uint64_t{1} << winner.whole(0, last);
    }
    in.finish();
  }

  const SourceFinder& find_;
  Scenario& scenario_;
  std::map<std::string, GroupName> groups_by_name_;
  std::uint32_t entities_ = 0;
};

}  // namespace

Scenario read_scenario(const SourceFile& source, const SourceFinder& find) {
  Scenario scenario{.file = source.name, .title = source.name};
  ScenarioReader(find, scenario).read(parse_document(source.name, source.text));
  return scenario;
}

}  // namespace phalanx::core
