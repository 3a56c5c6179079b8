#include "core/systems/vision/vision.hpp"

#include <algorithm>
#include "core/query/sight.hpp"
#include "core/world/parallel.hpp"

namespace phalanx::core {
namespace {

std::uint8_t fog_cells_in(Fixed distance) {
  return static_cast<std::uint8_t>((distance.raw + (1 << (fog_shift - 1))) >> fog_shift);
}

}  // namespace

template <class Visit>
void Vision::for_each_fog_row(OwnerSet owners, const Visit& visit) {
  for (std::uint32_t tile = 0; tile < world_.fog_tiles.rows(); ++tile) {
    if (!includes(owners, world_.fog.owner_of_tile(tile))) continue;
    for (std::size_t row = 0; row < Fog::tile_size; ++row) visit(tile * Fog::tile_size + row);
  }
}

void Vision::update(OwnerSet owners) {
  Fog& fog = fog_;
  FogRows& rows = rows_;
  update_senses();
  const auto bands = static_cast<std::uint32_t>((fog.height() - 1) / LookoutGroup::height + 1);
  while (studios_.size() < world_.workers.threads())
    studios_.emplace_back(fog, bands, world_.workers.use_avx2());
  world_.workers.run(chunk_count(units_.rows()), [&](std::uint32_t chunk, std::uint32_t thread) {
    post_lookouts(owners, chunk, studios_[thread]);
  });
  share_out(world_, bands, [&](std::uint32_t band, std::uint32_t thread) {
    Studio& studio = studios_[thread];
    paint_band(&Studio::lookouts, band, studio.painter, studio.sight);
    paint_band(&Studio::detectors, band, studio.painter, studio.detection);
  });
  add_new_tiles();
  for_each_fog_row(owners, [&](std::size_t row) { rows.visible[row] = rows.detected[row] = 0; });
  for (Studio& studio : studios_) {
    studio.sight.transfer(fog, rows.visible);
    studio.detection.transfer(fog, rows.detected);
  }
  for_each_fog_row(owners, [&](std::size_t row) { rows.explored[row] |= rows.visible[row]; });
}

void Vision::add_new_tiles() {
  std::vector<std::uint32_t> keys;
  for (Studio& studio : studios_) {
    studio.sight.list_new_tiles(fog_, keys);
    studio.detection.list_new_tiles(fog_, keys);
  }
  // The state must not depend on how the painting was shared out.
  std::sort(keys.begin(), keys.end());
  for (const std::uint32_t key : keys) {
    if (!fog_.has_tile(key)) fog_.add_tile(key);
  }
}

void Vision::post_lookouts(OwnerSet owners, std::uint32_t chunk, Studio& studio) {
  const Units& units = world_.units;
  // A list in place of a branch on who is dead, which would be as good as random.
  std::array<Slot, slots_per_chunk>& listed = studio.slots;
  std::size_t count = 0;
  for (const Slot slot : rows_of_chunk(units, chunk)) {
    listed[count] = slot;
    count += unsigned{includes(owners, units.owner[slot])} & unsigned{units.in_world(slot)};
  }
  // A loop of its own is short enough for many of these reads to be under way at once.
  std::array<std::uint8_t, slots_per_chunk>& levels = studio.levels;
  std::ranges::transform(std::span(listed).first(count), levels.begin(),
                         [&fog = fog_, positions = &units.position[0]](Slot slot) {
                           return fog.level_at(fog_cell_at(positions[slot]));
                         });
  constexpr unsigned unusual = Status::unfinished | Status::veiled | Status::invisible;
  for (std::size_t index = 0; index < count; ++index) {
    const Slot slot = listed[index];
    const Senses senses = senses_[units.type[slot]];
    if (!senses.is_usual || units.has(slot, unusual)) {
      post_unusual(slot, studio);
      continue;
    }
    const Cell cell = fog_cell_at(units.position[slot]);
    studio.lookouts[to_size(cell.y) / LookoutGroup::height].add(
        senses.lookout(units.owner[slot], levels[index]), cell);
  }
}

[[gnu::noinline]] void Vision::post_unusual(Slot slot, Studio& studio) {
  Senses senses = senses_of(world_.type_of(slot));
  if (units_.has(slot, Status::unfinished)) {
    senses.sight = std::min(senses.sight, fog_cells_in(world_.tuning.foundation_sight));
    senses.detection = 0;
  }
  update_veil(slot, senses.stealth);
  const Owner owner = units_.owner[slot];
  const Cell cell = fog_cell_at(units_.position[slot]);
  const std::size_t band = to_size(cell.y) / LookoutGroup::height;
  if (senses.sight > 0) studio.lookouts[band].add(senses.lookout(owner, fog_.level_at(cell)), cell);
  if (senses.detection > 0)
    studio.detectors[band].add({owner, senses.detection, Lookout::aloft}, cell);
}

void Vision::paint_band(std::vector<LookoutGroups> Studio::* kind, std::uint32_t band,
                        FogPainter& painter, FogSketch& sketch) {
  LookoutGroups& all = (studios_[0].*kind)[band];
  for (Studio& other : std::span(studios_).subspan(1)) all.take_from((other.*kind)[band]);
  all.for_each_run([&](std::span<const LookoutGroup* const> run) { painter.paint(run, sketch); });
  all.clear();
}

void Vision::update_senses() {
  night_ = is_night(world_);
  senses_.clear();
  for (const UnitType& type : world_.rules.types) {
    Senses& senses = senses_.emplace_back(senses_of(type));
    senses.is_usual = senses.sight > 0 && senses.detection == 0 && senses.stealth == Stealth::none;
  }
  world_.variants.for_each_with_other_senses([&](TypeId type) { senses_[type].is_usual = false; });
}

Vision::Senses Vision::senses_of(const UnitType& type) const {
  const Fixed sight =
      night_ ? type.night_sight.value_or(type.sight * world_.tuning.night_sight_percent / 100)
             : type.sight;
  return {fog_cells_in(world_.scenario.fog ? sight : 0_fx), fog_cells_in(type.detection),
          type.flying, type.stealth == Stealth::at_night && !night_ ? Stealth::none : type.stealth};
}

void Vision::update_veil(Slot slot, Stealth stealth) {
  Units& units = units_;
  const bool hides = stealth == Stealth::at_night && units.pose[slot] == Pose::stand &&
                     units.target[slot] == EntityId::none &&
                     (units.order[slot] == OrderKind::idle || units.order[slot] == OrderKind::hold);
  const bool veiled = stealth == Stealth::permanent || hides || units.has(slot, Status::invisible);
  // Neighbouring slots may be on other threads, so a needless store would be a costly one.
  if (veiled != units.has(slot, Status::veiled)) units.set(slot, Status::veiled, veiled);
}

}  // namespace phalanx::core
