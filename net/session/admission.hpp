#pragma once

#include "net/session/context.hpp"

namespace phalanx::net {

/// The entry that lets a peer in, or the reason to turn it away.
Result<entry::Admit> admit(const Game& game, const Roster& roster, const PeerId& peer,
                           const message::Introduction& introduction);

}  // namespace phalanx::net
