#include "core/state/variants.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace phalanx::core {

std::size_t Variants::KeyHash::operator()(const Key& key) const {
  std::uint64_t hash = key.type * 256U + key.changes.flags;
  for (std::size_t stat = 0; stat < stat_count; ++stat) {
    hash = hash * 31 + static_cast<std::uint64_t>(key.changes.amounts[stat]);
    hash = hash * 37 + static_cast<std::uint64_t>(key.changes.percents[stat]);
  }
  return static_cast<std::size_t>(hash ^ hash >> 32);
}

void Variants::assign(Slot slot, const Changes& changes) {
  if (slot < by_slot_.size() && by_slot_[slot] &&
      --std::exchange(by_slot_[slot], nullptr)->users == 0)
    --used_;
  if (types_.size() <= slot) types_.resize(slot + 1);
  types_[slot] = &rules_.types[units_.type[slot]];
  if (changes == Changes{}) return;
  const auto [found, is_new] = variants_.try_emplace({units_.type[slot], changes});
  Variant& variant = found->second;
  if (is_new) variant.type = changed_by(rules_.types[units_.type[slot]], changes);
  if (variant.users++ == 0) ++used_;
  if (by_slot_.size() <= slot) by_slot_.resize(slot + 1);
  by_slot_[slot] = &variant;
  types_[slot] = &variant.type;
}

void Variants::clear() {
  types_.resize(units_.rows());
  std::ranges::transform(units_.type.values(), types_.begin(), [&](TypeId type) {
    return &rules_.types[type < rules_.types.size() ? type : 0];
  });
  by_slot_.clear();
  variants_.clear();
  used_ = 0;
}

void Variants::sweep() {
  constexpr std::size_t spare_variants = 256;
  if (variants_.size() <= 2 * used_ + spare_variants) return;
  std::erase_if(variants_, [](const auto& entry) { return entry.second.users == 0; });
}

Fixed Variants::fastest() const {
  Fixed speed;
  for (const auto& [key, variant] : variants_) {
    if (variant.users > 0) speed = std::max(speed, variant.type.speed);
  }
  return speed;
}

}  // namespace phalanx::core
