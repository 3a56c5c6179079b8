#pragma once

#include "render/gl/objects.hpp"

namespace phalanx::render {

/// Draws any number of one model with one call.
class ModelPainter {
 public:
  /// As the shader numbers them.
  enum class Finish : std::uint8_t { lit, unlit, shadow };

  /// `models` must outlive it.
  explicit ModelPainter(const Models& models);

  [[nodiscard]] bool works() const { return program_ != 0; }
  void begin(const Viewpoint& viewpoint) const { use_program(program_, viewpoint); }
  void draw(ModelId model, std::span<const Instance> instances, Finish finish, bool coarse);

 private:
  const Batch& batch_of(ModelId model);

  const Models& models_;
  GLuint program_;
  GLuint stream_ = 0;
  std::map<ModelId, Batch> batches_;
};

}  // namespace phalanx::render
