#include "render/scene/models.hpp"

namespace phalanx::render {
namespace {

using core::UnitKind;

constexpr std::pair<std::string_view, Shape> named_shapes[] = {
    {"pikeman", Shape::pikeman}, {"mystic", Shape::mystic},    {"shade", Shape::mystic},
    {"ogre", Shape::ogre},       {"wolf", Shape::beast},       {"hare", Shape::beast},
    {"drake", Shape::beast},     {"will_o_wisp", Shape::ward}, {"altar", Shape::altar},
    {"sanctum", Shape::altar},   {"forge", Shape::forge},      {"workshop", Shape::forge},
    {"mill", Shape::mill}};

Shape shape_of_building(const core::TypeInfo& type) {
  if (type.yields) return Shape::mine;
  if (type.accepts_gold) return Shape::hall;
  if (!type.weapons.empty()) return Shape::tower;
  if (type.food_supply > 0) return Shape::farm;
  if (!type.trains.empty()) return Shape::barracks;
  return type.researches.empty() ? Shape::shop : Shape::forge;
}

Shape shape_of(const core::TypeInfo& type) {
  for (const auto& [name, shape] : named_shapes) {
    if (type.name == name) return shape;
  }
  switch (type.kind) {
    case UnitKind::building: return shape_of_building(type);
    case UnitKind::ward: return Shape::ward;
    case UnitKind::tree: return Shape::tree;
    case UnitKind::debris: return Shape::debris;
    case UnitKind::item: return Shape::item;
    case UnitKind::unit: break;
  }
  if (type.flying) return Shape::flyer;
  if (type.hero) return Shape::hero;
  if (type.gathers || type.weapons.empty()) return Shape::worker;
  if (type.weapons[0].delivery == core::Delivery::artillery) return Shape::catapult;
  return to_float(type.weapons[0].range) > 200 ? Shape::archer : Shape::swordsman;
}

}  // namespace

std::vector<Look> looks_of(const core::Catalogue& catalogue) {
  std::vector<Look> looks;
  for (const core::TypeInfo& type : catalogue.types) {
    Look look{.shape = shape_of(type),
              .scenery = type.kind == UnitKind::tree || type.kind == UnitKind::debris};
    look.turns = look.shape < Shape::hall;
    look.radius = to_float(type.half_footprint.raw > 0 ? type.half_footprint : type.radius);
    look.scale = look.turns ? 0.55F + look.radius / 70 : std::max(look.radius, 16.0F) / 100;
    if (type.hero || type.flying) look.scale *= 1.3F;
    look.radius = std::max(look.radius, 22.0F);
    look.height = mesh_of(look.shape).height * look.scale;
    if (!type.weapons.empty()) {
      look.wind_up_ticks = float(std::max<Tick>(type.weapons[0].damage_point_ticks, 1));
    }
    looks.push_back(look);
  }
  return looks;
}

Rgb colour_of_owner(core::Owner owner) {
  constexpr Rgb colours[] = {0x2F6FF0, 0xE5352B, 0x1FC7B0, 0x9A46D8, 0xF5E03A, 0xFA8C1E,
                             0x4FD03C, 0xF27FC0, 0xF0F0F0, 0x8CC8F8, 0x146B46, 0x7A4A1E};
  if (owner >= max_players) return owner == core::neutral_hostile ? 0x5A4636 : 0xC9B98A;
  return colours[owner % std::size(colours)];
}

}  // namespace phalanx::render
