#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "phalanx/sim/bytes.hpp"

namespace phalanx::core {

/// What the readers of rules, scenarios and maps throw. It never leaves the library.
class ContentError : public std::runtime_error {
 public:
  /// Line 0 stands for the file as a whole.
  ContentError(std::string_view file, std::size_t line, std::string_view cause);
};

/// A file as editors save it (byte-order mark, UTF-16, any line ending) as UTF-8 with "\n".
std::string decode_source(const std::string& file, ByteView bytes);

/// Removes the first line from `text`, and returns it without the blanks at its ends.
std::string_view take_line(std::string_view& text);

/// Names match whatever their letter case.
bool same_name(std::string_view a, std::string_view b);

/// "unknown WHAT 'NAME'", with the nearest of the `known` names.
std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string_view> known);

}  // namespace phalanx::core
