#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace phalanx::test {
namespace {

bool redirect(int descriptor, const char* path, int flags) {
  return ::dup2(::open(path, flags | O_CLOEXEC, 0600), descriptor) == descriptor;
}

}  // namespace

Process::Process(std::vector<std::string> command, const std::string& folder) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const std::string out = output_ / "stdout";
  const std::string err = output_ / "stderr";
  const std::string place = folder.empty() ? output_.path() : folder;
  const std::string data_home = place + "/.data";
  // A peer that a test kills leaves its lock's file there.
  static const TempFolder temporary;

  id_ = ::fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (id_ > 0) return;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
      redirect(STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT) &&
      redirect(STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT) &&
      ::setenv("XDG_DATA_HOME", data_home.c_str(), 1) == 0 &&
      ::setenv("TMPDIR", temporary.path().c_str(), 1) == 0 && ::chdir(place.c_str()) == 0) {
    ::execvp(arguments.front(), arguments.data());
  }
  ::_exit(127);
}

Process::~Process() {
  if (!running()) return;
  ::kill(id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

Finished Process::wait(std::chrono::seconds limit) {
  const auto ended = [this] { return !running(); };
  if (!eventually(ended, limit)) {
    signal(SIGKILL);
    eventually(ended);
  }
  return {status_.value_or(-1), contents_of(output_ / "stdout"), err()};
}

void Process::signal(int number) {
  if (running()) ::kill(id_, number);
}

bool Process::running() {
  int status = 0;
  if (!status_ && ::waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

}  // namespace phalanx::test
