#include "app/solo_match.hpp"

#include <chrono>

#include "app/file_options.hpp"
#include "app/interruption.hpp"
#include "app/match_report.hpp"
#include "app/output_paths.hpp"
#include "app/progress.hpp"
#include "app/user_files.hpp"
#include "phalanx/core/game.hpp"
#include "phalanx/replay/bots.hpp"
#include "phalanx/replay/recorder.hpp"

namespace phalanx::app {
namespace {

/// How long a match with no tick limit may stay undecided.
constexpr Tick most_undecided_seconds = 3600;

/// Seats given to bots are marked in the header, so that they stay so after a save.
Result<replay::Bots> seat_bots(replay::Header& header, const Simulation& simulation,
                               std::span<const replay::BotMemory> memories,
                               const SoloOptions& options) {
  if (options.bots == "random") {
    return replay::Bots::for_seats(header, simulation, {}, replay::Players::random);
  }
  if (options.bots != "seated" && options.bots != "all") {
    return fail(fmt::format("--bots: '{}' is not seated, all or random", options.bots));
  }
  for (Seat& seat : header.match.seats) {
    const bool first = &seat == header.match.seats.data();
    seat.bot = seat.bot || options.bots == "all" || (first && options.bot_in_first_seat);
  }
  return replay::Bots::for_seats(header, simulation, memories);
}

class SoloMatch {
 public:
  SoloMatch(const replay::Header& header, Simulation& simulation, replay::Bots bots,
            const SoloOptions& options)
      : header_(header), simulation_(simulation), bots_(std::move(bots)), options_(options) {}

  Result<void> open_outputs(bool attended) {
    const replay::Overwrite overwrite = overwrite_if(options_.force);
    if (!options_.trace_path.empty()) {
      auto file = replay::OutputFile::create(options_.trace_path, overwrite);
      if (!file) return fail(file.error());
      trace_ = std::move(*file);
    }
    if (!options_.record_path.empty()) {
      start_recording(options_.record_path, overwrite);
    } else if (attended) {
      start_recording(new_user_path(UserFile::replay, header_), replay::Overwrite::never);
    }
    return trace();
  }

  Result<void> play(std::optional<Tick> limit, Attendant* attendant) {
    const auto started = std::chrono::steady_clock::now();
    const std::chrono::duration<double> timeout(options_.timeout_seconds.value_or(0));
    const Tick first_tick = simulation_.tick();
    if (attendant == nullptr) show_ticks(simulation_, "playing", limit);
    while (limit ? simulation_.tick() < *limit : !simulation_.outcome().decided) {
      const Tick seconds = (simulation_.tick() - first_tick) / header_.match.ticks_per_second;
      if (interrupted()) return stop_early("interrupted");
      if (options_.timeout_seconds && std::chrono::steady_clock::now() - started >= timeout) {
        return stop_early("out of time");
      }
      if (!limit && attendant == nullptr && seconds >= most_undecided_seconds) {
        return stop_early("undecided after an hour of play; --ticks sets another end");
      }
      commands_.clear();
      if (attendant &&
          !attendant->await_tick(simulation_, commands_, [&] { return make_save(); })) {
        return {};
      }
      if (auto stepped = step(); !stepped) return stepped;
      if (attendant) attendant->note_step(simulation_);
    }
    return {};
  }

  Result<Exit> finish() {
    if (recorder_)
      recorder_->finish(simulation_).map_error([&](const Error& error) {
        note_recording_failure(error);
      });
    MatchReport report = report_of(simulation_);
    report.extras = extras_;
    const Exit status = print_report(report, options_.json);
    if (options_.save_path.empty()) return status;
    return replay::write_save(options_.save_path, make_save(), overwrite_if(options_.force))
        .map([&] { return status; });
  }

 private:
  void start_recording(const std::string& path, replay::Overwrite overwrite) {
    auto recorder = replay::Recorder::start(path, header_, simulation_,
                                            {options_.keyframe_interval_ticks, overwrite});
    if (!recorder) return note_recording_failure(recorder.error());
    recorder_ = std::move(*recorder);
    if (options_.record_path.empty()) say("recording to " + path);
  }

  replay::Save make_save() {
    // A random sender's memory would mean nothing to the bot that takes its seat after a load.
    return replay::make_save(
        header_, simulation_,
        options_.bots == "random" ? std::vector<replay::BotMemory>() : bots_.memories());
  }

  Result<void> step() {
    bots_.think(simulation_, commands_);
    simulation_.step(commands_);
    if (recorder_) {
      recorder_->record(simulation_, commands_, simulation_.hash());
      if (const auto failure = recorder_->take_failure()) note_recording_failure(*failure);
    }
    return simulation_.tick() % options_.trace_interval_ticks == 0 ? trace() : Result<void>();
  }

  Result<void> trace() {
    if (!trace_) return {};
    line_.clear();
    append_trace_line(simulation_, line_);
    if (!line_.ends_with('\n')) line_ += '\n';
    return trace_->append(bytes_of(line_));
  }

  Result<void> stop_early(const std::string& why) {
    say(fmt::format("stopped at tick {}: {}", simulation_.tick(), why));
    extras_.emplace_back("stopped_early", why);
    return {};
  }

  void note_recording_failure(const Error& error) {
    say(fmt::format("{}; the recording has stopped, and the match goes on", error.message));
    extras_.emplace_back("recording_error", error.message);
  }

  const replay::Header& header_;
  Simulation& simulation_;
  replay::Bots bots_;
  const SoloOptions& options_;
  std::optional<replay::OutputFile> trace_;
  std::optional<replay::Recorder> recorder_;
  std::vector<Command> commands_;
  std::string line_;
  decltype(MatchReport::extras) extras_;
};

}  // namespace

void add_solo_options(CommandLine& command, SoloOptions& options) {
  constexpr Tick most_ticks = std::numeric_limits<Tick>::max();
  command.number("--ticks", options.ticks, 0, most_ticks, "Stop when the tick count reaches N");
  command.decimal("--timeout", options.timeout_seconds, 0, 1e7,
                  "Stop after X seconds of real time");
  command.number("--threads", options.run.threads, 1, Workers::max_threads, "Simulation threads");
  command.flag("--bot", options.bot_in_first_seat, "A bot plays for player 0");
  command.text("--bots", options.bots,
               "seated (the default), all, or random: commands of every kind from every player");
  command.text("--trace", options.trace_path, "Write the state after each tick as JSON Lines");
  command.number("--trace-every", options.trace_interval_ticks, 1, most_ticks,
                 "Trace the start, and the ticks that N divides");
  command.text("--save", options.save_path, "Save the match at the end");
  command.text("--record", options.record_path, "Write a replay");
  command.number("--keyframe-every", options.keyframe_interval_ticks, 0, most_ticks,
                 "Ticks between the replay's keyframes (400); 0 for none");
  add_force_flag(command, options.force);
  command.flag("--json", options.json, "Report as one JSON object");
  command.flag("--headless", options.headless, "Without a window");
}

Result<Exit> play_solo(replay::Header header, Simulation& simulation,
                       std::span<const replay::BotMemory> memories, const SoloOptions& options,
                       Attendant* attendant) {
  if (options.ticks && *options.ticks < simulation.tick()) {
    return fail(fmt::format("--ticks {}: the match is already at tick {}", *options.ticks,
                            simulation.tick()));
  }
  if (!options.ticks && simulation.tick() > 0 && header.match.tick_limit &&
      simulation.tick() >= *header.match.tick_limit) {
    say(fmt::format("the match ends at tick {}; --ticks plays on", *header.match.tick_limit));
  }
  const Result<void> writable = check_output_paths(
      {options.trace_path, options.record_path, options.save_path}, overwrite_if(options.force));
  if (!writable) return fail(writable.error());
  header = replay::current(rts_game(), std::move(header));
  header.recorded_by.reset();
  auto bots = seat_bots(header, simulation, memories, options);
  if (!bots) return fail(bots.error());

  catch_interruptions();
  SoloMatch match(header, simulation, std::move(*bots), options);
  return match.open_outputs(attendant != nullptr)
      .and_then([&] {
        return match.play(options.ticks ? options.ticks : header.match.tick_limit, attendant);
      })
      .and_then([&] { return match.finish(); });
}

}  // namespace phalanx::app
