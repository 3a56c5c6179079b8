#pragma once

// Where the HUD's parts lie. Drawing and clicking both go by this.

#include "render/input/card.hpp"
#include "render/scene/mesh.hpp"

namespace phalanx::render {

struct Rect {
  vec2 low{0};
  vec2 high{0};

  [[nodiscard]] vec2 size() const { return high - low; }
  [[nodiscard]] vec2 centre() const { return (low + high) / 2.0F; }
  [[nodiscard]] Rect grown(float by) const { return {low - by, high + by}; }
  [[nodiscard]] bool contains(vec2 point) const {
    return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y;
  }
};

inline Rect rect_at(vec2 corner, vec2 size) { return {corner, corner + size}; }

struct Widget {
  enum class Kind : std::uint8_t {
    panel,
    minimap,
    timeline,
    face,
    portrait,
    choice,
    item,
    job,
    hero,
    idle_worker,
  };

  Kind kind = Kind::panel;
  Rect rect;
  /// Into the snapshot's list of such things. For an item, its slot.
  std::size_t index = 0;
};

struct Layout {
  static constexpr float top_height = 30;
  static constexpr float console_height = 168;

  Layout(const Snapshot& snapshot, vec2 viewport, std::size_t choices, bool timeline);

  /// The topmost, or null where the world shows.
  [[nodiscard]] const Widget* at(vec2 pixel) const;

  std::vector<Widget> widgets;
  Rect minimap;
  /// Between the face and the inventory.
  Rect info;
};

}  // namespace phalanx::render
