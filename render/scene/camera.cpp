#include "render/scene/camera.hpp"

namespace phalanx::render {

glm::mat4 Camera::matrix() const {
  const float closest = distance / 8;
  const float farthest = distance * 4;
  const auto row = [&](vec3 axis) { return glm::vec4(axis, -glm::dot(axis, eye())); };
  const glm::vec4 x = row({1, 0, 0}) * (2 * zoom * viewport.y / viewport.x);
  const glm::vec4 y = row(up()) * (2 * zoom);
  const glm::vec4 w = row(forward());
  const glm::vec4 z = (w * (farthest + closest) - glm::vec4(0, 0, 0, 2 * farthest * closest)) /
                      (farthest - closest);
  glm::mat4 columns;
  for (int i = 0; i < 4; ++i) columns[i] = {x[i], y[i], z[i], w[i]};
  return columns;
}

Ray Camera::ray_through(vec2 pixel) const {
  const vec2 offset = (pixel - viewport / 2.0F) / (zoom * viewport.y);
  return {eye(), glm::normalize(forward() + vec3(offset.x, 0, 0) - up() * offset.y)};
}

void Camera::look_at(const Land& land, vec2 point) {
  target = {glm::clamp(point, vec2(0), vec2(land.width, land.depth)), target.z};
}

void Camera::pan(const Land& land, vec2 pixels) {
  look_at(land, vec2(target) + pixels / vec2(1, pitch.y) * distance / (zoom * viewport.y));
}

void Camera::zoom_by(const Land& land, float factor) {
  const float span = std::max(land.depth * 1.2F, land.width * 1.3F * viewport.y / viewport.x);
  const float farthest = std::max(span * zoom, 3000.0F);
  const float before = distance;
  distance = std::clamp(distance * factor, nearest, farthest);
  if (distance <= before) return;
  // Backing away drifts toward the middle, so the last step shows the whole map.
  const float share = (distance - before) / (farthest - before);
  look_at(land, glm::mix(vec2(target), vec2(land.width / 2, land.depth * 0.7F), share));
}

vec3 ground_hit(const Land& land, const Ray& ray) {
  constexpr float highest_ground = 16 * Land::level_height;
  const vec3 step = ray.direction * (4 / std::max(-ray.direction.z, 0.05F));
  vec3 point = ray.origin + step * std::max((ray.origin.z - highest_ground) / 4, 0.0F);
  for (int steps = 0; steps < 512; ++steps) {
    const float above = point.z - land.height_at(point.x, point.y);
    if (above <= 4) return point + step * (std::max(above, -4.0F) / 4);
    point += step;
  }
  return point;
}

}  // namespace phalanx::render
