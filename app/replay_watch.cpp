#include <cmath>

#include "app/file_options.hpp"
#include "app/interruption.hpp"
#include "app/match_report.hpp"
#include "app/pacer.hpp"
#include "app/play.hpp"
#include "app/replay.hpp"
#include "app/windowed.hpp"
#include "phalanx/core/game.hpp"
#include "phalanx/render/feed.hpp"

namespace phalanx::app {
namespace {

constexpr Tick ticks_between_standings = 100;

struct WatchArguments {
  ReplayArgument file;
  std::optional<Tick> from;
  std::optional<Tick> ticks;
  std::optional<PlayerId> seat;
  std::optional<double> speed;
  bool paused = false;
  SoloOptions solo;
  WindowOptions window;
};

class Viewer {
 public:
  Viewer(const WatchArguments& arguments, const replay::Replay& file, replay::Playback& playback,
         render::Channel& channel)
      : arguments_(arguments),
        file_(file),
        contents_(file.contents()),
        playback_(playback),
        channel_(channel),
        feed_(channel),
        status_{.mode = render::Status::Mode::replay,
                .seats = contents_.header.match.seats,
                .speed_percent = std::uint32_t(std::lround(arguments.speed.value_or(1) * 100)),
                .ticks_per_second = contents_.header.match.ticks_per_second,
                .first_tick = contents_.first_tick,
                .last_tick = contents_.last_tick} {
    pacer_.set_paused(arguments.paused);
    feed_.watch(arguments.seat, status_.seats.size());
    note_standings(playback.simulation());
  }

  Result<Exit> run() {
    const auto reached_limit = [&] {
      return arguments_.ticks && (playback_.tick() >= *arguments_.ticks || playback_.at_end());
    };
    while (!channel_.closed() && !interrupted() && !reached_limit()) {
      channel_.publish(status_);
      feed_.show(playback_.simulation(), pacer_.period());
      if (obey_requests()) return take_over();
      if (pacer_.tick_is_due()) {
        advance();
      } else {
        survey_keyframe();
      }
    }
    channel_.publish(status_);
    feed_.show(playback_.simulation(), {}, true);
    const Exit status = print_report(report_of(playback_.simulation()), arguments_.solo.json);
    return diverged_ ? Exit::failed_check : status;
  }

 private:
  /// True if the person takes over.
  bool obey_requests() {
    using Kind = render::Request::Kind;
    // Of the many seeks that a drag sends, only the last is worth its time.
    std::optional<std::int64_t> goal;
    bool taking_over = false;
    for (const render::Request& request : channel_.take_requests()) {
      pacer_.obey(request);
      if (request.kind == Kind::seek) goal = request.number;
      feed_.obey(request);
      taking_over = taking_over || request.kind == Kind::take_over;
      if (request.kind != Kind::step) continue;
      pacer_.set_paused(true);
      goal = goal.value_or(playback_.tick()) + request.number;
    }
    if (goal) {
      const auto tick =
          Tick(std::clamp<std::int64_t>(*goal, status_.first_tick, status_.last_tick));
      playback_.seek(tick).map_error([&](const Error& error) { halt(error.message); });
    }
    return taking_over;
  }

  void advance() {
    if (playback_.at_end()) return pacer_.set_paused(true);
    const Result<bool> as_recorded = playback_.advance();
    if (!as_recorded) return halt(as_recorded.error().message);
    if (!*as_recorded && !std::exchange(diverged_, true)) {
      const std::string news = fmt::format("tick {} is not as it was recorded", playback_.tick());
      say(news);
      channel_.notify({news, true});
    }
    feed_.note_step(playback_.simulation());
    if (playback_.tick() % ticks_between_standings == 0) note_standings(playback_.simulation());
    for (const replay::ChatLine& line : contents_.chat) {
      if (line.tick == playback_.tick()) channel_.notify({line.name + ": " + line.text});
    }
  }

  void halt(const std::string& why) {
    pacer_.set_paused(true);
    channel_.notify({why, true});
  }

  /// In idle moments the keyframes fill in the graphs, ahead of playback.
  void survey_keyframe() {
    if (surveyed_ == contents_.keyframes.size()) return;
    if (!surveyor_) {
      surveyor_ = replay::create_match(rts_game(), contents_.header).value_or(nullptr);
    }
    const Result<Bytes> state = file_.snapshot(contents_.keyframes[surveyed_++]);
    if (state && surveyor_ && surveyor_->load(*state)) note_standings(*surveyor_);
  }

  void note_standings(const Simulation& simulation) {
    std::vector<render::Standing> standings(status_.seats.size());
    for (const auto& [player, name, value] : simulation.statistics()) {
      if (player >= standings.size()) continue;
      if (name == "alive") standings[player].army = value;
      if (name == "gold" || name == "lumber") standings[player].resources += value;
    }
    history_[simulation.tick()] = std::move(standings);
    status_.history = std::make_shared<const render::History>(history_);
  }

  Result<Exit> take_over() {
    replay::Header header = contents_.header;
    const PlayerId seat = feed_.watched().value_or(header.recorded_by.value_or(0));
    for (Seat& other : header.match.seats) other.bot = &other != &header.match.seats[seat];
    header.match.tick_limit.reset();
    SoloOptions solo = arguments_.solo;
    solo.ticks = arguments_.ticks;
    return play_at_window(channel_, header, playback_.simulation(), {}, seat, solo);
  }

  const WatchArguments& arguments_;
  const replay::Replay& file_;
  const replay::Contents& contents_;
  replay::Playback& playback_;
  render::Channel& channel_;
  render::Feed feed_;
  render::Status status_;
  Pacer pacer_{status_};
  render::History history_;
  std::unique_ptr<Simulation> surveyor_;
  std::size_t surveyed_ = 0;
  bool diverged_ = false;
};

Result<Exit> watch_replay(const WatchArguments& arguments) {
  const auto file = arguments.file.open();
  if (!file) return fail(file.error());
  if (arguments.seat && *arguments.seat >= file->contents().header.match.seats.size()) {
    return fail(fmt::format("--seat: there is no seat {}", *arguments.seat));
  }
  auto playback = play_replay(*file, arguments.from, arguments.solo.run);
  if (!playback) return fail(playback.error());
  if (arguments.solo.headless) {
    const Tick end = file->contents().last_tick;
    return playback->seek(std::min(arguments.ticks.value_or(end), end)).map([&] {
      return print_report(report_of(playback->simulation()), arguments.solo.json);
    });
  }
  return with_window(
      arguments.window, arguments.solo.force, arguments.ticks.has_value(),
      [&](render::Channel& channel) { return Viewer(arguments, *file, *playback, channel).run(); });
}

}  // namespace

void add_replay_watch(CommandLine& parent) {
  constexpr Tick most_ticks = std::numeric_limits<Tick>::max();
  const auto arguments = std::make_shared<WatchArguments>();
  CommandLine command = parent.subcommand("watch", "Watch in a window, and take over at any tick",
                                          "phalanx replay watch battle.phx");
  arguments->file.declare(command);
  command.number("--from", arguments->from, 0, most_ticks, "The tick to begin at");
  command.number("--ticks", arguments->ticks, 0, most_ticks, "Close at tick N, or at the end");
  command.number("--seat", arguments->seat, 0, max_players - 1, "See what this player saw");
  command.decimal("--speed", arguments->speed, 0.25, 64, "Times the normal tick rate (1)");
  command.flag("--paused", arguments->paused, "Begin paused");
  command.number("--threads", arguments->solo.run.threads, 1, Workers::max_threads,
                 "Simulation threads");
  add_window_options(command, arguments->window);
  add_force_flag(command, arguments->solo.force);
  command.flag("--json", arguments->solo.json, "Report the last state as one JSON object");
  command.flag("--headless", arguments->solo.headless, "Only report the last state");
  command.on_run([arguments] { return watch_replay(*arguments); });
}

}  // namespace phalanx::app
