#pragma once

#include <string>
#include <string_view>

namespace phalanx::test {

/// A fresh folder that is removed, with all in it, at the end of the scope.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  /// Creates or replaces a file, and returns its path.
  std::string write(const std::string& name, std::string_view contents) const;

 private:
  std::string path_;
};

/// Empty if there is no such file.
std::string contents_of(const std::string& path);

}  // namespace phalanx::test
