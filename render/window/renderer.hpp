#pragma once

#include <glad/gl.h>

#include "render/input/layout.hpp"
#include "render/scene/frame.hpp"

namespace phalanx::render {

/// Draws frames with OpenGL 3.3. Its objects go with the context, which must be current.
class Renderer {
 public:
  /// The cell of the icon sheet that holds the focused unit's face. The others are by Shape.
  static constexpr std::size_t face_icon = shape_count;

  static Result<Renderer> create();

  /// `pixels` is the framebuffer's size. The lowest `covered` pixels are left for the HUD.
  void draw(const Stage& stage, const Frame& frame, vec2 pixels, float covered, double seconds);
  void draw_icon(std::size_t cell, Shape shape, Rgb colour, float turn);

  /// Its place in icons(), with the top row first.
  static Rect icon_area(std::size_t cell);
  [[nodiscard]] GLuint icons() const { return icons_; }
  [[nodiscard]] GLuint map() const { return map_; }
  /// Black, and as opaque as the fog is thick.
  [[nodiscard]] GLuint fog() const { return fog_; }

 private:
  struct Batch {
    GLuint array = 0;
    GLsizei indices = 0;
  };

  Renderer() = default;
  static Batch upload(const Mesh& mesh);
  void set_land(const Snapshot& snapshot);
  void set_fog(const Fog& fog);
  void use(GLuint program, const Camera& camera) const;
  void draw_models(Shape shape, std::span<const Instance> instances, bool coarse);

  GLuint ground_program_ = 0, model_program_ = 0, dot_program_ = 0;
  GLuint ground_ = 0, map_ = 0, fog_ = 0, icons_ = 0, icon_target_ = 0;
  GLuint stream_ = 0, dots_ = 0;
  std::array<Batch, shape_count> models_;
  Batch terrain_;
  std::shared_ptr<const Land> land_;
  std::shared_ptr<const Fog> shown_fog_;
  vec3 daylight_{1};
  double drawn_at_ = 0;
};

}  // namespace phalanx::render
