#include "render/gl/renderer.hpp"

#include <utility>

#include "render/gl/shaders.hpp"

namespace phalanx::render {
namespace {

using Finish = ModelPainter::Finish;

constexpr vec3 moonlight{0.56F, 0.66F, 0.95F};

bool is_between(ModelId model, Shape first, Shape end) {
  return model >= ModelId(first) && model < ModelId(end);
}

}  // namespace

Renderer::Renderer(const Models& models, bool fine_shadows)
    : models_(models),
      fine_shadows_(fine_shadows),
      dot_program_(link_program(dot_vertex_shader, dot_fragment_shader)) {
  glGenVertexArrays(1, &dot_array_);
  glBindVertexArray(dot_array_);
  glGenBuffers(1, &dot_buffer_);
  glBindBuffer(GL_ARRAY_BUFFER, dot_buffer_);
  declare_attribute<Dot>(0, 3, offsetof(Dot, position));
  declare_attribute<Dot>(1, 0, offsetof(Dot, colour));
  glEnable(GL_PROGRAM_POINT_SIZE);
}

void Renderer::clear(vec2 pixels) {
  glViewport(0, 0, int(pixels.x), int(pixels.y));
  glScissor(0, 0, int(pixels.x), int(pixels.y));
  begin_solids(slate);
}

void Renderer::draw(const Stage& stage, const Frame& frame, vec2 pixels, Rect area,
                    double seconds) {
  icons_.begin_frame();
  if (frame.minimap != nullptr) fill_texture(specks_, *frame.minimap);
  const auto dusk = float(std::min(seconds - std::exchange(drawn_at_, seconds), 1.0));
  daylight_ = glm::mix(daylight_, stage.snapshot.night ? moonlight : vec3(1), dusk);
  const Viewpoint viewpoint{stage.camera, daylight_, ground_.prepare(stage.snapshot)};

  clear(pixels);
  const float scale = pixels.y / stage.camera.viewport.y;
  glScissor(0, int(pixels.y - area.high.y * scale), int(pixels.x),
            int(std::max(area.size().y * scale, 0.0F)));
  glClearColor(0.025F, 0.035F, 0.045F, 1);
  glClear(GL_COLOR_BUFFER_BIT);

  // The ground costs most for each pixel, so what hides it goes first.
  draw_dots(frame.dots, viewpoint, scale);
  models_.begin(viewpoint);
  for (ModelId model = 0; model < frame.models.size(); ++model) {
    if (is_between(model, Shape::tile, Shape::count)) continue;
    const bool shines = is_between(model, Shape::arrow, Shape::tile);
    models_.draw(model, frame.models[model], shines ? Finish::unlit : Finish::lit, frame.coarse);
  }
  ground_.draw(viewpoint, seconds);

  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(GL_FALSE);
  models_.begin(viewpoint);
  if (!frame.coarse) draw_shadows(frame);
  for (auto model = ModelId(Shape::tile); model < shape_count; ++model) {
    models_.draw(model, frame.models[model], Finish::unlit, false);
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_SCISSOR_TEST);
}

void Renderer::draw_dots(std::span<const Dot> dots, const Viewpoint& viewpoint,
                         float pixel_scale) const {
  if (dots.empty()) return;
  use_program(dot_program_, viewpoint);
  glUniform1f(uniform(dot_program_, "pixel_scale"), pixel_scale);
  glBindVertexArray(dot_array_);
  fill_buffer(GL_ARRAY_BUFFER, dot_buffer_, dots, GL_STREAM_DRAW);
  glDrawArrays(GL_POINTS, 0, GLsizei(dots.size()));
}

/// Each model again, pressed flat along the sun's rays. The stencil darkens no pixel twice.
void Renderer::draw_shadows(const Frame& frame) {
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, 0xFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  for (ModelId model = 0; model < frame.models.size(); ++model) {
    if (is_between(model, Shape::crag, Shape::count)) continue;
    models_.draw(model, frame.models[model], Finish::shadow, !fine_shadows_);
  }
  glDisable(GL_STENCIL_TEST);
}

}  // namespace phalanx::render
