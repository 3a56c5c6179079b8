#include "phalanx/replay/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "app/check_cases.hpp"
#include "app/check_results.hpp"
#include "app/file_options.hpp"
#include "app/output_paths.hpp"
#include "app/subcommands.hpp"
#include "phalanx/core/game.hpp"
#include "phalanx/net/check.hpp"
#include "phalanx/replay/playback.hpp"
#include "phalanx/sim/text.hpp"

namespace phalanx::app {
namespace {

struct CheckArguments {
  std::vector<std::string> paths;
  std::optional<Tick> ticks;
  std::optional<std::uint64_t> seed;
  std::uint32_t seeds = 0;
  std::optional<std::uint32_t> threads;
  replay::CheckOptions options{.extra_runs = {net::bad_network_run()}};
  bool strict = false;
  std::string shard;
  std::string junit_path;
  std::string write_hashes_path;
  std::string compare_hashes_path;
  std::string failures_folder = ".";
  bool force = false;
  bool json = false;
};

using Scripts = std::vector<replay::Script>;

tl::unexpected<Error> failed_check(std::string message) {
  return fail(std::move(message), ErrorKind::desync);
}

class Checker {
 public:
  Checker(const CheckArguments& arguments, std::optional<HashLog> expected)
      : arguments_(arguments), expected_(std::move(expected)) {}

  CaseResult check(const CheckCase& match) {
    const auto started = std::chrono::steady_clock::now();
    result_ = {.name = printable(match.name())};
    const Result<void> checked =
        (match.recorded ? from_recording(match) : from_scenario(match))
            .and_then([&](const Scripts& scripts) { return check_scripts(match, scripts); });
    if (!checked) {
      const bool failed = checked.error().kind == ErrorKind::desync;
      result_.verdict = failed ? Verdict::failed : Verdict::bad_input;
      result_.message = checked.error().message;
    }
    result_.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return result_;
  }

  [[nodiscard]] const HashLog& hashes() const { return hashes_; }

 private:
  Result<Scripts> from_scenario(const CheckCase& match) const {
    const auto setup = load_setup(match.path, {.seed = match.seed});
    if (!setup) return fail(setup.error());
    const auto info = rts_game().inspect(*setup);
    if (!info) return fail(info.error());
    replay::PlayOptions play{.players = match.players};
    play.ticks = arguments_.ticks.value_or(info->tick_limit.value_or(play.ticks));
    return replay::play_script(rts_game(), *setup, play).map([](auto&& script) {
      return Scripts{std::forward<decltype(script)>(script)};
    });
  }

  Result<Scripts> from_recording(const CheckCase& match) {
    const auto file = replay::Replay::open(match.path);
    if (!file) return fail(file.error());
    auto playback = replay::Playback::open(rts_game(), *file);
    if (!playback) return fail(playback.error());
    const replay::Contents& contents = file->contents();
    std::vector<std::string> flaws;
    if (contents.truncated)
      flaws.push_back(fmt::format("truncated at tick {}", contents.last_tick));
    if (playback->approximate()) {
      flaws.push_back(fmt::format("of the older revision {}", contents.header.revision));
    }
    result_.message = fmt::format("{}", fmt::join(flaws, ", "));
    if (arguments_.strict && !flaws.empty()) return failed_check(result_.message);

    const Tick until = arguments_.ticks.value_or(std::numeric_limits<Tick>::max());
    const auto desyncs = playback->verify(until);
    if (!desyncs) return fail(desyncs.error());
    if (!desyncs->empty()) {
      result_.desync = desyncs->front();
      return failed_check("does not play as recorded: " + describe(desyncs->front()));
    }
    if (contents.kind != replay::FileKind::save)
      return replay::scripts_of(rts_game(), *file, until);

    replay::PlayOptions play;
    if (arguments_.ticks) play.ticks = until - std::min(until, contents.last_tick);
    return file->as_save()
        .and_then([&](const replay::Save& save) { return play_script(rts_game(), save, play); })
        .map([](const replay::Script& script) { return Scripts{script}; });
  }

  Result<void> check_scripts(const CheckCase& match, const Scripts& scripts) {
    TickHashes& hashes = hashes_[result_.name];
    for (const replay::Script& script : scripts) {
      Tick tick = script.first_tick;
      for (const replay::Step& step : script.steps) hashes[++tick] = step.hash;
    }
    result_.ticks = hashes.size();
    if (hashes.empty()) return fail("nothing to check: it has no ticks to play");

    for (const replay::Script& script : scripts) {
      const auto finding = replay::check(rts_game(), script, arguments_.options);
      if (!finding) return fail(finding.error());
      if (!*finding) continue;
      result_.desync = (*finding)->desync;
      const auto kept = keep_small_replay(match, script, **finding);
      return failed_check(fmt::format("{}; {}", describe(**finding),
                                      kept ? "shrunk to " + *kept : kept.error().message));
    }
    return expected_ ? compare_hashes(hashes) : Result<void>();
  }

  /// Gives the path.
  [[nodiscard]] Result<std::string> keep_small_replay(const CheckCase& match,
                                                      const replay::Script& script,
                                                      const replay::Finding& finding) const {
    say(result_.name + ": failed; shrinking it");
    std::error_code ignored;
    const std::filesystem::path folder(arguments_.failures_folder);
    std::filesystem::create_directories(folder, ignored);
    std::string path = replay::unused_path(
        folder / (std::filesystem::path(match.path).stem().string() + "-failure.phx"));
    return replay::shrink(rts_game(), script, finding, arguments_.options)
        .and_then([&](const auto& small) { return replay::record_script(path, rts_game(), small); })
        .map([&] { return path; });
  }

  Result<void> compare_hashes(const TickHashes& ours) {
    const std::string& path = arguments_.compare_hashes_path;
    const auto theirs = expected_->find(result_.name);
    if (theirs == expected_->end()) return failed_check(path + " has no hashes for it");
    const TickHashes& other = theirs->second;
    const auto [here, there] = std::mismatch(ours.begin(), ours.end(), other.begin(), other.end());
    if (here == ours.end() && there == other.end()) return {};
    if (here == ours.end() || there == other.end() || here->first != there->first) {
      return failed_check(
          fmt::format("{} has {} of its ticks, and this run {}", path, other.size(), ours.size()));
    }
    result_.desync = {.tick = here->first};
    return failed_check(fmt::format("tick {} has hash {} here and {} in {}", here->first,
                                    to_hex(here->second), to_hex(there->second), path));
  }

  const CheckArguments& arguments_;
  std::optional<HashLog> expected_;
  HashLog hashes_;
  CaseResult result_;
};

void say_result(const CaseResult& result) {
  if (result.verdict == Verdict::passed) {
    say(fmt::format("ok    {}: {} ticks{}{}", result.name, result.ticks,
                    result.message.empty() ? "" : ", ", result.message));
    return;
  }
  const bool names_itself = result.message.starts_with(result.name);
  say(fmt::format("{} {}{}", result.verdict == Verdict::failed ? "FAIL " : "ERROR",
                  names_itself ? "" : result.name + ": ", result.message));
}

Result<Exit> report_results(const CheckArguments& arguments, std::span<const CaseResult> results,
                            const HashLog& hashes) {
  const std::size_t passed = count_of(results, Verdict::passed);
  if (passed + count_of(results, Verdict::failed) > 0) {
    say(fmt::format("{} of {} passed; the runs were: {}", passed, results.size(),
                    fmt::join(replay::run_names(arguments.options), "; ")));
  }
  if (arguments.json) print_results_json(results);
  const auto write = [&](const std::string& path, const std::string& text) {
    if (path.empty()) return Result<void>();
    return replay::write_file(path, bytes_of(text), overwrite_if(arguments.force));
  };
  return write(arguments.junit_path, results_as_junit(results))
      .and_then([&] { return write(arguments.write_hashes_path, hash_log_as_text(hashes)); })
      .map([&] {
        if (count_of(results, Verdict::failed) > 0) return Exit::failed_check;
        return passed == results.size() ? Exit::fine : Exit::bad_input;
      });
}

Result<Exit> run_checks(CheckArguments arguments) {
  const Result<void> writable = check_output_paths(
      {arguments.junit_path, arguments.write_hashes_path}, overwrite_if(arguments.force));
  if (!writable) return fail(writable.error());
  std::optional<HashLog> expected;
  if (!arguments.compare_hashes_path.empty()) {
    auto log = read_hash_log(arguments.compare_hashes_path);
    if (!log) return fail(log.error());
    expected = std::move(*log);
  }
  const auto cases =
      find_cases(arguments.paths, arguments.seed, arguments.seeds).and_then([&](const auto& all) {
        return take_shard(all, arguments.shard);
      });
  if (!cases) return fail(cases.error());
  if (cases->empty()) say("the other shards have all of the cases");

  if (arguments.threads) arguments.options.thread_counts = {*arguments.threads};
  Checker checker(arguments, std::move(expected));
  std::vector<CaseResult> results;
  for (const CheckCase& match : *cases) say_result(results.emplace_back(checker.check(match)));
  return report_results(arguments, results, checker.hashes());
}

}  // namespace

void add_check(CommandLine& program) {
  const auto arguments = std::make_shared<CheckArguments>();
  constexpr Tick most_ticks = std::numeric_limits<Tick>::max();
  CommandLine command =
      program.subcommand("check", "Run matches in many ways, and compare every tick",
                         "phalanx check scenarios/ replays/ --seeds 4 --junit report.xml");
  command.required("PATH", arguments->paths, "Scenarios, replays, saves, or folders of them");
  command.number("--ticks", arguments->ticks, 1, most_ticks,
                 "Stop each match at tick N (its own end, or else after 600 ticks)");
  command.number("--seeds", arguments->seeds, 0, 100000,
                 "Add N bot matches and N of random commands for each scenario");
  command.number("--seed", arguments->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "Replace the scenarios' seeds, and start --seeds from N");
  command.number("--threads", arguments->threads, 1, Workers::max_threads,
                 "Compare one thread with N, in place of 2, 3 and 8");
  command.number("--restore-every", arguments->options.restore_interval_ticks, 1, most_ticks,
                 "Ticks between the cold run's restores (47)");
  command.flag("--strict", arguments->strict, "Fail replays that are cut or of an older revision");
  command.text("--shard", arguments->shard, "Check only share I of N, written I/N");
  command.text("--junit", arguments->junit_path, "Write the results as JUnit XML");
  command.text("--write-hashes", arguments->write_hashes_path, "Write every tick's hash");
  command.text("--compare-hashes", arguments->compare_hashes_path,
               "Compare with the hashes that another machine wrote");
  command.text("--failures", arguments->failures_folder, "The folder for shrunk replays (.)");
  add_force_flag(command, arguments->force);
  command.flag("--json", arguments->json, "Report as one JSON object");
  command.on_run([arguments] { return run_checks(*arguments); });
}

}  // namespace phalanx::app
