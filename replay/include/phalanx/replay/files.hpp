#pragma once

// Writing files without ever losing one of the user's.

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

#include "phalanx/sim/bytes.hpp"
#include "phalanx/sim/result.hpp"

namespace phalanx::replay {

/// Whether a file with something in it may be replaced. Empty files and devices always may.
enum class Overwrite : std::uint8_t { never, allowed };

/// Says now what writing to `path` would fail on later: a missing folder, or a file in the way.
Result<void> check_writable(const std::string& path, Overwrite overwrite);

/// `path` if nothing is there, or else the first free one of "name-2.ext", "name-3.ext", ...
std::string unused_path(const std::string& path);

/// Atomic: after a crash or a failure, `path` holds either all of `bytes` or what it held before.
Result<void> write_file(const std::string& path, ByteView bytes, Overwrite overwrite);

/// A file that grows as it is written. It has no buffer, so what was appended survives a kill.
class OutputFile {
 public:
  static Result<OutputFile> create(const std::string& path, Overwrite overwrite);

  Result<void> append(ByteView bytes);
  /// Waits until the disk has it all.
  Result<void> sync();

 private:
  struct Closer {
    void operator()(std::FILE* file) const;
  };

  std::string path_;
  std::unique_ptr<std::FILE, Closer> file_;
};

}  // namespace phalanx::replay
