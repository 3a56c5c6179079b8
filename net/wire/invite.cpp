#include "phalanx/net/invite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "net/wire/crypto.hpp"

namespace phalanx::net {
namespace {

constexpr std::string_view invite_prefix = "px-";
constexpr std::size_t most_invite_peers = 8;
constexpr std::size_t most_host_bytes = 253;

/// With two check bytes, so that a slip in copying does not look like a host that is away.
Bytes checked_secret(const Secret& secret) {
  Bytes bytes(secret.begin(), secret.end());
  ByteWriter(bytes).raw(first_bytes<2>(derive("invite check", {secret})));
  return bytes;
}

bool is_host(std::string_view host) {
  return !host.empty() && host.size() <= most_host_bytes &&
         std::all_of(host.begin(), host.end(), [](char c) {
           return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                  c == '.' || c == '-' || c == '_' || c == ':';
         });
}

/// Removes and returns what comes before the first `separator`, or all of `text`.
std::string_view cut_at(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

}  // namespace

Secret new_secret() {
  Secret secret{};
  fill_securely(secret);
  return secret;
}

Identity new_identity() {
  Identity identity{};
  fill_securely(identity);
  return identity;
}

Result<Endpoint> parse_endpoint(std::string_view text, std::optional<std::uint16_t> usual_port) {
  const auto refuse = [text] {
    return fail(fmt::format("'{}' is not an address such as example.org:4700 or [::1]:4700", text));
  };
  std::string_view rest = text;
  std::string_view host;
  if (rest.starts_with('[')) {
    if (rest.find(']') == std::string_view::npos) return refuse();
    host = cut_at(rest, ']').substr(1);
    if (!cut_at(rest, ':').empty()) return refuse();
  } else if (std::count(rest.begin(), rest.end(), ':') > 1) {
    std::swap(host, rest);
  } else {
    host = cut_at(rest, ':');
  }
  if (!is_host(host)) return refuse();
  if (rest.empty() && usual_port) return Endpoint{std::string(host), *usual_port};
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), port);
  if (error != std::errc() || end != rest.data() + rest.size() || port == 0) return refuse();
  return Endpoint{std::string(host), port};
}

std::string to_string(const Endpoint& endpoint) {
  if (endpoint.host.find(':') == std::string::npos) {
    return fmt::format("{}:{}", endpoint.host, endpoint.port);
  }
  return fmt::format("[{}]:{}", endpoint.host, endpoint.port);
}

std::string to_string(const Invite& invite) {
  std::string text = fmt::format("{}{}@", invite_prefix, to_base64(checked_secret(invite.secret)));
  for (const Endpoint& peer : invite.peers) {
    if (text.back() != '@') text += ',';
    text += to_string(peer);
  }
  if (invite.relay) text += '+' + to_string(*invite.relay);
  return text;
}

Result<Invite> parse_invite(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  text = text.substr(0, text.find_last_not_of(blanks) + 1);
  if (!text.starts_with(invite_prefix)) return fail("not an invite: it should begin with 'px-'");
  text.remove_prefix(invite_prefix.size());

  Invite invite;
  const Bytes code = from_base64(cut_at(text, '@')).value_or(Bytes{});
  std::copy_n(code.begin(), std::min(code.size(), invite.secret.size()), invite.secret.begin());
  if (code != checked_secret(invite.secret)) return fail("the invite is cut or mistyped");

  for (std::string_view peers = cut_at(text, '+'); !peers.empty();) {
    Result<Endpoint> peer = parse_endpoint(cut_at(peers, ','));
    if (!peer) return fail("in the invite, " + peer.error().message);
    invite.peers.push_back(std::move(*peer));
  }
  if (!text.empty()) {
    Result<Endpoint> relay = parse_endpoint(text);
    if (!relay) return fail("in the invite, " + relay.error().message);
    invite.relay = std::move(*relay);
  }
  if (invite.peers.empty() && !invite.relay) return fail("the invite names no address");
  if (invite.peers.size() > most_invite_peers) return fail("the invite names too many addresses");
  return invite;
}

}  // namespace phalanx::net
