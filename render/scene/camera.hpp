#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "render/feed/land.hpp"

namespace phalanx::render {

// In the world x runs east, y south and z up. On the screen, pixels count from the top left.
using glm::vec2;
using glm::vec3;

inline vec2 to_floats(Vec2 point) { return {to_float(point.x), to_float(point.y)}; }
inline vec3 on_ground(const Land& land, vec2 point) {
  return {point, land.height_at(point.x, point.y)};
}

struct Ray {
  vec3 origin;
  /// Of length 1.
  vec3 direction;
};

/// Looks north and down at a point.
struct Camera {
  /// The distance at which a world unit is as tall as the viewport.
  static constexpr float zoom = 1.5F;
  static constexpr float nearest = 600;

  vec3 target{0};
  float distance = 2100;
  vec2 viewport{1280, 720};
  /// The cosine and sine of the angle below the horizon.
  vec2 pitch{0.62F, 0.7846F};

  [[nodiscard]] vec3 forward() const { return {0, -pitch.x, -pitch.y}; }
  [[nodiscard]] vec3 up() const { return {0, -pitch.y, pitch.x}; }
  [[nodiscard]] vec3 eye() const { return target - forward() * distance; }

  /// The pixel, and in z the pixels that a world unit covers there: negative behind the camera.
  [[nodiscard]] vec3 project(vec3 point) const {
    const vec3 offset = point - target;
    const float size = zoom * viewport.y / (distance - offset.y * pitch.x - offset.z * pitch.y);
    return {viewport.x / 2 + offset.x * size,
            viewport.y / 2 + (offset.y * pitch.y - offset.z * pitch.x) * size, size};
  }
  [[nodiscard]] glm::mat4 matrix() const;
  [[nodiscard]] Ray ray_through(vec2 pixel) const;

  /// Stays over the map.
  void look_at(const Land& land, vec2 point);
  void pan(const Land& land, vec2 pixels);
  /// From close up to the whole map.
  void zoom_by(const Land& land, float factor);
};

/// Where a downward ray meets the ground, which goes on level beyond the map.
vec3 ground_hit(const Land& land, const Ray& ray);

}  // namespace phalanx::render
