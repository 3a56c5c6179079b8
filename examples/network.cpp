// A networked match inside the caller's own loop. Both peers are in this process, on loopback; in a
// real game each has a machine of its own, and the invite goes from one person to the other.

#include "must.hpp"
#include "phalanx/core/game.hpp"
#include "phalanx/core/view.hpp"
#include "phalanx/net/session.hpp"
#include "phalanx/net/udp.hpp"

using namespace phalanx;
using namespace std::chrono_literals;

namespace {

struct Peer {
  net::UdpSocket socket;
  net::Session session;
  bool has_ordered = false;
};

Peer host(std::string& invite) {
  auto socket = must(net::UdpSocket::open("127.0.0.1", 0));
  const net::PeerOptions me{.name = "Ada"};
  invite = to_string(net::Invite{me.secret, socket.public_endpoints()});
  const net::HostOptions match{.setup = must(load_setup("skirmish")),
                               .players = 2,
                               .speed_percent = 1000,
                               .tick_limit = 200};
  return {std::move(socket), must(net::Session::host(rts_game(), me, match, net::steady_now()))};
}

Peer join(const std::string& text) {
  const net::Invite invite = must(net::parse_invite(text));
  const net::PeerOptions me{.secret = invite.secret, .name = "Grace"};
  const net::JoinOptions match{.peers = must(net::resolve(invite.peers.at(0)))};
  return {must(net::UdpSocket::open("127.0.0.1", 0)),
          must(net::Session::join(rts_game(), me, match, net::steady_now()))};
}

/// What a game does once a frame. False when the match is over.
bool frame(Peer& peer) {
  net::Session& session = peer.session;
  net::pump(session, peer.socket, 1ms);
  while (const std::optional<net::Event> event = session.poll_event()) {
    if (session.is_sequencer()) std::cout << event->text << '\n';
  }
  if (session.phase() == net::Phase::playing && !std::exchange(peer.has_ordered, true)) {
    // Draw from the view, and turn input into actions.
    const core::View view(*session.simulation(), *session.seat());
    must(session.submit(core::encode_action({.verb = core::Verb::move,
                                             .units = view.idle_workers(),
                                             .at = view.catalogue().map_size / 2})));
  }
  if (const std::optional<Error> failure = session.failure()) must<void>(fail(*failure));
  return session.phase() != net::Phase::ended;
}

}  // namespace

int main() {
  std::string invite;
  Peer ada = host(invite);
  Peer grace = join(invite);
  for (bool going = true; going;) {
    going = frame(ada);
    going = frame(grace) || going;
  }
  Simulation& match = *ada.session.simulation();
  if (match.hash() != grace.session.simulation()->hash()) must<void>(fail("the peers disagree"));
  std::cout << "the peers agree at tick " << match.tick() << '\n';
}
