#include <cmath>
#include <filesystem>

#include "app/file_options.hpp"
#include "app/net_match.hpp"
#include "app/replay.hpp"
#include "app/subcommands.hpp"
#include "phalanx/core/game.hpp"
#include "phalanx/net/lan.hpp"
#include "phalanx/net/relay.hpp"
#include "phalanx/sim/text.hpp"

namespace phalanx::app {
namespace {

struct HostArguments {
  std::string scenario;
  std::string load_path;
  std::optional<Tick> from;
  std::optional<std::uint64_t> seed;
  PlayerId players = 2;
  std::optional<PlayerId> seats;
  std::optional<double> speed;
  std::optional<double> spectator_delay_seconds;
  std::string address;
  std::string relay;
  std::string invite_path;
  bool lan = false;
  bool lobby = false;
  NetOptions net;
};

/// A save as it is, or a replay at any tick.
Result<replay::Save> load_match(const HostArguments& arguments) {
  if (!arguments.scenario.empty() || arguments.seed || arguments.seats) {
    return fail("--load takes the place of SCENARIO, --seed and --seats");
  }
  const Result<replay::Replay> file = open_replay(arguments.load_path);
  if (!file) return fail(file.error());
  const replay::Contents& contents = file->contents();
  return play_replay(*file, arguments.from.value_or(contents.last_tick))
      .map([&](replay::Playback playback) {
        return replay::make_save(replay::current(rts_game(), contents.header),
                                 playback.simulation(), contents.bots);
      });
}

Result<net::HostOptions> choose_match(const HostArguments& arguments) {
  net::HostOptions match{
      .players = arguments.players,
      .start_when_full = arguments.net.headless || !(arguments.net.console || arguments.lobby),
      .speed_percent = static_cast<std::uint32_t>(std::lround(arguments.speed.value_or(1) * 100)),
      .tick_limit = arguments.net.ticks};
  if (!arguments.load_path.empty()) {
    Result<replay::Save> save = load_match(arguments);
    if (!save) return fail(save.error());
    if (match.tick_limit.value_or(save->tick) < save->tick) {
      return fail(fmt::format("--ticks {}: the match is already at tick {}", *match.tick_limit,
                              save->tick));
    }
    match.setup = save->header.setup;
    match.save = std::move(*save);
  } else if (arguments.scenario.empty() || arguments.from) {
    return fail("host needs a SCENARIO, or --load; --from goes with --load (see --help)");
  } else {
    const PlayerId seats = arguments.seats.value_or(std::max<PlayerId>(arguments.players, 2));
    Result<Bytes> setup = load_setup(arguments.scenario, {arguments.seed, seats});
    if (!setup) return fail(setup.error());
    match.setup = std::move(*setup);
  }
  return rts_game().inspect(match.setup).map([&](const MatchInfo& info) {
    match.spectator_delay_ticks =
        static_cast<Tick>(arguments.spectator_delay_seconds.value_or(0) * info.ticks_per_second);
    return std::move(match);
  });
}

/// An older invite is of no use to anyone, so it may be replaced unasked.
Result<void> write_invite(const HostArguments& arguments, const std::string& invite) {
  const std::string& path = arguments.invite_path;
  std::error_code ignored;
  const bool stale = std::filesystem::is_regular_file(path, ignored) &&
                     net::parse_invite(text_of(read_file(path, 4096).value_or(Bytes{})));
  return replay::check_writable(path, overwrite_if(arguments.net.force || stale)).and_then([&] {
    return write_private_file(path, invite + "\n");
  });
}

void announce(const net::Session& session, const std::string& invite, bool& told_of_failure) {
  net::LanMatch listing{.title = session.header()->match.title,
                        .started = session.phase() != net::Phase::lobby,
                        .invite = invite};
  for (const net::Participant& participant : session.participants()) {
    if (participant.is_me) listing.host_name = participant.name;
    if (participant.seat) ++listing.players;
  }
  const Result<void> announced = net::announce_on_lan(listing);
  if (!announced && !std::exchange(told_of_failure, true))
    say("--lan: " + announced.error().message);
}

Result<Exit> host(const HostArguments& arguments) {
  Result<net::HostOptions> options = choose_match(arguments);
  if (!options) return fail(options.error());
  net::Invite invite{.secret = net::new_secret()};
  if (!arguments.relay.empty()) {
    const auto relay = net::parse_endpoint(arguments.relay, net::usual_relay_port);
    if (!relay) return fail("--relay: " + relay.error().message);
    invite.relay = *relay;
  }
  const auto match = NetMatch::prepare(arguments.net, invite);
  if (!match) return fail(match.error());

  const net::UdpSocket& socket = (*match)->socket();
  invite.peers = socket.public_endpoints();
  if (!arguments.address.empty()) {
    const auto address = net::parse_endpoint(arguments.address, socket.local_address().port);
    if (!address) return fail("--address: " + address.error().message);
    invite.peers = {*address};
  }
  Result<net::Session> session = net::Session::host(rts_game(), (*match)->peer_options(),
                                                    std::move(*options), net::steady_now());
  if (!session) return fail(session.error());
  if (const Result<void> opened = (*match)->open_window(); !opened) return fail(opened.error());

  const std::string text = to_string(invite);
  if (!arguments.invite_path.empty()) {
    if (const Result<void> written = write_invite(arguments, text); !written) {
      return fail(written.error());
    }
  }
  say("invite: " + text);
  if (arguments.net.console && !arguments.net.headless)
    say("/start begins the match once the others are /ready");
  bool told_of_failure = false;
  return (*match)->play(
      *session,
      [&] {
        if (arguments.lan) announce(*session, text, told_of_failure);
      },
      text);
}

}  // namespace

void add_host(CommandLine& program) {
  const auto arguments = std::make_shared<HostArguments>();
  CommandLine command = program.subcommand("host", "Start a peer-to-peer match and print an invite",
                                           "phalanx host battle --players 2 --headless");
  command.text("SCENARIO", arguments->scenario, "A scenario file, or battle, skirmish or tutorial");
  command.text("--load", arguments->load_path,
               "Play on from a save or replay, in place of SCENARIO");
  command.number("--from", arguments->from, 0, std::numeric_limits<Tick>::max(),
                 "The replay's tick to play on from (the last)");
  command.number("--players", arguments->players, 1, max_players,
                 "How many people play, the host included (2)");
  command.number("--seats", arguments->seats, 1, max_players,
                 "How many players, bots included, a built-in scenario is made for");
  command.number("--seed", arguments->seed, 0, std::numeric_limits<std::uint64_t>::max(),
                 "Replace the scenario's seed");
  command.decimal("--speed", arguments->speed, net::least_speed_percent / 100.0,
                  net::most_speed_percent / 100.0, "Times the normal tick rate (1)");
  command.decimal("--spectator-delay", arguments->spectator_delay_seconds, 0, 3600,
                  "Seconds of play by which spectators are kept behind (0)");
  command.text("--invite-file", arguments->invite_path, "Also write the invite to this file");
  command.text("--address", arguments->address, "The HOST[:PORT] to put in the invite");
  command.text("--relay", arguments->relay, "The HOST[:PORT] of a relay, for peers behind NAT");
  command.flag("--lan", arguments->lan, "Invite everyone on the local network: see `phalanx lan`");
  command.flag("--lobby", arguments->lobby,
               "In a window, wait for Start even when all have joined");
  add_net_options(command, arguments->net);
  command.on_run([arguments] { return host(*arguments); });
}

}  // namespace phalanx::app
