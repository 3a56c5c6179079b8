#pragma once

#include "render/gl/objects.hpp"

namespace phalanx::render {

/// Holds the land and its fog as textures, and draws the ground.
class GroundPainter {
 public:
  GroundPainter();

  [[nodiscard]] bool works() const { return program_ != 0; }
  /// Takes up the snapshot's land and fog, and leaves the fog bound for every shader. Gives the
  /// fog's extent.
  vec2 prepare(const Snapshot& snapshot);
  void draw(const Viewpoint& viewpoint, double seconds) const;

  [[nodiscard]] GLuint map() const { return map_; }
  /// Black, and as opaque as the fog is thick.
  [[nodiscard]] GLuint fog() const { return fog_; }

 private:
  GLuint program_;
  GLuint soil_ = new_texture();
  GLuint fog_ = new_texture();
  GLuint map_ = new_texture();
  Batch terrain_;
  std::shared_ptr<const Land> land_;
  std::shared_ptr<const Fog> shown_fog_;
};

}  // namespace phalanx::render
