#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace phalanx::app {

/// Another run of this program. It shares our stderr, is asked to end with this object, and
/// never outlives us.
class ChildProcess {
 public:
  /// Its stdout goes to the file `output_path`.
  ChildProcess(std::vector<std::string> arguments, const std::string& output_path);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Once it has ended: its exit status, or 128 plus the signal that ended it. Never blocks.
  std::optional<int> status();

 private:
  pid_t id_ = -1;
  std::optional<int> status_;
};

}  // namespace phalanx::app
