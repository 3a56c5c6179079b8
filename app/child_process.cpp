#include "app/child_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <thread>

namespace phalanx::app {
namespace {

constexpr int cannot_start = 127;
constexpr std::chrono::seconds time_to_end{30};

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments, const std::string& output_path) {
  std::error_code ignored;
  arguments.insert(arguments.begin(), std::filesystem::read_symlink("/proc/self/exe", ignored));
  std::vector<char*> words(arguments.size() + 1);
  std::transform(arguments.begin(), arguments.end(), words.begin(),
                 [](std::string& argument) { return argument.data(); });
  id_ = ::fork();
  if (id_ < 0) status_ = cannot_start;
  if (id_ != 0) return;
  const int output = ::open(output_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::dup2(output, STDOUT_FILENO) >= 0) {
    ::execv(words.front(), words.data());
  }
  ::_exit(cannot_start);
}

ChildProcess::~ChildProcess() {
  if (status()) return;
  // Asked first, so that it can finish its replay.
  ::kill(id_, SIGTERM);
  const auto deadline = std::chrono::steady_clock::now() + time_to_end;
  while (!status() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  if (status()) return;
  ::kill(id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

std::optional<int> ChildProcess::status() {
  if (int ending = 0; !status_ && ::waitpid(id_, &ending, WNOHANG) == id_) {
    status_ = WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending);
  }
  return status_;
}

}  // namespace phalanx::app
