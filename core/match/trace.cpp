#include <fmt/core.h>

#include <iterator>

#include "core/match/match.hpp"
#include "phalanx/core/game.hpp"

namespace phalanx::core {
namespace {

constexpr std::string_view order_names[] = {
    "idle", "hold", "move", "attack_move", "patrol", "attack", "attack_ground", "follow", "cast"};
static_assert(std::size(order_names) == static_cast<std::size_t>(OrderKind::count));
constexpr std::string_view neutral_owner_names[] = {"hostile", "victim", "extra", "passive"};
constexpr std::string_view cue_names[] = {"voice", "critter_call", "click", "subgroup"};

/// `text` comes from a TOML file, so it is valid UTF-8.
std::string json_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto code = static_cast<std::uint8_t>(letter);
    if (code < 0x20 || code == 0x7f || letter == '"' || letter == '\\') {
      quoted += fmt::format("\\u{:04x}", code);
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

std::string json_id(EntityId id) {
  return id == EntityId::none ? "null" : std::to_string(static_cast<std::uint32_t>(id));
}

std::string json_owner(Owner owner) {
  return owner < neutral_hostile ? std::to_string(owner)
                                 : json_text(neutral_owner_names[owner - neutral_hostile]);
}

void separate(std::string& out) {
  if (out.back() != '[') out += ',';
}

void append_unit(const World& world, Slot slot, std::string& out) {
  const Units& units = world.units;
  const UnitType& type = world.type_of(slot);
  const GroupName name = units.group_name[slot];
  const EntityId target =
      units.target[slot] != EntityId::none ? units.target[slot] : units.order_target[slot];
  separate(out);
  fmt::format_to(std::back_inserter(out),
                 R"({{"id":{},"name":{},"type":{},"owner":{},"x":{},"y":{},"radius":{},"hp":{},)"
                 R"("order":"{}","target":{},"facing":{})",
                 json_id(units.id[slot]),
                 name == 0 ? "null" : json_text(world.scenario.groups[name - 1U].name),
                 json_text(type.name), json_owner(units.owner[slot]),
                 to_string(units.position[slot].x), to_string(units.position[slot].y),
                 to_string(type.has_footprint() ? type.half_footprint : type.radius),
                 to_string(units.hp[slot]),
                 order_names[static_cast<std::size_t>(units.order[slot])], json_id(target),
                 (units.facing[slot].raw * 360 + Angle::half_turn) / Angle::full_turn % 360);
  if (type.has_footprint())
    out += ",\"footprint\":" + std::to_string(type.half_footprint.floor() / 16);
  if (type.flying) out += ",\"flying\":true";
  if (units.has(slot, Status::hidden)) out += ",\"hidden\":true";
  out += '}';
}

std::string json_event(const World& world, const Event& event) {
  const std::string unit = json_id(event.unit);
  const std::string source = json_id(event.source);
  const std::string player = json_owner(event.player);
  switch (event.kind) {
    case EventKind::hit:
      return fmt::format(R"("hit","source":{},"target":{},"damage":{})", source, unit,
                         to_string(event.amount));
    case EventKind::missed: return fmt::format(R"("missed","source":{},"target":{})", source, unit);
    case EventKind::died: return fmt::format(R"("died","unit":{},"source":{})", unit, source);
    case EventKind::cast:
      return fmt::format(R"("cast","source":{},"target":{},"ability":{})", source, unit,
                         json_text(world.rules.abilities[event.detail].name));
    case EventKind::selected:
      return fmt::format(R"("selected","player":{},"unit":{})", player, unit);
    case EventKind::deselected:
      return fmt::format(R"("deselected","player":{},"unit":{})", player, unit);
    case EventKind::cue:
      return fmt::format(R"("cue","player":{},"unit":{},"cue":"{}")", player, unit,
                         cue_names[event.detail]);
    case EventKind::refused:
      return fmt::format(R"("refused","player":{},"reason":"{}")", player,
                         name_of(static_cast<Refusal>(event.detail)));
  }
  return "null";
}

void append_trace(Match& match, std::string& out) {
  const World& world = match.world();
  out += fmt::format(R"({{"tick":{},"hash":"{}","units":[)", match.tick(), to_hex(match.hash()));
  for (Slot slot = 1; slot < world.units.rows(); ++slot) {
    if (world.units.has(slot, Status::alive) && world.type_of(slot).kind != UnitKind::tree) {
      append_unit(world, slot, out);
    }
  }
  out += R"(],"players":[)";
  for (Owner player = 0; player < world.scenario.players.size(); ++player) {
    separate(out);
    out += R"({"selection":[)";
    for (const EntityId id : selection_of(world, player)) {
      separate(out);
      out += json_id(id);
    }
    out += fmt::format(R"(],"focus":{}}})", json_id(world.players.focus[player]));
  }
  out += R"(],"events":[)";
  for (const Event& event : world.events) {
    separate(out);
    out += fmt::format(R"({{"kind":{}}})", json_event(world, event));
  }
  out += "]}\n";
}

}  // namespace
}  // namespace phalanx::core

namespace phalanx {

void append_trace_line(Simulation& simulation, std::string& out) {
  core::append_trace(dynamic_cast<core::Match&>(simulation), out);
}

}  // namespace phalanx
