#pragma once

#include <array>
#include "core/systems/vision/fog_painter.hpp"
#include "core/world/world.hpp"

namespace phalanx::core {

/// The vision phase: who is invisible, and what each owner sees.
class Vision {
 public:
  Vision(const World& world, Units& units, Fog& fog, FogRows& rows)
      : world_(world), units_(units), fog_(fog), rows_(rows) {}

  void update(OwnerSet owners);

 private:
  /// A type's radii in fog cells, at this time of day.
  struct Senses {
    std::uint8_t sight;
    std::uint8_t detection;
    bool flying;
    Stealth stealth;
    /// Whether all of the type see alike, and neither detect nor hide.
    bool is_usual = false;

    [[nodiscard]] Lookout lookout(Owner owner, std::uint8_t ground_level) const {
      return {owner, sight, static_cast<std::uint8_t>(ground_level | flying * Lookout::aloft)};
    }
  };

  /// One thread's tools. Sketches are joined by OR, so who painted what does not show.
  struct alignas(64) Studio {
    Studio(const Fog& fog, std::uint32_t bands, bool use_avx2)
        : lookouts(bands), detectors(bands), painter(fog, use_avx2), sight(fog), detection(fog) {}

    std::array<Slot, slots_per_chunk> slots{};
    std::array<std::uint8_t, slots_per_chunk> levels{};
    // By row of patches.
    std::vector<LookoutGroups> lookouts;
    std::vector<LookoutGroups> detectors;
    FogPainter painter;
    FogSketch sight;
    FogSketch detection;
  };

  void update_senses();
  [[nodiscard]] Senses senses_of(const UnitType& type) const;
  void add_new_tiles();
  void post_lookouts(OwnerSet owners, std::uint32_t chunk, Studio& studio);
  void post_unusual(Slot slot, Studio& studio);

  /// Joins what all threads have posted in one row of patches, and paints it.
  void paint_band(std::vector<LookoutGroups> Studio::* kind, std::uint32_t band,
                  FogPainter& painter, FogSketch& sketch);
  void update_veil(Slot slot, Stealth stealth);
  template <class Visit>
  void for_each_fog_row(OwnerSet owners, const Visit& visit);

  const World& world_;
  Units& units_;
  Fog& fog_;
  FogRows& rows_;

  std::vector<Studio> studios_;
  std::vector<Senses> senses_;
  bool night_ = false;
};

}  // namespace phalanx::core
