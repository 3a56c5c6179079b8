#include "core/combat/targeting.hpp"

#include "core/combat/weapons.hpp"
#include "core/state/chunks.hpp"
#include "core/vision/sight.hpp"

namespace phalanx::core {
namespace {

/// Looks at blocks, then squares, then bodies, and skips each that holds no enemy or lies farther
/// off than the best so far. A host in plain view costs little more than a single enemy.
class EnemySearch {
 public:
  EnemySearch(const World& world, Slot seeker)
      : world_(world),
        grid_(world.grid),
        seeker_(seeker),
        type_(world.type_of(seeker)),
        owner_(world.units.owner[seeker]),
        position_(world.units.position[seeker]),
        in_grid_(position_ - grid_.origin()),
        enemies_(~(world.players.passive_toward[owner_] | just(owner_))),
        rooted_(is_rooted(world, seeker)),
        range_(rooted_ ? 0_fx : type_.acquisition) {
    for (const Weapon& weapon : type_.weapons) range_ = std::max(range_, weapon.range);
  }

  /// `hint` may speed the search up, but cannot change its result.
  Slot nearest(Slot hint) {
    Fixed reach = range_ + type_.extent() + grid_.max_extent();
    best_squared_ = squared(reach);
    if (hint != 0 && world_.units.in_world(hint) && includes(enemies_, world_.units.owner[hint])) {
      consider(hint, length_squared(world_.units.position[hint] - position_));
      if (best_ != 0) reach = length(world_.units.position[hint] - position_) + Fixed{1};
    }
    const CellBox blocks = grid_.squares_near(position_, reach).coarser(SpatialGrid::block_shift);
    nearest_first(
        blocks, SpatialGrid::square_shift + SpatialGrid::block_shift,
        [&](Cell block) { return grid_.owners_in_block(block.x, block.y); },
        [&](Cell block) { search_block(block); });
    return best_;
  }

 private:
  /// The least distance, squared, to any body sorted into a cell that is 2^shift raw steps wide.
  [[nodiscard]] std::int64_t least_squared(Cell cell, int shift) const {
    const std::int32_t half = 1 << (shift - 1);
    const Vec2 centre{{(cell.x << shift) + half}, {(cell.y << shift) + half}};
    return gap_between(centre - in_grid_, Fixed{half} + grid_.drift(), {}).core_squared;
  }

  /// Searches the nearest cell with an enemy in it, and then those that can still hold a nearer
  /// one.
  template <class OwnersIn, class Search>
  void nearest_first(CellBox cells, int shift, const OwnersIn& owners_in, const Search& search) {
    struct Lead {
      std::int64_t squared;
      Cell cell;
    };
    Lead leads[16];
    std::size_t count = 0;
    const auto follow_leads = [&] {
      for (std::size_t i = 0; i < count; ++i) {
        if (leads[i].squared <= best_squared_) search(leads[i].cell);
      }
      count = 0;
    };
    for (std::int32_t y = cells.top; y <= cells.bottom; ++y) {
      for (std::int32_t x = cells.left; x <= cells.right; ++x) {
        if ((owners_in(Cell{x, y}) & enemies_) == 0) continue;
        const Lead lead{least_squared({x, y}, shift), {x, y}};
        if (lead.squared > best_squared_) continue;
        leads[count] = lead;
        if (lead.squared < leads[0].squared) std::swap(leads[0], leads[count]);
        if (++count == std::size(leads)) follow_leads();
      }
    }
    follow_leads();
  }

  void search_block(Cell block) {
    constexpr std::int32_t side = 1 << SpatialGrid::block_shift;
    nearest_first(
        {block.x * side, block.y * side, block.x * side + side - 1, block.y * side + side - 1},
        SpatialGrid::square_shift,
        [&](Cell square) { return grid_.owners_in_square(square.x, square.y); },
        [&](Cell square) { search_square(square); });
  }

  void search_square(Cell square) {
    const auto [first, end] = grid_.stretch(square.y, square.x, square.x);
    for (Body body = first; body < end; ++body) {
      const std::int64_t distance = length_squared(grid_.position(body) - position_);
      if (distance <= best_squared_ && includes(enemies_, grid_.owner[body])) {
        consider(grid_.slot[body], distance);
      }
    }
  }

  void consider(Slot enemy, std::int64_t distance) {
    if (distance > best_squared_ || (distance == best_squared_ && best_ != 0 && enemy >= best_)) {
      return;
    }
    const UnitType& type = world_.type_of(enemy);
    const Weapon* weapon = weapon_against(type_, type, false);
    if (!weapon || type.destructible()) return;
    const Gap between = gap(world_, seeker_, enemy);
    if (!(rooted_ ? in_range(*weapon, between) : between.at_most(range_))) return;
    if (!can_see(world_, owner_, enemy)) return;
    best_ = enemy;
    best_squared_ = distance;
  }

  const World& world_;
  const SpatialGrid& grid_;
  Slot seeker_;
  const UnitType& type_;
  Owner owner_;
  Vec2 position_;
  Vec2 in_grid_;
  OwnerSet enemies_;
  bool rooted_;
  Fixed range_;
  Slot best_ = 0;
  std::int64_t best_squared_ = 0;
};

}  // namespace

void acquire_targets(World& world) {
  Units& units = world.units;
  for_each_slot(world, [&](Slot slot) {
    if (!world.intents[slot].looks) return;
    const Slot present = units.find(units.target[slot]);
    const Slot found = EnemySearch(world, slot).nearest(present);
    // An idle unit stays on an attacker beyond its acquisition range; its leash brings it back.
    if (found == present || (found == 0 && units.order[slot] == OrderKind::idle)) return;
    units.target[slot] = units.id[found];
    units.leg[slot] = Leg::none;
  });
}

}  // namespace phalanx::core
