#include "render/gl/model_painter.hpp"

#include "render/gl/shaders.hpp"

namespace phalanx::render {

ModelPainter::ModelPainter(const Models& models)
    : models_(models), program_(link_program(model_vertex_shader, model_fragment_shader)) {
  glGenBuffers(1, &stream_);
}

const Batch& ModelPainter::batch_of(ModelId model) {
  Batch& batch = batches_[model];
  if (batch.array != 0) return batch;
  batch.upload(models_.mesh(model));
  glBindBuffer(GL_ARRAY_BUFFER, stream_);
  declare_attribute<Instance>(5, 4, offsetof(Instance, position));
  declare_attribute<Instance>(6, 4, offsetof(Instance, scale));
  declare_attribute<Instance>(7, 0, offsetof(Instance, colour));
  declare_attribute<Instance>(8, 4, offsetof(Instance, glow));
  return batch;
}

void ModelPainter::draw(ModelId model, std::span<const Instance> instances, Finish finish,
                        bool coarse) {
  if (instances.empty()) return;
  const Batch& batch = batch_of(model);
  const Mesh& mesh = models_.mesh(model);
  glUniform1i(uniform(program_, "finish"), int(finish));
  glUniform1f(uniform(program_, "height"), std::max(mesh.height, 1.0F));
  glBindVertexArray(batch.array);
  fill_buffer(GL_ARRAY_BUFFER, stream_, instances, GL_STREAM_DRAW);
  glDrawElementsInstanced(
      GL_TRIANGLES, coarse && mesh.coarse_indices ? GLsizei(*mesh.coarse_indices) : batch.indices,
      GL_UNSIGNED_INT, nullptr, GLsizei(instances.size()));
}

}  // namespace phalanx::render
