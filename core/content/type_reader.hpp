#pragma once

#include "core/content/document.hpp"
#include "core/content/rules.hpp"

namespace phalanx::core {

// In the order of their enums.
inline constexpr std::string_view damage_type_names[] = {"normal", "pierce", "siege", "magic",
                                                         "hero"};
inline constexpr std::string_view armour_type_names[] = {"light",     "medium", "heavy",
                                                         "fortified", "hero",   "unarmoured"};

// Each reads one definition on top of what it holds already. `in` is the section of `table`.
void read_type(Section& in, const Entry& table, UnitType& type, const Rules& rules);
void read_ability(Section& in, const Entry& table, Ability& ability, const Rules& rules);

}  // namespace phalanx::core
