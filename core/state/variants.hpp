#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>
#include "core/content/bonus.hpp"
#include "core/state/prefetch.hpp"
#include "core/state/units.hpp"

namespace phalanx::core {

/// Each unit's type as its levels, items, research and statuses have changed it. It is a cache:
/// units with the same changes share one variant, which is worked out when the first takes it.
class Variants {
 public:
  Variants(const Rules& rules, const Units& units) : rules_(rules), units_(units) { clear(); }

  /// The reference stays valid until the tick ends, though the unit may change meanwhile.
  [[nodiscard]] const UnitType& type_of(Slot slot) const { return *types_[slot]; }

  void foresee(Slot slot) const { prefetch(types_[slot]); }

  /// Must follow any change of the slot's type too.
  void assign(Slot slot, const Changes& changes);
  /// Makes every unit as its type. The state need not have been validated.
  void clear();
  /// For between ticks: drops the variants that nobody has, once there are many.
  void sweep();
  /// The highest speed of any changed unit.
  [[nodiscard]] Fixed fastest() const;
  /// Calls `visit(type)`, in any order, for each type of which a unit may see or detect otherwise.
  template <class Visit>
  void for_each_with_other_senses(const Visit& visit) const {
    for (const auto& [key, variant] : variants_) {
      const UnitType& plain = rules_.types[key.type];
      if (variant.type.sight != plain.sight || variant.type.night_sight != plain.night_sight ||
          variant.type.detection != plain.detection)
        visit(key.type);
    }
  }

 private:
  struct Key {
    TypeId type;
    Changes changes;
    friend bool operator==(const Key&, const Key&) = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };
  struct Variant {
    UnitType type;
    std::uint32_t users = 0;
  };

  const Rules& rules_;
  const Units& units_;
  /// By slot. Nothing in a tick is read more often, so it takes one load and no branch.
  std::vector<const UnitType*> types_;
  /// Null for a unit that is as its type. It ends at the last slot that has ever been changed.
  std::vector<Variant*> by_slot_;
  /// Its order changes no result.
  std::unordered_map<Key, Variant, KeyHash> variants_;
  std::size_t used_ = 0;
};

}  // namespace phalanx::core
