#include "system/windows/win32.hpp"

namespace phalanx::system {

Handle::~Handle() {
  if (*this) ::CloseHandle(handle_of(*this));
}

std::wstring to_utf16(std::string_view text) {
  const auto size = static_cast<int>(text.size());
  std::wstring wide(text.size(), 0);
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given.
  wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  const auto size = static_cast<int>(text.size());
  std::string narrow(3 * text.size(), 0);
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given.
  narrow.resize(::WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), 3 * size,
                                      nullptr, nullptr));
  return narrow;
}

std::error_code last_error() {
  const std::error_code code(static_cast<int>(::GetLastError()), std::system_category());
  const std::error_condition usual = code.default_error_condition();
  // "Permission denied" would hide that another program has the file open.
  if (code.value() == ERROR_SHARING_VIOLATION) return code;
  return {usual.value(), usual.category()};
}

Handle open_request_to_end(DWORD process) {
  const std::wstring name = L"Local\\phalanx-end-" + std::to_wstring(process);
  return own(::CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
}

}  // namespace phalanx::system
