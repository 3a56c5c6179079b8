#include "net/match/messages.hpp"

namespace phalanx::net {

Bytes encode_message(const Message& message) { return encode(message); }

std::optional<Message> decode_message(ByteView bytes) { return decode<Message>(bytes); }

}  // namespace phalanx::net
