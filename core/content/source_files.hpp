#pragma once

// The only part of the game that reads files.

#include "core/content/setup.hpp"

namespace phalanx::core {

/// A text file, however an editor saved it.
Result<SourceFile> read_source(const std::string& path);

/// Gathers the files that a scenario names. Paths count from the folder in `scenario.name`.
Result<Setup> gather_setup(const SourceFile& scenario);

/// A rules file on its own, with those that it is based on.
Result<Rules> load_rules(const SourceFile& source);

Result<Terrain> map_of(const SourceFile& source);

}  // namespace phalanx::core
