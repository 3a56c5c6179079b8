#pragma once

#include "core/content/scenario.hpp"

namespace phalanx::core {

/// Applies a rules file, after the files that it is based on. Throws ContentError.
void read_rules_file(const SourceFile& source, const SourceFinder& find, Rules& rules);

}  // namespace phalanx::core
