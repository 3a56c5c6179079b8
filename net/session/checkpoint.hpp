#pragma once

#include "net/session/context.hpp"

namespace phalanx::net {

/// All that another peer needs to take up this one's log and state.
message::Checkpoint make_checkpoint(const Context& context, Serial serial);

/// Replaces the log and the state. The checkpoint is untrusted.
Result<void> load_checkpoint(Context& context, message::Checkpoint checkpoint);

}  // namespace phalanx::net
