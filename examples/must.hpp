#pragma once

#include <cstdlib>
#include <iostream>
#include <type_traits>
#include <utility>

#include "phalanx/sim/result.hpp"

/// Phalanx returns its errors. An example has nothing better to do with one than to show it and
/// end.
template <class T>
T must(phalanx::Result<T> result) {
  if (!result) {
    std::cerr << result.error().message << '\n';
    std::exit(EXIT_FAILURE);
  }
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}
