#pragma once

#include <functional>
#include <future>

#include "render/scene/frame.hpp"

namespace phalanx::render {

/// A scenario as it is before anyone has moved.
struct Survey {
  Bytes setup;
  MatchInfo match;
  /// The ground and what stands on it, without telling which seat has which base.
  Picture picture;
  /// As shares of the picture.
  std::vector<vec2> starts;
  std::string objective;
};

Result<Survey> survey(const Game& game, Bytes setup);

/// Shows a map. It is surveyed on another thread, since a large one takes seconds.
class MapPreview {
 public:
  using Job = std::function<Result<Survey>()>;

  MapPreview() = default;
  ~MapPreview();
  MapPreview(const MapPreview&) = delete;
  MapPreview& operator=(const MapPreview&) = delete;

  /// Replaces any job that has not begun.
  void ask(Job job) { waiting_ = std::move(job); }
  /// Call on each frame. True when the last job's result has just come.
  bool poll();
  /// Null while there is a job, or if the last one failed.
  [[nodiscard]] const Survey* result() const;
  /// As a square widget.
  void draw(float side) const;

 private:
  Job waiting_;
  std::future<Result<Survey>> running_;
  std::optional<Result<Survey>> result_;
  unsigned texture_ = 0;
};

}  // namespace phalanx::render
