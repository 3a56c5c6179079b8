#pragma once

// Where the matches that are played in a window leave their replays and saves.

#include <string>
#include <vector>

#include "phalanx/replay/header.hpp"

namespace phalanx::app {

enum class UserFile : std::uint8_t { replay, save };

/// A path that is free, in the user's folder for such files. If the folder cannot be made, writing
/// to the path tells why.
std::string new_user_path(UserFile kind, const replay::Header& header);

/// For a guest who joins from the menu, to get their seat back after a crash. Empty if there is
/// nowhere to keep it.
std::string user_identity_path();

/// Those in the user's folder and in the current one, newest first.
std::vector<std::string> user_paths(UserFile kind);

}  // namespace phalanx::app
