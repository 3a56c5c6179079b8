#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "phalanx/sim/bytes.hpp"
#include "phalanx/sim/result.hpp"

namespace phalanx::core {

/// What the readers of rules, scenarios and maps throw. It never leaves the library.
class ContentError : public std::runtime_error {
 public:
  /// Line 0 stands for the file as a whole.
  ContentError(std::string_view file, std::size_t line, std::string_view cause);
};

/// What `read` gives, or the ContentError that it throws.
template <class Read>
auto catch_content_error(const Read& read) -> Result<decltype(read())> try {
  return read();
} catch (const ContentError& error) {
  return fail(error.what());
}

/// A file as editors save it (byte-order mark, UTF-16, any line ending) as UTF-8 with "\n".
std::string decode_source(const std::string& file, ByteView bytes);

/// Removes the first line from `text`, and returns it without the blanks at its ends.
std::string_view take_line(std::string_view& text);

/// Counted from 1.
std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace phalanx::core
