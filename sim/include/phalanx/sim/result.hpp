#pragma once

// Errors as values. The libraries never print or exit, and throw only where the system fails
// them, as when memory runs out.

#include <cstdint>
#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace phalanx {

enum class ErrorKind : std::uint8_t {
  bad_input,  ///< A file, argument or message is missing, malformed or out of range.
  io,         ///< A file could not be written.
  network,    ///< A peer could not be reached, or turned us away.
  desync,     ///< Two runs that must agree do not.
  exists,     ///< A file is in the way, and may not be replaced.
};

struct Error {
  ErrorKind kind = ErrorKind::bad_input;
  /// One line for a person: the place, then the cause.
  std::string message;
};

/// A value, or the reason why there is none.
template <class T>
using Result = tl::expected<T, Error>;

/// The failing side of any Result: `return fail("arena.map:3: the width is missing");`
inline tl::unexpected<Error> fail(std::string message, ErrorKind kind = ErrorKind::bad_input) {
  return tl::unexpected<Error>(Error{kind, std::move(message)});
}

inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>(std::move(error)); }

}  // namespace phalanx
