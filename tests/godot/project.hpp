#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace phalanx::test::godot {

#ifdef PHALANX_GODOT
inline const std::string program = PHALANX_GODOT;
inline const std::string sample = PHALANX_GODOT_SAMPLE;
#else
inline const std::string program;
inline const std::string sample;
#endif

inline void skip_for_godot() { skip("needs Godot 4.5 or later, and a build without sanitizers"); }

/// A copy of the sample project, with the add-on and the tests' scripts in it.
class Project {
 public:
  Project() {
    namespace fs = std::filesystem;
    fs::copy(sample, folder.path(), fs::copy_options::recursive);
    fs::copy(PHALANX_SOURCE_DIR "/tests/godot/scripts", folder / "tests");
  }

  /// The command that runs one function of a script.
  [[nodiscard]] static std::vector<std::string> command(const std::string& script,
                                                        const std::vector<std::string>& call,
                                                        const std::string& display = "--headless") {
    std::vector<std::string> words{
        program,     display, "--audio-driver", "Dummy",
        "--max-fps", "60",    "--script",       "res://tests/" + script + ".gd",
        "--"};
    words.insert(words.end(), call.begin(), call.end());
    return words;
  }

  TempFolder folder;
};

/// Godot prints as many errors as the script says that it has caused.
inline void require_passed(const Finished& run) {
  INFO(run.out << run.err);
  REQUIRE(run.status == 0);
  std::size_t errors = 0;
  for (std::size_t at = 0; (at = run.err.find("ERROR: ", at)) != std::string::npos; ++at) ++errors;
  REQUIRE_THAT(run.out, ContainsSubstring("passed with " + std::to_string(errors) + " errors"));
  REQUIRE_THAT(run.err, !ContainsSubstring("leaked"));
}

inline void run_case(const std::string& script, const std::string& function) {
  if (program.empty()) return skip_for_godot();
  const Project project;
  require_passed(Process(Project::command(script, {function}), project.folder.path()).wait());
}

}  // namespace phalanx::test::godot
