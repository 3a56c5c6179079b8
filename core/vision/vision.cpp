#include "core/vision/vision.hpp"

#include "core/vision/landmarks.hpp"
#include "core/vision/sight.hpp"

namespace phalanx::core {
namespace {

std::uint8_t fog_cells_in(Fixed distance) {
  return static_cast<std::uint8_t>((distance.raw + (1 << (fog_shift - 1))) >> fog_shift);
}

}  // namespace

Vision::Vision(World& world)
    : world_(world),
      sight_(world.fog, world.fog_rows.visible),
      detection_(world.fog, world.fog_rows.detected) {}

void Vision::run() { update(OwnerSet{0x5555555555555555} << (world_.now() % 2)); }

template <class Visit>
void Vision::for_each_fog_row(OwnerSet owners, const Visit& visit) {
  for (std::uint32_t tile = 0; tile < world_.fog_tiles.rows(); ++tile) {
    if (!includes(owners, world_.fog.owner_of_tile(tile))) continue;
    for (std::size_t row = 0; row < Fog::tile_size; ++row) visit(tile * Fog::tile_size + row);
  }
}

void Vision::update(OwnerSet owners) {
  const Units& units = world_.units;
  const SpatialGrid& grid = world_.grid;
  FogRows& rows = world_.fog_rows;
  update_senses();
  for_each_fog_row(owners, [&](std::size_t row) { rows.visible[row] = rows.detected[row] = 0; });
  for (Body body = 0; body < grid.size(); ++body) {
    const Owner owner = grid.owner[body];
    const Slot slot = grid.slot[body];
    if (!includes(owners, owner) || !units.in_world(slot)) continue;
    const Senses senses = senses_[units.type[slot]];
    const Cell cell = fog_cell_at(grid.position(body));
    update_veil(slot, senses.stealth);
    if (senses.sight > 0) {
      sight_.add({owner, senses.sight, senses.flying ? Lookout::aloft : world_.fog.level_at(cell)},
                 cell);
    }
    if (senses.detection > 0) detection_.add({owner, senses.detection, Lookout::aloft}, cell);
  }
  sight_.finish();
  detection_.finish();
  for_each_fog_row(owners, [&](std::size_t row) { rows.explored[row] |= rows.visible[row]; });
  update_landmarks(world_, owners & (just(Owner(world_.scenario.players.size())) - 1));
}

void Vision::update_senses() {
  night_ = is_night(world_);
  senses_.clear();
  for (const UnitType& type : world_.rules.types) {
    const Fixed at_night =
        type.night_sight.value_or(type.sight * world_.tuning.night_sight_percent / 100);
    const Fixed sight = night_ ? at_night : type.sight;
    senses_.push_back({fog_cells_in(world_.scenario.fog ? sight : 0_fx),
                       fog_cells_in(type.detection), type.flying, type.stealth});
  }
}

void Vision::update_veil(Slot slot, Stealth stealth) {
  Units& units = world_.units;
  const bool hides = stealth == Stealth::at_night && night_ && units.pose[slot] == Pose::stand &&
                     units.target[slot] == EntityId::none && units.order[slot] <= OrderKind::hold;
  units.set(slot, Status::veiled,
            stealth == Stealth::permanent || hides ||
                units.has(slot, Status::enchanted | Status::sprinting));
}

}  // namespace phalanx::core
