#pragma once

// The protocol's patience. The order matters: followers give a sequencer up before it gives up on
// itself, and it steps down before it would count as absent those whom it merely cannot hear.

#include "net/wire/packets.hpp"

namespace phalanx::net {

/// How often a follower reports, and a peer without a sequencer calls for one.
inline constexpr Duration beat = 100ms;
inline constexpr Duration pulse_interval = 200ms;
/// A sequencer that is silent for this long is lost.
inline constexpr Duration sequencer_timeout = 1200ms;
/// A sequencer that hears no majority for this long steps down.
inline constexpr Duration majority_timeout = 1500ms;
/// A member that is silent for this long no longer counts, until it is back.
inline constexpr Duration presence_timeout = 2s;
/// Without a sequencer for this long, a peer says that it is stranded.
inline constexpr Duration stranded_after = 3s;
inline constexpr Duration leaving_timeout = 4s;

}  // namespace phalanx::net
