#pragma once

// What a game draws over the world, such as the state of a mechanic of its own.

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "phalanx/core/ids.hpp"
#include "phalanx/sim/vec2.hpp"

namespace phalanx::render {

/// Written as 0xRRGGBB.
using Rgb = std::uint32_t;

/// The colour that an owner's units wear.
Rgb colour_of_owner(core::Owner owner);

/// A place in the part of the window that shows the world, from (0, 0) at its top left to (1, 1).
struct ScreenPlace {
  float x = 0;
  float y = 0;
};

/// A point on the ground, an entity, or a place on the screen. What is tied to an entity moves with
/// it, and is left out while the entity is out of sight.
using Anchor = std::variant<Vec2, core::EntityId, ScreenPlace>;

/// Takes marks, which are drawn in the order given, above the world and below the HUD.
class Overlay {
 public:
  /// Centred on the anchor, or above an entity's head.
  virtual void label(Anchor anchor, std::string text, Rgb colour) = 0;
  /// A bar, filled from 0 to 1, just below where a label would be.
  virtual void meter(Anchor anchor, float share, Rgb colour) = 0;
  /// A circle on the ground. It has no meaning at a ScreenPlace, and is then left out.
  virtual void ring(Anchor centre, Fixed radius, Rgb colour) = 0;
  /// Straight on the screen.
  virtual void line(Anchor from, Anchor to, Rgb colour) = 0;

 protected:
  ~Overlay() = default;
};

/// Draws the marks of one state. It runs on the match's thread, so it may read the simulation.
/// `seat` is whose eyes the window looks through, if anyone's: keep their fog in mind.
using DrawOverlay = std::function<void(const Simulation& simulation, std::optional<PlayerId> seat,
                                       Overlay& overlay)>;

}  // namespace phalanx::render
