#include "core/bots/sites.hpp"

#include <algorithm>

namespace phalanx::core {
namespace {

constexpr Fixed site_step = 64_fx;
constexpr std::int32_t site_rings = 26;
constexpr Fixed lane_width = 96_fx;

struct Square {
  Vec2 centre;
  Fixed half;
};

/// Footprints, the sites that workers are on their way to, and the paths of miners.
std::vector<Square> taken_ground(const Situation& situation, bool for_depot) {
  std::vector<Square> taken;
  for (const UnitView& unit : situation.units) {
    const Fixed half = situation.type_of(unit).half_footprint;
    if (half > 0_fx) taken.push_back({unit.position, half});
    if (unit.order.kind == OrderKind::build) {
      taken.push_back(
          {unit.order.point, situation.catalogue.types[unit.order.subject].half_footprint});
    }
  }
  if (for_depot) return taken;
  for (const UnitView* building : situation.buildings) {
    const UnitView* mine = nearest(situation.mines, building->position, 1200_fx);
    if (mine && situation.type_of(*building).accepts_gold)
      taken.push_back({(mine->position + building->position) / 2, 160_fx});
  }
  return taken;
}

bool is_open_all_round(const View& view, Square square) {
  for (Fixed y = -square.half; y < square.half; y += 32_fx) {
    for (Fixed x = -square.half; x < square.half; x += 32_fx) {
      if (view.terrain_at(square.centre + Vec2{x, y}).surface != Surface::open) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Vec2> find_site(Situation& situation, TypeId type, Vec2 centre) {
  const TypeInfo& info = situation.catalogue.types[type];
  const std::vector<Square> taken = taken_ground(situation, info.accepts_gold);
  const Fixed half = info.half_footprint + lane_width;
  const auto suits = [&](Vec2 site) {
    const auto touches = [&](const Square& other) {
      return std::max(abs(other.centre.x - site.x), abs(other.centre.y - site.y)) <
             half + other.half;
    };
    return std::none_of(taken.begin(), taken.end(), touches) &&
           is_open_all_round(situation.view, {site, half}) &&
           situation.view.visibility_at(site) != Visibility::unexplored &&
           situation.view.could_build(type, site);
  };
  for (std::int32_t ring = 1; ring <= site_rings; ++ring) {
    // Starting anywhere on the ring favours no direction, and gets past a site that failed before.
    const std::int32_t start = situation.random.between(0, 8 * ring - 1);
    for (std::int32_t step = 0; step < 8 * ring; ++step) {
      const std::int32_t place = (start + step) % (8 * ring);
      Vec2 offset{site_step * (place % (2 * ring) - ring), site_step * ring};
      for (std::int32_t side = place / (2 * ring); side > 0; --side) offset = {offset.y, -offset.x};
      if (suits(centre + offset)) return centre + offset;
    }
  }
  return std::nullopt;
}

}  // namespace phalanx::core
