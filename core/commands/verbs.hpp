#pragma once

#include <string_view>
#include <vector>

#include "phalanx/core/action.hpp"

namespace phalanx::core {

struct VerbForm {
  /// As scenarios write it.
  std::string_view name;
  /// A key that a scenario's command must have with it, if any.
  std::string_view needs;
};

/// In the order of Verb.
const std::vector<VerbForm>& verb_forms();

inline const VerbForm& form_of(Verb verb) { return verb_forms()[static_cast<std::size_t>(verb)]; }

}  // namespace phalanx::core
