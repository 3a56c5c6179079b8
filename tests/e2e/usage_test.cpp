#include "tests/e2e/program.hpp"

namespace phalanx::test {

TEST_CASE("the program tells its version, and refuses what it does not know") {
  const Finished version = run_phalanx({"--version"});
  CHECK(version.status == 0);
  CHECK_THAT(version.out, Catch::StartsWith("phalanx "));
  require_refusal(run_phalanx({"--conquer"}), "--conquer");
}

}  // namespace phalanx::test
