// Calls into each library that the parent project links, so that all that it needs must link too.

#include "phalanx/sim/state.hpp"

#ifdef USES_CORE
#include "phalanx/core/game.hpp"
#endif
#ifdef USES_NET
#include "phalanx/net/session.hpp"
#endif
#ifdef USES_RENDER
#include "phalanx/render/window.hpp"
#endif

int main() {
  bool fine = !phalanx::State().load({});
#ifdef USES_CORE
  fine = fine && phalanx::rts_game().create(*phalanx::load_setup("skirmish"), {});
#endif
#ifdef USES_NET
  fine = fine && !phalanx::replay::read_save("missing.save") &&
         phalanx::net::Session::host(phalanx::rts_game(), {},
                                     {.setup = *phalanx::load_setup("skirmish")}, {});
#endif
#ifdef USES_RENDER
  // The test runs without a display.
  fine = fine && !phalanx::render::Window::open({});
#endif
  return fine ? 0 : 1;
}
