#pragma once

#include "render/gl/renderer.hpp"
#include "render/scene/director.hpp"
#include "render/window/screen.hpp"

namespace phalanx::render {

/// A base from a skirmish, to stand behind the menu and the lobby.
class Backdrop {
 public:
  void draw(const Screen& screen, Renderer& renderer);

 private:
  void build();

  std::optional<Snapshot> snapshot_;
  std::vector<Look> looks_;
  Camera camera_;
  Director director_{100};
};

}  // namespace phalanx::render
