#pragma once

#include <cstddef>
#include <cstdint>

namespace phalanx::core {

/// How many items ahead a loop prefetches.
inline constexpr std::uint32_t prefetch_lead = 8;

/// Starts to bring values into the cache, and does not wait for them.
template <class... Values>
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const Values&... values) {
#if defined(__GNUC__)
  (__builtin_prefetch(static_cast<const void*>(&values)), ...);
  // Without a side effect, GCC drops each call of a function that only prefetches.
  __asm__ __volatile__("");
#endif
}

/// Visits the items in order, and calls `foresee(item)` a few items before each, so that its reads
/// are under way by then. What is foreseen changes no result.
template <class Items, class Foresee, class Visit>
void visit_ahead(const Items& items, const Foresee& foresee, const Visit& visit) {
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index + prefetch_lead < items.size()) foresee(items[index + prefetch_lead]);
    visit(items[index]);
  }
}

}  // namespace phalanx::core
