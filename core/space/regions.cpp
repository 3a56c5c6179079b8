#include "core/space/regions.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace phalanx::core {

Regions::Regions(std::int32_t across, std::int32_t down)
    : across_(across), down_(down), tiles_(to_size(across * down)) {}

Region Regions::at(Cell node) const {
  if (node.x < 0 || node.y < 0 || node.x >= across_ * sector_size || node.y >= down_ * sector_size)
    return 0;
  const Site site = site_of(node);
  return of_part(site, sector(site)->part_at(spot_of(node)));
}

void Regions::join(Region a, Region b) {
  const Region first = root_of(a);
  const Region second = root_of(b);
  parents_[a] = parents_[b] = parents_[first] = parents_[second] = std::min(first, second);
}

Regions::Part Regions::beyond(Site site, Portal portal) const {
  const Site next = beside(site, portal.side);
  const Sector& far = *sector(next);
  return {next, far.part_at(far.portals()[far.twin_of(portal)].spot)};
}

template <class Visit>
void Regions::for_each_neighbour(Part part, const Visit& visit) {
  ++work_;
  const Sector& near = *sector(part.site);
  for (const Portal portal : near.portals()) {
    if (near.part_at(portal.spot) == part.number) visit(beyond(part.site, portal));
  }
}

void Regions::replace(std::span<const Replacement> changed) {
  // Clusters do not touch, so the map is whole after each. Taken together, two far apart would
  // send a flood from one to the other.
  std::vector<bool> taken(changed.size());
  std::vector<Replacement> cluster;
  const auto take = [&](Site site) {
    const auto found = std::ranges::lower_bound(changed, site, {}, &Replacement::site);
    const auto index = static_cast<std::size_t>(found - changed.begin());
    if (found == changed.end() || found->site != site || taken[index]) return;
    taken[index] = true;
    cluster.push_back(*found);
  };
  for (const Replacement& first : changed) {
    cluster.clear();
    take(first.site);
    for (std::size_t next = 0; next != cluster.size();) {
      const Site site = cluster[next++].site;
      for (std::size_t side = 0; side < 4; ++side) take(beside(site, side));
    }
    if (!cluster.empty()) replace_cluster(cluster);
  }
}

void Regions::replace_cluster(std::span<const Replacement> cluster) {
  Tile& only = tiles_[cluster[0].site];
  if (cluster.size() == 1 && only.sector && only.sector->is_joined_like(*cluster[0].sector)) {
    only.sector = cluster[0].sector;
    return;
  }
  for (const Replacement& each : cluster) tiles_[each.site].in_cluster = true;
  const std::vector<Exit> before =
      sector(cluster[0].site) ? label_pieces(cluster) : std::vector<Exit>();

  for (const Replacement& each : cluster) {
    Tile& tile = tiles_[each.site];
    tile.sector = each.sector;
    if (each.sector->part_count() <= tile.room) continue;
    tile.room = std::bit_ceil(each.sector->part_count());
    tile.labels = static_cast<std::uint32_t>(labels_.size());
    labels_.resize(labels_.size() + tile.room);
  }
  const auto first_new = static_cast<Region>(parents_.size());
  const std::vector<Exit> after = label_pieces(cluster);
  for (const Replacement& each : cluster) tiles_[each.site].in_cluster = false;

  std::map<Region, Region> successors;
  bool parted = false;
  for (std::size_t exit = 0; exit < after.size(); ++exit) {
    parted |= successors.try_emplace(before[exit].inside, after[exit].inside).first->second !=
              after[exit].inside;
  }
  if (parted) return find_cuts(after, first_new);
  for (const Exit& exit : after) join(exit.inside, label_of(exit.outside));
}

std::vector<Regions::Exit> Regions::label_pieces(std::span<const Replacement> cluster) {
  const auto first_new = static_cast<Region>(parents_.size());
  std::vector<Part> found;
  std::vector<Exit> exits;
  for (const Replacement& each : cluster) {
    const Sector& here = *sector(each.site);
    for (std::uint8_t number = 1; number <= here.part_count(); ++number) {
      if (label_of({each.site, number}) >= first_new) continue;
      const Region label = parents_.emplace_back(static_cast<Region>(parents_.size()));
      label_of(found.emplace_back(Part{each.site, number})) = label;
      while (!found.empty()) {
        const Part part = found.back();
        found.pop_back();
        for_each_neighbour(part, [&](Part next) {
          if (tiles_[next.site].in_cluster && std::exchange(label_of(next), label) != label)
            found.push_back(next);
        });
      }
    }
    for (const Portal portal : here.portals()) {
      if (tiles_[beside(each.site, portal.side)].in_cluster) continue;
      exits.push_back(
          {label_of({each.site, here.part_at(portal.spot)}), beyond(each.site, portal)});
    }
  }
  return exits;
}

void Regions::find_cuts(std::span<const Exit> exits, Region first_new) {
  struct Flood {
    Region old_region = 0;
    std::vector<Part> front;
  };
  std::map<Region, Flood> floods;
  for (const Exit& exit : exits) {
    Region& old_region = floods[exit.inside].old_region;
    if (old_region == 0) old_region = label_of(exit.outside);
    join(old_region, label_of(exit.outside));
  }
  const auto reach = [&](Region label, Part part) {
    if (label_of(part) >= first_new) return join(label, label_of(part));
    label_of(part) = label;
    floods[label].front.push_back(part);
  };
  for (const Exit& exit : exits) reach(exit.inside, exit.outside);

  const auto has_rival = [&](Region label, const Flood& flood) {
    return std::any_of(floods.begin(), floods.end(), [&](const auto& other) {
      return !other.second.front.empty() && root_of(other.first) != root_of(label) &&
             root_of(other.second.old_region) == root_of(flood.old_region);
    });
  };
  for (bool grew = true; std::exchange(grew, false);) {
    for (auto& entry : floods) {
      if (entry.second.front.empty() || !has_rival(entry.first, entry.second)) continue;
      grew = true;
      for (const Part part : std::exchange(entry.second.front, {})) {
        for_each_neighbour(part, [&](Part next) { reach(entry.first, next); });
      }
    }
  }
  // A flood that has ended has relabelled all of its piece. What none has reached is the rest.
  for (const auto& [label, flood] : floods) {
    if (!flood.front.empty()) join(label, flood.old_region);
  }
}

}  // namespace phalanx::core
