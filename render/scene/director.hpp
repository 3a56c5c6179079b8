#pragma once

#include "render/scene/traces.hpp"

namespace phalanx::render {

/// Turns snapshots into frames.
class Director {
 public:
  /// Beyond `detail_budget` models in view they lose their details, and at five times as many
  /// they become dots.
  explicit Director(std::size_t detail_budget) : detail_budget_(detail_budget) {}

  Traces& traces() { return traces_; }
  const Frame& prepare(const Stage& stage, const Highlights& highlights, double seconds);

 private:
  /// Makes dots of those in view that are far away, and lists the others in `close_by_`.
  void cull(const Stage& stage, const Highlights& highlights);
  void add_figure(const Stage& stage, const Figure& figure, const Highlights& highlights);
  void add_projectiles(const Stage& stage);
  void add_highlights(const Stage& stage, const Highlights& highlights, double seconds);
  void add_ring(const Stage& stage, const Figure& figure, float widening, Colour colour);

  std::size_t detail_budget_;
  Traces traces_;
  std::vector<const Figure*> close_by_;
  Picture minimap_;
  double minimap_due_ = 0;
  Frame frame_;
};

}  // namespace phalanx::render
