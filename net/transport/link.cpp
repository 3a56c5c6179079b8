#include "net/transport/link.hpp"

namespace phalanx::net {
namespace {

constexpr std::size_t link_header_bytes = 9;
/// How long a direct route may be silent before a packet by way of the relay replaces it.
constexpr Duration direct_preference = 1s;

LinkTag tag_of_key(const Key& key) {
  const Key digest = derive("link tag", {key});
  return ByteReader(digest).fixed<LinkTag>();
}

Nonce nonce_of(PacketNumber number) {
  Nonce nonce{};
  for (std::size_t i = 0; i < sizeof(number); ++i) {
    nonce[i] = static_cast<std::uint8_t>(number >> (8 * i));
  }
  return nonce;
}

}  // namespace

std::optional<LinkTag> tag_of_packet(ByteView packet) {
  if (packet.size() < link_header_bytes || packet[0] != link_mark) return std::nullopt;
  return ByteReader(packet.subspan(1)).fixed<LinkTag>();
}

Link::Link(const PeerId& peer, const KeyExchange::Shared& keys, const Route& route,
           PacketNumber last_number)
    : Channel(last_number),
      peer_(peer),
      keys_(keys),
      incoming_tag_(tag_of_key(keys.receive)),
      outgoing_tag_(tag_of_key(keys.send)),
      route_(route),
      slot_(route.slot) {}

bool Link::open(ByteView packet, const Route& from, Time now, std::vector<Bytes>& messages) {
  const auto number = ByteReader(packet.subspan(1 + sizeof(LinkTag))).fixed<PacketNumber>();
  if (!is_new(number)) return false;
  const std::optional<Bytes> plain =
      unseal(packet, link_header_bytes, keys_.receive, nonce_of(number));
  if (!plain) return false;
  // Only the newest packet may move the route: an older one may have come the old way.
  if (is_newest(number) && (from.slot == 0 || now - route_worked_ > direct_preference)) {
    move_to(from, now);
  }
  receive(number, *plain, now, messages);
  return true;
}

std::optional<Bytes> Link::poll_sealed(Time now) {
  const std::optional<Packet> next = poll(now);
  if (!next) return std::nullopt;
  Bytes packet{link_mark};
  packet.reserve(link_header_bytes + next->plain.size() + seal_overhead_bytes);
  ByteWriter out(packet);
  out.fixed(outgoing_tag_);
  out.fixed(next->number);
  seal(packet, next->plain, keys_.send, nonce_of(next->number));
  return packet;
}

void Link::on_reached(const Route& route, Time now) {
  if (route.slot != 0) slot_ = route.slot;
  const bool shorter = route.slot == 0 && route_.slot != 0;
  const bool failing = !responsive(now) && now - route_worked_ > direct_preference;
  if (shorter || failing) move_to(route, now);
  // An empty note, so that the peer hears this link and stops knocking.
  send(Lane::note, {});
}

void Link::move_to(const Route& route, Time now) {
  if (route != route_) on_new_path();
  route_ = route;
  if (route.slot == 0) {
    route_worked_ = now;
  } else {
    slot_ = route.slot;
  }
}

}  // namespace phalanx::net
