#include "app/net_match.hpp"

#include <algorithm>
#include <filesystem>

#include "app/file_options.hpp"
#include "app/interruption.hpp"
#include "app/match_report.hpp"
#include "app/output_paths.hpp"
#include "app/user_files.hpp"

namespace phalanx::app {
namespace {

using namespace std::chrono_literals;

constexpr double usual_stranded_seconds = 30;
constexpr net::Duration lag_report_interval = 5s;

bool wants_window(const NetOptions& options) {
  return !options.headless && (!options.console || !options.window.screenshot_path.empty());
}

/// Goes to the user's folder. It is named when the match begins, since a guest knows nothing
/// sooner.
class UserRecording final : public net::Recording {
 public:
  UserRecording() : Recording("") {}

  void begin(const replay::Header& header, Simulation& simulation) override {
    const std::string path = new_user_path(UserFile::replay, header);
    say("recording to " + path);
    Recording::operator=(Recording(path));
    Recording::begin(header, simulation);
  }
};

}  // namespace

net::Duration duration_of(double seconds) {
  return std::chrono::duration_cast<net::Duration>(std::chrono::duration<double>(seconds));
}

void add_net_options(CommandLine& command, NetOptions& options) {
  constexpr Tick most_ticks = std::numeric_limits<Tick>::max();
  command.text("--bind", options.bind, "The local address to use (all of them)");
  command.number("--port", options.port, 0, 65535, "The local UDP port; 0 for any (the default)");
  command.text("--identity", options.identity_path,
               "Who I am, to reclaim my seat after a crash; made if missing");
  command.text("--name", options.name, "My name");
  command.number("--seat", options.seat, 0, max_players - 1, "The seat to take, if it is free");
  command.flag("--bot", options.bot, "A bot plays my seat");
  command.flag("--console", options.console, "Read chat and commands from stdin; /help lists them");
  command.number("--ticks", options.ticks, 0, most_ticks, "Stop when the tick count reaches N");
  command.decimal(
      "--timeout", options.timeout_seconds, 0, 1e7,
      "Seconds to wait for the host (8), for players (for ever), or while cut off (30)");
  command.number("--threads", options.run.threads, 1, Workers::max_threads, "Simulation threads");
  command.number("--inject-desync", options.inject_desync_tick, 0, most_ticks,
                 "Alter one unit's hp here at tick N, to see it caught");
  command.text("--record", options.record_path, "Write a replay");
  command.text("--save", options.save_path, "Save the match at the end, or when cut off");
  command.flag("--quiet", options.quiet, "Tell of nothing but desyncs and errors");
  add_window_options(command, options.window);
  add_force_flag(command, options.force);
  command.flag("--json", options.json, "Report as one JSON object");
  command.flag("--headless", options.headless, "Without a window");
}

Result<std::unique_ptr<NetMatch>> NetMatch::prepare(const NetOptions& options, net::Invite invite) {
  const Result<void> writable =
      check_output_paths({options.record_path, options.save_path}, overwrite_if(options.force));
  if (!writable) return fail(writable.error());
  Result<IdentityFile> identity = IdentityFile::open(options.identity_path);
  if (!identity) return fail(identity.error());
  Result<net::UdpSocket> socket = net::UdpSocket::open(options.bind, options.port);
  if (!socket) return fail(socket.error());

  std::unique_ptr<NetMatch> match(
      new NetMatch(options, std::move(invite), std::move(*socket), std::move(*identity)));
  if (match->invite_.relay) {
    const auto relay = net::resolve(*match->invite_.relay);
    if (!relay) return fail(relay.error());
    match->relay_ = relay->front();
  }
  return match;
}

NetMatch::NetMatch(const NetOptions& options, net::Invite invite, net::UdpSocket socket,
                   IdentityFile identity)
    : options_(options),
      invite_(std::move(invite)),
      socket_(std::move(socket)),
      identity_(std::move(identity)) {
  if (!options.record_path.empty()) {
    recording_ = std::make_unique<net::Recording>(
        options.record_path, replay::RecordOptions{.overwrite = overwrite_if(options.force)});
  } else if (wants_window(options)) {
    recording_ = std::make_unique<UserRecording>();
  }
}

Result<void> NetMatch::open_window() {
  if (wants_window(options_)) {
    return app::open_window(options_.window, options_.force).map([&](auto window) {
      screen_ = std::move(window);
    });
  }
  if (options_.window.screenshot_path.empty()) return {};
  return fail("--screenshot needs a window: drop --headless");
}

net::PeerOptions NetMatch::peer_options() {
  return {.secret = invite_.secret,
          .identity = identity_.identity(),
          .name = options_.name,
          .seat = options_.seat,
          .relay = relay_,
          .run = options_.run,
          .bot = options_.bot,
          .inject_desync_tick = options_.inject_desync_tick,
          .journal = recording_.get()};
}

Result<Exit> NetMatch::play(net::Session& session, const std::function<void()>& each_second,
                            const std::string& invite) {
  if (!screen_) return play_to_end(session, each_second);
  return with_window(options_.window, options_.force, options_.ticks.has_value(),
                     [&](render::Channel& channel) {
                       window_.emplace(channel, session, invite);
                       Result<Exit> status = play_to_end(session, each_second);
                       window_.reset();
                       return status;
                     });
}

Result<Exit> NetMatch::play_to_end(net::Session& session,
                                   const std::function<void()>& each_second) {
  catch_interruptions();
  was_sequencer_ = session.is_sequencer();
  net::Time next_second = net::steady_now();
  net::Time next_lag_report = next_second + lag_report_interval;
  while (session.phase() != net::Phase::ended) {
    net::pump(session, socket_, window_ ? 5ms : 50ms, [&] {
      if (window_) window_->note_step();
    });
    if (interrupted()) session.leave();
    if (options_.console) console_.serve(session);
    tell_news(session);
    if (window_) window_->serve();
    if (const Result<void> patient = watch_phase(session); !patient) {
      return conclude(session, patient.error());
    }
    const net::Time now = net::steady_now();
    if (now >= next_second && each_second) {
      next_second = now + 1s;
      each_second();
    }
    if (now >= next_lag_report && !options_.quiet) {
      next_lag_report = now + lag_report_interval;
      tell_of_lag(session);
    }
  }
  return conclude(session, session.failure());
}

Result<void> NetMatch::watch_phase(net::Session& session) {
  if (std::exchange(phase_, session.phase()) != session.phase()) phase_began_ = net::steady_now();
  // Without a person to say so, a host in a lobby would wait for ever.
  if (phase_ == net::Phase::lobby && seat_ && !was_sequencer_ && !options_.console && !window_ &&
      !said_ready_) {
    said_ready_ = session.set_ready(true).has_value();
  }
  const auto waited = [&](double seconds) {
    return net::steady_now() - phase_began_ >= duration_of(seconds);
  };
  const std::optional<double> timeout = options_.timeout_seconds;
  if (phase_ == net::Phase::lobby && timeout && waited(*timeout)) {
    return fail(fmt::format("the match did not begin within {} s", *timeout), ErrorKind::network);
  }
  // A person at the console or a window is offered the choice, and may take their time.
  if (phase_ == net::Phase::stranded && (timeout || !(options_.console || window_)) &&
      waited(timeout.value_or(usual_stranded_seconds))) {
    return fail("cut off from most of the players, and they did not come back", ErrorKind::network);
  }
  return {};
}

void NetMatch::tell_news(net::Session& session) {
  if (session.seat()) seat_ = session.seat();
  bool changed = false;
  while (const std::optional<net::Event> event = session.poll_event()) {
    changed = true;
    if (window_) window_->note(*event);
    if (options_.quiet && event->kind != net::EventKind::desync) continue;
    // Chat is marked, so that no player can pass a line off as the program's.
    say(event->kind == net::EventKind::chat ? "> " + event->text : event->text);
    if (event->kind == net::EventKind::stranded && options_.console) {
      say("wait, /save, or go on /alone");
    }
  }
  if (changed || net::steady_now() >= next_remembering_) {
    next_remembering_ = net::steady_now() + 500ms;
    const Result<void> kept = identity_.remember(invite_.secret, session.peer_addresses());
    if (!kept) say(kept.error().message);
  }
  if (!was_sequencer_ && session.is_sequencer()) {
    was_sequencer_ = true;
    say("invite: " +
        to_string(net::Invite{invite_.secret, socket_.public_endpoints(), invite_.relay}));
  }
  while (const std::optional<replay::Bundle> bundle = session.poll_bundle()) {
    const std::string name = fmt::format("desync-{}-{}.phx", bundle->report.tick,
                                         seat_ ? fmt::format("seat-{}", *seat_) : "spectator");
    const std::string path =
        replay::unused_path(std::filesystem::path(options_.record_path).replace_filename(name));
    const Result<void> written = replay::write_bundle(path, *bundle);
    say(written ? "to study it: phalanx replay diff " + path : written.error().message);
  }
  if (const auto failure = recording_ ? recording_->take_failure() : std::nullopt) {
    note_recording_failure(*failure);
  }
}

void NetMatch::tell_of_lag(const net::Session& session) {
  const std::vector<net::MemberId> before = std::exchange(lagging_, {});
  for (const net::Participant& participant : session.participants()) {
    if (participant.lag == net::Lag::none || !participant.connected) continue;
    lagging_.push_back(participant.id);
    if (std::ranges::count(before, participant.id) == 0) say("lagging: " + describe(participant));
  }
}

void NetMatch::note_recording_failure(const Error& error) {
  say(error.message + "; the recording has stopped, and the match goes on");
  recording_error_ = error.message;
}

Result<Exit> NetMatch::conclude(net::Session& session, std::optional<Error> failure) {
  Simulation* simulation = session.simulation();
  if (simulation == nullptr) {
    return fail(failure.value_or(Error{ErrorKind::network, "left before the match began"}));
  }
  if (const auto finished = recording_ ? recording_->finish(*simulation) : Result<void>();
      !finished) {
    note_recording_failure(finished.error());
  }
  MatchReport report = report_of(*simulation);
  report.desyncs.assign(session.desyncs().begin(), session.desyncs().end());
  if (seat_) report.extras.emplace_back("seat", std::int64_t{*seat_});
  if (recording_error_) report.extras.emplace_back("recording_error", *recording_error_);
  if (failure) report.extras.emplace_back("error", failure->message);
  const Exit status = print_report(report, options_.json);

  std::string save_path = options_.save_path;
  if (save_path.empty() && phase_ == net::Phase::stranded) {
    save_path = replay::unused_path(
        fmt::format("stranded-{}-seat-{}.phx", report.ticks, seat_.value_or(max_players)));
  }
  if (!save_path.empty()) {
    const auto saved = replay::write_save(save_path, *session.save(), overwrite_if(options_.force));
    if (!saved && !failure) return fail(saved.error());
    say(saved ? "saved; to play on: phalanx host --load " + save_path : saved.error().message);
  }
  return failure ? Result<Exit>(fail(*failure)) : status;
}

}  // namespace phalanx::app
