#pragma once

#include "net/session/feed.hpp"

namespace phalanx::net {

/// Who lags, by how much, and whether link or processor is the cause.
message::Board survey(Context& context, const Feeds& feeds);

}  // namespace phalanx::net
