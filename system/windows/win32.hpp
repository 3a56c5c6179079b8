#pragma once

// Winsock must come before windows.h.
#include <winsock2.h>
// This comment keeps the formatter from sorting the two.
#include <windows.h>

#include <bit>
#include <string>
#include <string_view>
#include <system_error>

#include "phalanx/system/handle.hpp"

namespace phalanx::system {

std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// GetLastError, in the words that other systems use wherever those fit.
std::error_code last_error();

inline HANDLE handle_of(const Handle& handle) { return std::bit_cast<HANDLE>(handle.value()); }
/// Some calls fail with null, and others with INVALID_HANDLE_VALUE.
inline Handle own(HANDLE handle) {
  return handle == nullptr ? Handle() : Handle(reinterpret_cast<std::intptr_t>(handle));
}

/// Windows has no SIGTERM, so a parent asks by setting this event, which both of them may create.
Handle open_request_to_end(DWORD process);

}  // namespace phalanx::system
