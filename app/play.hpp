#pragma once

#include "app/solo_match.hpp"
#include "phalanx/render/channel.hpp"

namespace phalanx::app {

/// As play_solo(), in real time and with the person at the window in `seat`.
Result<Exit> play_at_window(render::Channel& channel, replay::Header header, Simulation& simulation,
                            std::span<const replay::BotMemory> memories, PlayerId seat,
                            const SoloOptions& options, double speed = 1);

/// Under a name that is free, in the user's folder of saves. Gives what to tell the player.
render::Notice save_for_player(const replay::Save& save);

}  // namespace phalanx::app
