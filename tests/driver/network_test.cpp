// Network matches over a transport of the caller's own, which has peer ids and no sockets.

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <set>

#include "phalanx/driver/files.hpp"
#include "phalanx/system/lock.hpp"
#include "tests/driver/table.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/toy_game.hpp"

namespace phalanx::test {
namespace {

using Mailboxes = std::map<net::Address, std::deque<net::Datagram>>;

class Courier final : public net::Transport {
 public:
  Courier(Mailboxes& mailboxes, std::uint64_t id) : mailboxes_(mailboxes), id_(id) {}

  [[nodiscard]] net::Address local_address() const override { return net::Address::of_peer(id_); }
  void send(const net::Datagram& datagram) override {
    mailboxes_[datagram.address].push_back({local_address(), datagram.bytes});
  }
  bool receive(net::Datagram& datagram) override {
    std::deque<net::Datagram>& mailbox = mailboxes_[local_address()];
    if (mailbox.empty()) return false;
    datagram = std::move(mailbox.front());
    mailbox.pop_front();
    return true;
  }

 private:
  Mailboxes& mailboxes_;
  std::uint64_t id_;
};

/// One user's players, each with an id as large as Steam's.
class Club {
 public:
  Player host(PlayerId players, bool lobby = false) {
    return Player(driver::host(game, peer("Ada"),
                               {.match = {.setup = ToyGame::setup(players),
                                          .players = players,
                                          .start_when_full = !lobby,
                                          .speed_percent = 400}}));
  }

  Player join(const Player& host, const std::string& name, bool attended = false) {
    driver::PeerOptions options = peer(name);
    options.attended = attended;
    return Player(
        driver::join(game, options, {net::parse_invite(host.match->status().invite).value()}));
  }

  ToyGame game;
  TempFolder folder;

 private:
  driver::PeerOptions peer(const std::string& name) {
    const std::uint64_t id = 76561197960287930 + couriers_.size();
    return {.name = name,
            .transport = &couriers_.try_emplace(name, mailboxes_, id).first->second,
            .files = {.data_folder = folder.path()}};
  }

  Mailboxes mailboxes_;
  std::map<std::string, Courier> couriers_;
};

}  // namespace

TEST_CASE("an order with a tag is answered with the tick that shows it, alone or with peers") {
  Club club;
  Player host = club.host(2);
  Player guest = club.join(host, "Bo");
  Player alone(
      driver::solo(club.game, {.setup = ToyGame::setup(2), .seat = 1, .files = {.record = false}}));
  play_until({&host, &guest}, [&] { return guest.tick() > 0; });
  for (Player* player : {&guest, &alone}) {
    std::optional<Tick> shown;
    player->match->observe_steps([&](Simulation& match) {
      if (!shown && match.statistics()[1].value == 1) shown = match.tick();
    });
    player->ask(driver::request::Order{{1}, 77});
    play_until({&host, &guest, &alone},
               [&] { return !player->heard(driver::EventKind::landed).empty(); });
    player->match->observe_steps({});
    const net::Landing landing = player->heard(driver::EventKind::landed).front().landing;
    CHECK(landing.command == 77);
    REQUIRE(shown);
    CHECK(landing.tick == shown);
  }
}

TEST_CASE("a guest whose driver is lost gets the seat and the recording back") {
  Club club;
  Player host = club.host(2);
  Player guest = club.join(host, "Bo");
  play_until({&host, &guest}, [&] { return guest.tick() >= 40; });
  const std::string path = guest.match->report().replay_path;
  const auto opened = [&] { return driver::open_replay(path, {}, club.folder.path()); };
  play_until({&host, &guest}, [&] { return replay::Replay::open(path).has_value(); });
  REQUIRE_FALSE(opened());
  CHECK_THAT(opened().error().message, ContainsSubstring("still in the match"));

  guest.match.reset();
  CHECK(opened());
  guest = club.join(host, "Bo");
  const Tick later = host.tick() + 40;
  play_until({&host, &guest}, [&] { return guest.tick() >= later; });
  CHECK(guest.match->status().seat == 1);
  guest.ask(driver::request::Leave{});
  play_until({&host, &guest}, [&] { return guest.match->ended(); });
  CHECK(guest.match->report().replay_path == path);
  CHECK(opened()->contents().first_tick == 0);
  CHECK(opened()->contents().last_tick == guest.tick());
}

TEST_CASE("a match leaves no lock behind, and clears away those of old crashes") {
  namespace fs = std::filesystem;
  Club club;
  const auto leave = [&](const std::string& name, int hours_ago) {
    const std::string path = club.folder.write("seats/" + name, "");
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours_ago));
    return path;
  };
  leave("phalanx-0000000000000001.lock", 25);
  const std::set<fs::path> kept{leave("phalanx-0000000000000003.lock", 25),
                                leave("phalanx-0000000000000005.lock", 1),
                                leave("another.lock", 25)};
  const auto held = system::Lock::try_take(club.folder / "seats/phalanx-0000000000000003.lock");
  club.host(2);

  std::set<fs::path> locks;
  for (const fs::directory_entry& entry : fs::directory_iterator(club.folder / "seats")) {
    if (entry.path().extension() == ".lock") locks.insert(entry.path());
  }
  CHECK(locks == kept);
}

TEST_CASE("taking the state of a running match is announced, however it is taken") {
  Club club;
  Player host = club.host(2);
  Player guest = club.join(host, "Bo");
  play_until({&host, &guest}, [&] { return guest.tick() > 0; });
  if (GENERATE(false, true)) {
    REQUIRE(guest.match->save());
  } else {
    guest.ask(driver::request::Save{});
  }
  play_until({&host, &guest}, [&] { return host.told().find("Bo saved") != std::string::npos; });
}

TEST_CASE("after a change in the lobby a person must be ready again, and a program is by itself") {
  Club club;
  Player host = club.host(3, true);
  Player person = club.join(host, "Bo", true);
  Player program = club.join(host, "Cy");
  const std::vector all{&host, &person, &program};
  const auto is_ready = [&](const std::string& name) {
    return std::ranges::any_of(host.match->status().participants, [&](const auto& member) {
      return member.name == name && member.ready;
    });
  };
  play_until(all, [&] { return person.match->status().seat.has_value(); });
  person.ask(driver::request::Ready{});
  play_until(all, [&] { return is_ready("Bo") && is_ready("Cy"); });

  host.ask(driver::request::ChangeSetup{ToyGame::setup(3, 16, 99)});
  play_until(all, [&] { return !is_ready("Bo"); });
  play_until(all, [&] { return is_ready("Cy"); });
  CHECK_FALSE(is_ready("Bo"));
  person.ask(driver::request::Ready{});
  play_until(all, [&] { return is_ready("Bo"); });
  host.ask(driver::request::Start{});
  play_until(all, [&] { return program.tick() > 0; });
  CHECK(program.match->save()->header.setup == ToyGame::setup(3, 16, 99));
}

}  // namespace phalanx::test
