#pragma once

#include <array>
#include <deque>

#include "render/scene/stage.hpp"

namespace phalanx::render {

struct Instance {
  vec3 position{0};
  float facing = 0;
  float scale = 1;
  /// From -1 to 1.
  float stride = 0;
  float swing = 0;
  /// The angle by which it has toppled.
  float fall = 0;
  Colour colour;
  /// How far it is washed toward white, and which Showing parts it has.
  float glow = 0;
  float showing = 0;
  /// The share of its height that stands.
  float growth = 1;
};

/// The cheapest form, for what is far away.
struct Dot {
  vec3 position;
  /// Its alpha is the dot's width, in quarters of a pixel.
  Colour colour;
};

struct HealthBar {
  vec2 centre;
  float half_width = 0;
  float health = 0;
};

/// What to draw. It takes one draw call a shape and one for the dots, whatever the army's size.
struct Frame {
  void add(Shape shape, const Instance& instance) {
    models[std::size_t(shape)].push_back(instance);
  }

  std::array<std::vector<Instance>, shape_count> models;
  std::vector<Dot> dots;
  std::vector<HealthBar> bars;
  /// There are so many models that they leave out their details.
  bool coarse = false;
};

/// What the player's input adds to the picture.
struct Highlights {
  /// A spot or a unit that has just been given as a target.
  struct Marker {
    vec3 position{0};
    core::EntityId target = core::EntityId::none;
    bool hostile = false;
    double since = 0;
  };
  struct Site {
    core::TypeId type = 0;
    vec2 centre{0};
    bool free = false;
  };

  std::span<const core::EntityId> selection;
  core::EntityId hovered = core::EntityId::none;
  std::optional<Marker> marker;
  std::optional<Site> site;
  /// By core::Relation.
  std::array<Rgb, 3> relation_colours{};
  bool all_bars = false;
};

/// Turns snapshots into frames, and remembers what lingers: corpses and the flashes of spells.
class Director {
 public:
  /// Beyond `detail_budget` models in view they lose their details, and at five times as many
  /// they become dots.
  explicit Director(std::size_t detail_budget) : detail_budget_(detail_budget) {}

  /// `before` is the snapshot on show until now, which still has those who died.
  void note(const core::EventView& seen, const Snapshot& before, Tick tick);
  const Frame& prepare(const Stage& stage, const Highlights& highlights, double seconds);

 private:
  struct Trace {
    Figure figure;
    Tick since = 0;
    bool corpse = false;
  };

  void add_figures(const Stage& stage, const Highlights& highlights, float ticks);
  void add_traces(const Stage& stage, float ticks);
  void add_projectiles(const Stage& stage);
  void add_highlights(const Stage& stage, const Highlights& highlights, double seconds);

  std::size_t detail_budget_;
  std::deque<Trace> traces_;
  std::vector<const Figure*> close_by_;
  bool as_dots_ = false;
  Frame frame_;
};

}  // namespace phalanx::render
