#include "app/play.hpp"

#include <cmath>

#include "app/file_options.hpp"
#include "app/interruption.hpp"
#include "app/pacer.hpp"
#include "app/replay.hpp"
#include "app/subcommands.hpp"
#include "app/user_files.hpp"
#include "app/windowed.hpp"
#include "phalanx/core/game.hpp"
#include "phalanx/render/feed.hpp"

namespace phalanx::app {
namespace {

struct PlayArguments {
  std::string scenario;
  std::string load_path;
  SetupOptions setup;
  std::optional<PlayerId> seat;
  std::optional<double> speed;
  SoloOptions solo;
  WindowOptions window;
};

class WindowAttendant final : public Attendant {
 public:
  WindowAttendant(render::Channel& channel, const MatchInfo& match, PlayerId seat, double speed)
      : channel_(channel),
        feed_(channel),
        status_{.stage = render::Status::Stage::playing,
                .seats = match.seats,
                .seat = seat,
                .speed_percent = std::uint32_t(std::lround(speed * 100)),
                .ticks_per_second = match.ticks_per_second} {
    feed_.watch(seat, match.seats.size());
  }

  bool await_tick(const Simulation& simulation, std::vector<Command>& commands,
                  const std::function<replay::Save()>& save) override {
    using Kind = render::Request::Kind;
    for (bool due = false; !due;) {
      channel_.publish(status_);
      feed_.show(simulation, pacer_.period());
      if (channel_.closed() || interrupted()) return false;
      due = pacer_.tick_is_due();
      for (const render::Request& request : channel_.take_requests()) {
        pacer_.obey(request);
        if (request.kind == Kind::save) channel_.notify(save_for_player(save()));
        if (request.kind == Kind::surrender)
          commands.push_back({*status_.seat, CommandKind::surrender});
        if (request.kind != Kind::act) continue;
        commands.push_back({*status_.seat, CommandKind::game, encode_action(request.action)});
      }
    }
    return true;
  }

  void note_step(const Simulation& simulation) override { feed_.note_step(simulation); }
  void show_end(const Simulation& simulation) { feed_.show(simulation, {}, true); }

 private:
  render::Channel& channel_;
  render::Feed feed_;
  render::Status status_;
  Pacer pacer_{status_};
};

Result<Exit> play_from(const PlayArguments& arguments, replay::Header header,
                       Simulation& simulation, std::span<const replay::BotMemory> memories) {
  std::vector<Seat>& seats = header.match.seats;
  const auto first_person =
      std::size_t(std::ranges::find(seats, false, &Seat::bot) - seats.begin());
  const PlayerId seat = arguments.seat.value_or(
      header.recorded_by.value_or(first_person < seats.size() ? PlayerId(first_person) : 0));
  if (seat >= seats.size()) return fail(fmt::format("--seat: there is no seat {}", seat));
  SoloOptions solo = arguments.solo;
  // Of a network match, the other people are not here.
  for (Seat& other : seats) other.bot = other.bot || header.recorded_by;
  seats[seat].bot = std::exchange(solo.bot_in_first_seat, false);
  if (solo.headless) {
    if (arguments.window.screenshot_path.empty())
      return play_solo(header, simulation, memories, solo);
    return fail("--screenshot needs a window, and --headless has none");
  }
  return with_window(arguments.window, solo.force, solo.ticks || solo.timeout_seconds,
                     [&](render::Channel& channel) {
                       return play_at_window(channel, header, simulation, memories, seat, solo,
                                             arguments.speed.value_or(1));
                     });
}

Result<Exit> play_scenario(const PlayArguments& arguments) {
  const std::string scenario = arguments.scenario.empty() ? "skirmish" : arguments.scenario;
  const auto header = load_setup(scenario, arguments.setup).and_then([](const Bytes& setup) {
    return replay::make_header(rts_game(), setup);
  });
  if (!header) return fail(header.error());
  return replay::create_match(rts_game(), *header, arguments.solo.run).and_then([&](auto match) {
    return play_from(arguments, *header, *match, {});
  });
}

Result<Exit> play_save(const PlayArguments& arguments) {
  if (!arguments.scenario.empty() || arguments.setup.seed || arguments.setup.players) {
    return fail("--load goes with no SCENARIO, --seed or --players");
  }
  return open_replay(arguments.load_path).and_then([&](const replay::Replay& file) {
    const replay::Contents& contents = file.contents();
    return play_replay(file, contents.last_tick, arguments.solo.run).and_then([&](auto playback) {
      return play_from(arguments, contents.header, playback.simulation(), contents.bots);
    });
  });
}

}  // namespace

render::Notice save_for_player(const replay::Save& save) {
  const std::string path = new_user_path(UserFile::save, save.header);
  const Result<void> written = replay::write_save(path, save);
  return {written ? "Saved as " + path : written.error().message, !written};
}

Result<Exit> play_at_window(render::Channel& channel, replay::Header header, Simulation& simulation,
                            std::span<const replay::BotMemory> memories, PlayerId seat,
                            const SoloOptions& options, double speed) {
  WindowAttendant attendant(channel, header.match, seat, speed);
  Result<Exit> status = play_solo(std::move(header), simulation, memories, options, &attendant);
  if (status) attendant.show_end(simulation);
  return status;
}

void add_play(CommandLine& program) {
  const auto arguments = std::make_shared<PlayArguments>();
  CommandLine command =
      program.subcommand("play", "Play in a window, against bots", "phalanx play tutorial");
  command.text("SCENARIO", arguments->scenario,
               "A scenario file, or skirmish (the default), battle or tutorial");
  command.text("--load", arguments->load_path, "Play on from a save, or from a replay's end");
  command.number("--players", arguments->setup.players, 1, max_players,
                 "How many players, you included, a built-in scenario is made for");
  command.number("--seed", arguments->setup.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "Replace the scenario's seed");
  command.number("--seat", arguments->seat, 0, max_players - 1, "The seat to play");
  command.decimal("--speed", arguments->speed, 0.25, 64, "Times the normal tick rate (1)");
  add_window_options(command, arguments->window);
  add_solo_options(command, arguments->solo);
  command.on_run([arguments] {
    return arguments->load_path.empty() ? play_scenario(*arguments) : play_save(*arguments);
  });
}

}  // namespace phalanx::app
