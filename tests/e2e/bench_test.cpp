#include "tests/e2e/program.hpp"

using namespace phalanx::test;

TEST_CASE("bench times a clash after its first death, and records a replay that verifies") {
  const TempFolder folder;
  const nlohmann::json report = json_from(
      run_phalanx({"bench", "clash", "--units", "400", "--record", folder / "a.phx", "--json"}));
  CHECK(report["units"] == 400);
  CHECK(report["window_ticks"] == 400);
  CHECK(report["ticks"] > 400);
  CHECK(report["dead"] > 40);
  CHECK(report["tick_ms_mean"] <= report["tick_ms_max"]);
  CHECK(report["phase_ms"].contains("hash"));
  CHECK(json_from(run_phalanx({"replay", "verify", folder / "a.phx", "--json"}))["hash"] ==
        report["hash"]);
}

TEST_CASE("bench compares with an earlier report, and fails past the threshold") {
  const TempFolder folder;
  const auto compare_with = [&](const std::string& units, const std::string& mean_ms) {
    const std::string earlier = R"({"scene": "chase", "threads": 1, "units": )" + units +
                                R"(, "tick_ms_mean": )" + mean_ms + "}";
    return run_phalanx({"bench", "chase", "--ticks", "5", "--compare",
                        folder.write("old.json", earlier), "--threshold", "10", "--json"});
  };
  CHECK(json_from(compare_with("120", "1e9"))["compared"]["change_percent"] < -99);
  CHECK(json_from(compare_with("120", "1e-9"), 1)["compared"]["change_percent"] > 10);
  require_refusal(compare_with("121", "1"), "another 'units'");
  require_refusal(run_phalanx({"bench", "clahs"}), "the nearest is 'clash'");
}
