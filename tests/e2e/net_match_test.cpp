// Real processes on loopback.

#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "phalanx/net/udp.hpp"
#include "phalanx/replay/desync.hpp"
#include "phalanx/sim/random.hpp"
#include "tests/e2e/loopback.hpp"

namespace phalanx::test {

TEST_CASE("two processes finish the battle with one hash, which each one's replay gives too") {
  Loopback match;
  const auto host = match.host({"battle", "--ticks", "200", "--speed", "20", "--record", "a.phx"});
  const auto guest = match.join({"--record", "b.phx", "--threads", "2"});
  const nlohmann::json report = json_from(host->wait());
  REQUIRE(report["ticks"] == 200);
  REQUIRE(report["desyncs"].empty());
  REQUIRE(json_from(guest->wait())["hash"] == report["hash"]);
  for (const char* file : {"a.phx", "b.phx"}) {
    REQUIRE(json_from(match.run({"replay", "verify", file, "--json"}))["hash"] == report["hash"]);
  }
}

TEST_CASE("a guest without a person is ready, so a host in a lobby can start") {
  Loopback match;
  match.folder.write("match.toml", standoff_scenario(4, 2));
  const std::string keyboard = match.folder / "keyboard";
  REQUIRE(::mkfifo(keyboard.c_str(), S_IRUSR | S_IWUSR) == 0);
  Process host({"sh", "-c", R"(exec "$0" "$@" <>keyboard)", PHALANX_PROGRAM, "host", "match.toml",
                "--lobby", "--console", "--bind", "127.0.0.1", "--invite-file", "invite", "--ticks",
                "5", "--timeout", "120", "--json"},
               match.folder.path());
  await_line(host, "invite: ");
  const std::string invite = match.invite();
  // A piece that began with a dash would be an option.
  const std::size_t cut = invite.find_first_not_of('-', 9);
  Process guest(
      phalanx_command({"join", "invite:", '"' + invite.substr(0, cut), invite.substr(cut) + '"',
                       "--name", "Ann", "--bind", "127.0.0.1", "--headless", "--json"}));
  await_line(host, "Ann is ready");
  std::ofstream(keyboard) << "/start\n";
  const nlohmann::json report = json_from(host.wait());
  CHECK(report["ticks"] == 5);
  CHECK(json_from(guest.wait())["hash"] == report["hash"]);
}

TEST_CASE("Ctrl-C leaves a host and a guest each with a whole replay") {
  Loopback match;
  match.folder.write("match.toml", standoff_scenario(4, 2));
  const auto host = match.host({"match.toml", "--ticks", "5000", "--record", "a.phx"});
  const auto guest = match.join({"--record", "b.phx"});
  for (const auto& [peer, file] : {std::pair{guest.get(), "b.phx"}, {host.get(), "a.phx"}}) {
    const Words info{"replay", "info", file};
    REQUIRE(eventually([&] { return match.run(info).status == 0; }));
    peer->signal(SIGINT);
    const nlohmann::json report = json_from(peer->wait());
    const nlohmann::json verified = json_from(match.run({"replay", "verify", file, "--json"}));
    CHECK(verified["truncated"] == false);
    CHECK(verified["hash"] == report["hash"]);
  }
}

TEST_CASE("the demo's peers agree, and its replay verifies") {
  const nlohmann::json report = json_from(run_phalanx({"demo", "--ticks", "60", "--json"}));
  REQUIRE(report["verified"] == true);
  REQUIRE(report["guest_hash"] == report["hash"]);
  REQUIRE(report["replay_hash"] == report["hash"]);
}

TEST_CASE("an injected desync is named at its tick, repaired, and bundled") {
  const int culprit = GENERATE(0, 1);
  Loopback match;
  std::array<Words, 2> words{Words{"battle", "--ticks", "80", "--speed", "10"}, Words{}};
  words[culprit].insert(words[culprit].end(), {"--inject-desync", "37", "--record", "a.phx"});
  const auto host = match.host(words[0]);
  const auto guest = match.join(words[1]);
  const nlohmann::json report = json_from(host->wait(), 1);
  REQUIRE(report["desyncs"].size() == 1);
  const nlohmann::json& desync = report["desyncs"][0];
  REQUIRE(desync["tick"] == 37);
  REQUIRE(desync["player"] == culprit);
  REQUIRE(desync["field"] == "hp");
  REQUIRE(desync["entity"].is_number());
  REQUIRE(desync["repaired"] == true);

  const nlohmann::json guest_report = json_from(guest->wait(), 1);
  REQUIRE(guest_report["desyncs"] == report["desyncs"]);
  REQUIRE(guest_report["hash"] == report["hash"]);
  const Finished verified = match.run({"replay", "verify", "a.phx", "--json"});
  REQUIRE(nlohmann::json::parse(verified.out)["hash"] == report["hash"]);
  const std::string name = fmt::format("desync-37-seat-{}.phx", culprit);
  const replay::Bundle bundle = replay::read_bundle(match.folder / name).value();
  REQUIRE(diff_snapshots(bundle.standing.snapshot, bundle.diverged.snapshot).value().size() == 1);
}

TEST_CASE("the match outlives a killed host, who then rejoins with the old invite") {
  Loopback match;
  match.folder.write("match.toml", standoff_scenario(300));
  const auto host = match.host({"match.toml", "--players", "3", "--identity", "host.key"});
  const auto first = match.join({"--name", "Ann"});
  await_line(*host, "Ann joined");
  const auto second = match.join({"--name", "Bo"});
  await_line(*first, "the match begins");
  await_line(*second, "the match begins");
  host->signal(SIGKILL);
  await_line(*first, "Player 1 lost the connection");

  const auto returned = match.join({"--identity", "host.key"});
  await_line(*returned, "Player 1 is back");
  // They leave one by one, in good order.
  returned->signal(SIGTERM);
  const nlohmann::json report = json_from(returned->wait());
  REQUIRE(report["seat"] == 0);
  REQUIRE(report["desyncs"].empty());
  for (Process* peer : {first.get(), second.get()}) {
    peer->signal(SIGINT);
    REQUIRE(json_from(peer->wait())["ticks"] >= report["ticks"].get<int>() - 20);
  }
}

TEST_CASE("a stranded peer saves and exits with status 3, and the save can be hosted") {
  Loopback match;
  match.folder.write("match.toml", standoff_scenario(30));
  auto host = match.host({"match.toml"});
  const auto guest = match.join({"--timeout", "3", "--save", "cut.phx"});
  await_line(*guest, "the match begins");
  host->signal(SIGKILL);
  const int last = json_from(guest->wait(), 3)["ticks"].get<int>() + 40;

  const Words rest{"--load", "cut.phx", "--ticks", std::to_string(last)};
  host = match.host({rest[0], rest[1], rest[2], rest[3], "--speed", "10"});
  const nlohmann::json report = json_from(match.join()->wait());
  REQUIRE(report["ticks"] == last);
  REQUIRE(json_from(host->wait())["hash"] == report["hash"]);
  REQUIRE(json_from(match.run({"run", rest[0], rest[1], rest[2], rest[3], "--json"}))["hash"] ==
          report["hash"]);
}

TEST_CASE("noise sent at a running match changes nothing") {
  Loopback match;
  match.folder.write("match.toml", standoff_scenario(30));
  const auto host = match.host({"match.toml", "--ticks", "100", "--speed", "5"});
  const net::Address target =
      net::resolve(net::parse_invite(match.invite()).value().peers.at(0)).value().at(0);
  net::UdpSocket socket = net::UdpSocket::open("127.0.0.1", 0).value();
  const auto guest = match.join();
  Random random(1);
  // The noise stops with the host, before its port could be anyone else's.
  for (int burst = 0; burst < 2000 && host->running(); ++burst) {
    for (int count = 0; count < 20; ++count) {
      Bytes noise(random.below(1400));
      for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random.next());
      if (!noise.empty() && count % 2 == 0) noise[0] = count % 4 == 0 ? 0xf1 : 0xf2;
      socket.send({target, noise});
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  const nlohmann::json quiet =
      json_from(match.run({"run", "match.toml", "--ticks", "100", "--json"}));
  REQUIRE(json_from(host->wait())["hash"] == quiet["hash"]);
  REQUIRE(json_from(guest->wait())["hash"] == quiet["hash"]);
  net::Datagram answer;
  REQUIRE(!socket.receive(answer));
}

TEST_CASE("a host that does not answer gives status 3, and so does a port in use") {
  const net::UdpSocket silent = net::UdpSocket::open("127.0.0.1", 0).value();
  const net::Endpoint place = net::endpoint_of(silent.local_address());
  const std::string invite = to_string(net::Invite{net::new_secret(), {place}});
  const Finished joined =
      run_phalanx({"join", invite, "--bind", "127.0.0.1", "--timeout", "0.3", "--headless"});
  REQUIRE(joined.status == 3);
  REQUIRE_THAT(joined.err, ContainsSubstring("no peer of the match answers"));
  const Finished hosted =
      run_phalanx({"host", "battle", "--bind", "127.0.0.1", "--port", std::to_string(place.port)});
  REQUIRE(hosted.status == 3);
  REQUIRE_THAT(hosted.err, ContainsSubstring("cannot listen"));
}

TEST_CASE("bad input to host and join is refused before anything is lost") {
  Loopback match;
  match.folder.write("match.toml", standoff_scenario(3));
  const std::string notes = match.folder.write("notes", "mine");
  const auto host = [&](Words words) {
    words.insert(words.begin(),
                 {"host", "match.toml", "--bind", "127.0.0.1", "--timeout", "1", "--headless"});
    return match.run(std::move(words));
  };
  require_refusal(match.run({"join", "hello"}), "not an invite");
  require_refusal(match.run({"host"}), "needs a SCENARIO");
  match.folder.write("crowd.toml",
                     "rules = 'classic'\n[map]\nsize = [8, 8]\n[[player]]\n[[player]]\n"
                     "[[unit]]\ntype = 'hero'\nowner = 0\nat = [99, 99]\ncount = 900\n");
  require_refusal(match.run({"host", "crowd.toml", "--bind", "127.0.0.1", "--timeout", "1"}),
                  "no room");
  require_refusal(host({"--players", "4"}), "3 seats");
  require_refusal(host({"--name", std::string(33, 'a')}), "32 bytes");
  require_refusal(host({"--relay", "a b"}), "not an address");
  require_refusal(host({"--identity", "notes"}), "not an identity file");
  for (const char* option : {"--record", "--save", "--invite-file"}) {
    require_refusal(host({option, "notes"}), "notes");
  }
  REQUIRE(contents_of(notes) == "mine");
}

TEST_CASE("measure the outage when the host is killed", "[.soak]") {
  Loopback match;
  const auto host = match.host({"battle", "--players", "3", "--ticks", "200"});
  const auto first = match.join();
  const auto second = match.join();
  await_line(*first, "the match begins");
  std::this_thread::sleep_for(std::chrono::seconds(2));
  host->signal(SIGKILL);
  WARN("a new sequencer after " << await_line(*first, "is now the sequencer") << " s");
  const nlohmann::json report = json_from(first->wait());
  REQUIRE(report["ticks"] == 200);
  REQUIRE(json_from(second->wait())["hash"] == report["hash"]);
}

TEST_CASE("measure a rejoin among 10,000 units, early and late", "[.soak]") {
  const int tick = GENERATE(1000, 100'000);
  Loopback match;
  match.folder.write("match.toml", standoff_scenario(10'000));
  const Words advance{"run", "match.toml", "--ticks", std::to_string(tick), "--save", "late.phx"};
  REQUIRE(Process(phalanx_command(advance), match.folder.path()).wait(8 * patience).status == 0);

  const auto host = match.host({"--load", "late.phx", "--ticks", std::to_string(tick + 120)});
  auto guest = match.join({"--identity", "me.key"});
  await_line(*guest, "the match begins");
  std::this_thread::sleep_for(std::chrono::seconds(1));
  guest->signal(SIGKILL);
  guest = match.join({"--identity", "me.key"});
  WARN("at tick " << tick << ", back in play after " << await_line(*guest, "is back") << " s");
  REQUIRE(json_from(guest->wait())["hash"] == json_from(host->wait())["hash"]);
}

}  // namespace phalanx::test
