#pragma once

// Where the HUD's parts lie. Drawing and clicking both go by this.

#include "render/input/card.hpp"
#include "render/scene/camera.hpp"

namespace phalanx::render {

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
  /// The cell of the card, whether or not it has a button.
  [[nodiscard]] Rect card_cell(std::size_t index) const;

  std::vector<Widget> widgets;
  /// Between the top bar and the console.
  Rect world;
  Rect minimap;
  Rect card;
  /// Between the face and the inventory.
  Rect info;
};

}  // namespace phalanx::render
