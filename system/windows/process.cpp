#include "phalanx/system/process.hpp"

#include "system/windows/win32.hpp"
// This comment keeps psapi.h after windows.h.
#include <psapi.h>

namespace phalanx::system {
namespace {

/// What a shell reports of SIGKILL.
constexpr UINT killed_status = 137;

std::chrono::nanoseconds cpu_time_of(HANDLE owner, decltype(&::GetProcessTimes) get_times) {
  FILETIME created{}, ended{}, kernel{}, user{};
  get_times(owner, &created, &ended, &kernel, &user);
  const auto time = [](FILETIME count) {
    return std::chrono::nanoseconds(100) *
           (std::int64_t{count.dwHighDateTime} << 32 | count.dwLowDateTime);
  };
  return time(kernel) + time(user);
}

/// The child's C library splits the line again. To it, backslashes are special only before a quote.
std::wstring command_line_of(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return to_utf16(line);
}

/// A handle that the child inherits: to `path`, or else to our own standard stream.
Handle stream_for_child(const std::string& path, DWORD ours) {
  if (path.empty()) {
    const HANDLE process = ::GetCurrentProcess();
    HANDLE copy = nullptr;
    ::DuplicateHandle(process, ::GetStdHandle(ours), process, &copy, 0, TRUE,
                      DUPLICATE_SAME_ACCESS);
    return own(copy);
  }
  SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  const bool reads = ours == STD_INPUT_HANDLE;
  return own(::CreateFileW(to_utf16(path).c_str(), reads ? GENERIC_READ : GENERIC_WRITE,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                           reads ? OPEN_EXISTING : CREATE_ALWAYS, 0, nullptr));
}

/// Whatever is in it is killed when its last handle closes, as it does when we die.
Handle make_job() {
  Handle job = own(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  ::SetInformationJobObject(handle_of(job), JobObjectExtendedLimitInformation, &limits,
                            sizeof(limits));
  return job;
}

}  // namespace

std::uint32_t process_id() { return ::GetCurrentProcessId(); }

std::string program_path() {
  std::wstring path(32768, 0);
  path.resize(::GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return to_utf8(path);
}

std::chrono::nanoseconds process_cpu_time() {
  return cpu_time_of(::GetCurrentProcess(), ::GetProcessTimes);
}

std::chrono::nanoseconds thread_cpu_time() {
  return cpu_time_of(::GetCurrentThread(), ::GetThreadTimes);
}

std::uint64_t peak_memory_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  ::K32GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof(counters));
  return counters.PeakWorkingSetSize;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems need the copy.
ChildProcess::ChildProcess(std::vector<std::string> command, const ChildOptions& options)
    : job_(make_job()) {
  const Handle input = stream_for_child("NUL", STD_INPUT_HANDLE);
  const Handle output = stream_for_child(options.output_path, STD_OUTPUT_HANDLE);
  const Handle errors = stream_for_child(options.error_path, STD_ERROR_HANDLE);
  STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = handle_of(input),
                     .hStdOutput = handle_of(output),
                     .hStdError = handle_of(errors)};
  const std::wstring folder = to_utf16(options.folder);
  PROCESS_INFORMATION child{};
  if (!::CreateProcessW(nullptr, command_line_of(command).data(), nullptr, nullptr, TRUE,
                        CREATE_SUSPENDED, nullptr, folder.empty() ? nullptr : folder.c_str(),
                        &start, &child)) {
    status_ = cannot_start;
    return;
  }
  id_ = child.dwProcessId;
  process_ = own(child.hProcess);
  request_to_end_ = open_request_to_end(id_);
  ::AssignProcessToJobObject(handle_of(job_), child.hProcess);
  ::ResumeThread(handle_of(own(child.hThread)));
}

std::optional<int> ChildProcess::status() {
  if (DWORD code = 0; !status_ && ::WaitForSingleObject(handle_of(process_), 0) == WAIT_OBJECT_0 &&
                      ::GetExitCodeProcess(handle_of(process_), &code)) {
    status_ = static_cast<int>(code);
  }
  return status_;
}

void ChildProcess::ask_to_end() {
  if (!status()) ::SetEvent(handle_of(request_to_end_));
}

void ChildProcess::kill() {
  if (status()) return;
  ::TerminateProcess(handle_of(process_), killed_status);
  ::WaitForSingleObject(handle_of(process_), INFINITE);
}

}  // namespace phalanx::system
