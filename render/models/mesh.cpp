#include "render/models/mesh.hpp"

namespace phalanx::render {

void Mesh::add_face(std::span<const vec3> corners, Rgb paint, Joint joint, Showing showing) {
  vec3 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  if (glm::length(normal) < 0.001F) return;
  const auto first = std::uint32_t(vertices.size());
  for (const vec3 corner : corners) {
    vertices.push_back({corner, glm::normalize(normal), colour_of(paint, std::uint8_t(paint >> 24)),
                        joint, float(showing)});
  }
  for (std::uint32_t i = 2; i < corners.size(); ++i) {
    indices.insert(indices.end(), {first, first + i - 1, first + i});
  }
}

void Mesh::add_sign(const Block& block, Joint joint) {
  const std::size_t before = indices.size();
  add(block, joint);
  std::rotate(indices.begin(), indices.begin() + std::ptrdiff_t(before), indices.end());
  *coarse_indices += indices.size() - before;
}

void Mesh::add(const Block& block, Joint joint, Showing showing) {
  std::vector<vec3> lower;
  std::vector<vec3> upper;
  Box bounds{block.base, block.base};
  const float step = full_circle / float(block.sides);
  for (int side = 0; side < block.sides; ++side) {
    const float angle = (float(side) + 0.5F) * step;
    const vec2 outward = vec2(std::cos(angle), std::sin(angle)) / std::cos(step / 2);
    lower.push_back(block.base + vec3(outward * block.foot, 0));
    upper.push_back(block.base + block.rise + vec3(outward * block.head, 0));
    bounds.low = glm::min(bounds.low, glm::min(lower.back(), upper.back()));
    bounds.high = glm::max(bounds.high, glm::max(lower.back(), upper.back()));
  }
  const bool pointed = block.head == vec2(0);
  for (std::size_t side = 0; side < lower.size(); ++side) {
    const std::size_t next = (side + 1) % lower.size();
    const vec3 corners[] = {lower[side], lower[next], upper[next], upper[side]};
    add_face(std::span(corners).first(pointed ? 3 : 4), block.paint, joint, showing);
  }
  add_face(upper, block.paint, joint, showing);
  // A weapon sweeps through the air, so a click where it rests would be a surprise.
  parts.push_back({bounds, showing, joint.swing == 0});
  if (joint.swing == 0) height = std::max(height, bounds.high.z);
}

}  // namespace phalanx::render
