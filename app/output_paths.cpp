#include "app/output_paths.hpp"

#include <filesystem>
#include <set>

namespace phalanx::app {

Result<void> check_output_paths(const std::vector<std::string>& paths,
                                replay::Overwrite overwrite) {
  std::set<std::filesystem::path> files;
  for (const std::string& path : paths) {
    if (path.empty()) continue;
    if (Result<void> writable = replay::check_writable(path, overwrite); !writable) return writable;
    std::error_code ignored;
    const auto file = weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    if (!is_other(file, ignored) && !files.insert(file).second) {
      return fail(path + ": named for two outputs");
    }
  }
  return {};
}

}  // namespace phalanx::app
