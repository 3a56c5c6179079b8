#include "driver/files/presence.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>

#include "driver/files/user_files.hpp"

namespace phalanx::driver {
namespace {

namespace fs = std::filesystem;

std::string lock_name(std::uint64_t mark) { return "phalanx-" + to_hex(mark) + ".lock"; }

bool is_lock_name(const std::string& name) {
  return name.size() == lock_name(0).size() && name.starts_with("phalanx-") &&
         name.ends_with(".lock");
}

/// Two processes may share either folder without the other, and either may be closed to writing.
std::array<fs::path, 2> lock_folders(const std::string& data_folder) {
  std::error_code ignored;
  return {user_folder(data_folder, UserFolder::seats), fs::temp_directory_path(ignored)};
}

/// A crash leaves the file of a lock behind, and taking and releasing the lock removes it.
void clear_old_locks(const fs::path& folder) {
  // A player who is just coming back must not find their lock in our hands.
  const auto newest = fs::file_time_type::clock::now() - std::chrono::hours(24);
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (is_lock_name(entry->path().filename().string()) && entry->is_regular_file(error) &&
        entry->last_write_time(error) < newest) {
      (void)system::Lock::try_take(entry->path().string());
    }
  }
}

}  // namespace

std::optional<Presence> Presence::take(std::uint64_t mark, const std::string& data_folder) {
  made_user_folder(data_folder, UserFolder::seats);
  Presence presence;
  for (const fs::path& folder : lock_folders(data_folder)) {
    clear_old_locks(folder);
    auto lock = system::Lock::try_take((folder / lock_name(mark)).string());
    if (!lock) continue;
    if (!*lock) return std::nullopt;
    presence.locks_.push_back(std::move(**lock));
  }
  return presence;
}

bool Presence::is_held(std::uint64_t mark, const std::string& data_folder) {
  return mark != 0 && std::ranges::any_of(lock_folders(data_folder), [&](const fs::path& folder) {
           return system::Lock::is_held((folder / lock_name(mark)).string());
         });
}

}  // namespace phalanx::driver
