#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "phalanx/core/game.hpp"

namespace phalanx::core {

std::optional<std::string> built_in_rules(std::string_view name);
std::vector<std::string_view> built_in_rules_names();

/// The scenario's text, made for the options' players and seed.
std::optional<std::string> built_in_scenario(std::string_view name, const SetupOptions& options);
std::vector<std::string_view> built_in_scenario_names();

// The scenarios that are generated. Each is in the file of its name.
std::string battle_scenario(std::uint32_t players, std::uint64_t seed);
std::string skirmish_scenario(std::uint32_t players, std::uint64_t seed);

}  // namespace phalanx::core
