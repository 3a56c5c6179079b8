#pragma once

#include "tests/support/temp_folder.hpp"

namespace phalanx::test {

/// Writes a magenta pyramid four cells wide with one face in the team's colour, and gives its path.
inline std::string write_figurine(const TempFolder& folder, const std::string& more = {}) {
  folder.write("figurine.mtl", "newmtl robe\nKd 1 0 1\nnewmtl team\n");
  return folder.write("figurine.obj",
                      "mtllib figurine.mtl\n"
                      "v -2 0 2\nv 2 0 2\nv 2 0 -2\nv -2 0 -2\nv 0 5 0\n"
                      "usemtl team\nf 1 2 5\n"
                      "usemtl robe\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 4 3 2 1\n" +
                          more);
}

}  // namespace phalanx::test
