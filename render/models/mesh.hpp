#pragma once

#include <optional>
#include <vector>

#include "phalanx/render/overlay.hpp"
#include "render/models/space.hpp"

namespace phalanx::render {

/// A paint that takes `share` 255ths of the colour of the instance that it is drawn for.
constexpr Rgb tinted(Rgb base, Rgb share) { return share << 24 | base; }
inline constexpr Rgb team_paint = tinted(0xFFFFFF, 255);

struct Colour {
  std::uint8_t red = 0, green = 0, blue = 0, alpha = 0;
};

constexpr Colour colour_of(Rgb rgb, std::uint8_t alpha = 255) {
  return {std::uint8_t(rgb >> 16), std::uint8_t(rgb >> 8), std::uint8_t(rgb), alpha};
}

/// When a part is showing.
enum class Showing : std::uint8_t { always, with_gold, with_lumber };

/// How a part moves: it turns about a sideways axis through `pivot` (x and z).
struct Joint {
  vec2 pivot{0};
  /// Radians at a full stride, and at a full swing.
  float stride = 0;
  float swing = 0;
  /// How far the tip of a wing rises at a full stride, for each unit of its span.
  float flap = 0;
};

struct Vertex {
  vec3 position;
  vec3 normal;
  /// Its alpha is the share that the instance's colour has in it.
  Colour colour;
  Joint joint;
  float showing = 0;
};

struct Box {
  vec3 low;
  vec3 high;
};

struct Part {
  Box bounds;
  Showing showing = Showing::always;
  bool selectable = true;
};

/// A tapering, leaning prism: every model is made of these.
struct Block {
  vec3 base;
  /// Half the width along x and y, at the base and at the top.
  vec2 foot;
  vec2 head;
  /// From the base to the top.
  vec3 rise;
  Rgb paint = 0;
  int sides = 4;
};

/// Faces +x, or south if it is a building.
struct Mesh {
  void add(const Block& block, Joint joint = {}, Showing showing = Showing::always);
  /// The corners go anticlockwise round the normal.
  void add_face(std::span<const vec3> corners, Rgb paint, Joint joint = {},
                Showing showing = Showing::always);
  /// What is added from now on is left out of the cheap form.
  void begin_detail() { coarse_indices = indices.size(); }
  /// After begin_detail(): a block that tells the role, and so stays in the cheap form.
  void add_sign(const Block& block, Joint joint = {});

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::optional<std::size_t> coarse_indices;
  std::vector<Part> parts;
  /// What a click must hit. Without one, it is the parts.
  std::optional<Box> collision;
  float height = 0;
};

}  // namespace phalanx::render
