#include "render/window/renderer.hpp"

#include "render/window/shaders.hpp"

namespace phalanx::render {
namespace {

constexpr int icon_pixels = 128;
constexpr int icons_across = 6;
static_assert(Renderer::face_icon < std::size_t{icons_across} * icons_across);

/// Zero if the driver refuses it.
GLuint link_program(const char* vertex_source, const char* fragment_source) {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, source] : {std::pair(GL_VERTEX_SHADER, vertex_source),
                                     std::pair(GL_FRAGMENT_SHADER, fragment_source)}) {
    const GLuint shader = glCreateShader(GLenum(kind));
    const char* sources[] = {shader_prelude, source};
    glShaderSource(shader, 2, sources, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  return linked != 0 ? program : 0;
}

/// Leaves it bound.
GLuint new_texture() {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

void fill_texture(int width, int height, const void* colours) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, colours);
}

template <class T>
void fill_buffer(GLenum target, GLuint buffer, std::span<const T> values, GLenum usage) {
  glBindBuffer(target, buffer);
  glBufferData(target, GLsizeiptr(values.size_bytes()), values.data(), usage);
}

/// With no `floats` it is a Colour.
template <class Record>
void declare_attribute(GLuint index, int floats, std::size_t offset) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, floats > 0 ? floats : 4, floats > 0 ? GL_FLOAT : GL_UNSIGNED_BYTE,
                        GL_TRUE, sizeof(Record),
                        reinterpret_cast<void*>(offset));  // NOLINT(performance-no-int-to-ptr)
  glVertexAttribDivisor(index, std::is_same_v<Record, Instance> ? 1 : 0);
}

void begin_solids() {
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  // With y to the south and z up, the world is left-handed.
  glFrontFace(GL_CW);
  glDisable(GL_BLEND);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

Result<Renderer> Renderer::create() {
  Renderer made;
  made.ground_program_ = link_program(ground_vertex_shader, ground_fragment_shader);
  made.model_program_ = link_program(model_vertex_shader, model_fragment_shader);
  made.dot_program_ = link_program(dot_vertex_shader, dot_fragment_shader);
  if (made.ground_program_ == 0 || made.model_program_ == 0 || made.dot_program_ == 0) {
    return fail("this OpenGL driver refuses the shaders");
  }
  glGenBuffers(1, &made.stream_);
  for (std::size_t shape = 0; shape < shape_count; ++shape) {
    made.models_[shape] = upload(mesh_of(Shape(shape)));
    glBindBuffer(GL_ARRAY_BUFFER, made.stream_);
    declare_attribute<Instance>(5, 4, offsetof(Instance, position));
    declare_attribute<Instance>(6, 4, offsetof(Instance, scale));
    declare_attribute<Instance>(7, 0, offsetof(Instance, colour));
    declare_attribute<Instance>(8, 3, offsetof(Instance, glow));
  }
  glGenVertexArrays(1, &made.dots_);
  glBindVertexArray(made.dots_);
  declare_attribute<Dot>(0, 3, offsetof(Dot, position));
  declare_attribute<Dot>(1, 0, offsetof(Dot, colour));
  glEnable(GL_PROGRAM_POINT_SIZE);

  made.ground_ = new_texture();
  made.fog_ = new_texture();
  made.map_ = new_texture();
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
  made.icons_ = new_texture();
  constexpr int sheet_pixels = icon_pixels * icons_across;
  fill_texture(sheet_pixels, sheet_pixels, nullptr);
  GLuint depth = 0;
  glGenRenderbuffers(1, &depth);
  glBindRenderbuffer(GL_RENDERBUFFER, depth);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, sheet_pixels, sheet_pixels);
  glGenFramebuffers(1, &made.icon_target_);
  glBindFramebuffer(GL_FRAMEBUFFER, made.icon_target_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, made.icons_, 0);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return made;
}

Renderer::Batch Renderer::upload(const Mesh& mesh) {
  Batch batch{.indices = GLsizei(mesh.indices.size())};
  glGenVertexArrays(1, &batch.array);
  glBindVertexArray(batch.array);
  std::array<GLuint, 2> buffers{};
  glGenBuffers(2, buffers.data());
  fill_buffer<Vertex>(GL_ARRAY_BUFFER, buffers[0], mesh.vertices, GL_STATIC_DRAW);
  fill_buffer<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, buffers[1], mesh.indices, GL_STATIC_DRAW);
  declare_attribute<Vertex>(0, 3, offsetof(Vertex, position));
  declare_attribute<Vertex>(1, 3, offsetof(Vertex, normal));
  declare_attribute<Vertex>(2, 0, offsetof(Vertex, colour));
  declare_attribute<Vertex>(3, 4, offsetof(Vertex, joint));
  declare_attribute<Vertex>(4, 2, offsetof(Vertex, joint) + offsetof(Joint, flap));
  return batch;
}

void Renderer::set_land(const Snapshot& snapshot) {
  land_ = snapshot.land;
  terrain_ = upload(ground_mesh(*land_));
  const Picture picture = ground_picture(*land_);
  for (const GLuint texture : {ground_, map_}) {
    glBindTexture(GL_TEXTURE_2D, texture);
    fill_texture(picture.width, picture.height, picture.pixels.data());
  }
  for (std::size_t shape = 0; shape < std::size_t(Shape::arrow); ++shape) {
    draw_icon(shape, Shape(shape), colour_of_owner(snapshot.seat.value_or(0)), 0);
  }
}

/// Blurred, so that its cells do not show.
void Renderer::set_fog(const Fog& fog) {
  std::vector<Colour> darkness(fog.light.size());
  for (int y = 0; y < fog.rows; ++y) {
    for (int x = 0; x < fog.columns; ++x) {
      int light = 0;
      for (int near = 0; near < 9; ++near) {
        light += fog.light[std::clamp(y + near / 3 - 1, 0, fog.rows - 1) * fog.columns +
                           std::clamp(x + near % 3 - 1, 0, fog.columns - 1)];
      }
      // The lie of the land is no secret, so even unexplored ground shows faintly.
      darkness[y * fog.columns + x].alpha = std::uint8_t((255 - light / 9) * 4 / 5);
    }
  }
  glBindTexture(GL_TEXTURE_2D, fog_);
  fill_texture(fog.columns, fog.rows, darkness.data());
}

void Renderer::use(GLuint program, const Camera& camera) const {
  glUseProgram(program);
  const glm::mat4 matrix = camera.matrix();
  glUniformMatrix4fv(glGetUniformLocation(program, "camera"), 1, GL_FALSE, &matrix[0][0]);
  glUniform3fv(glGetUniformLocation(program, "daylight"), 1, &daylight_[0]);
  if (!shown_fog_) return;
  const vec2 size = vec2(shown_fog_->columns, shown_fog_->rows) * shown_fog_->cell_size;
  glUniform2f(glGetUniformLocation(program, "fog_size"), size.x, size.y);
}

void Renderer::draw_models(Shape shape, std::span<const Instance> instances, bool coarse) {
  if (instances.empty()) return;
  const Batch& batch = models_[std::size_t(shape)];
  const std::optional<std::size_t> fewer = coarse ? mesh_of(shape).coarse_indices : std::nullopt;
  glBindVertexArray(batch.array);
  fill_buffer(GL_ARRAY_BUFFER, stream_, instances, GL_STREAM_DRAW);
  glDrawElementsInstanced(GL_TRIANGLES, fewer ? GLsizei(*fewer) : batch.indices, GL_UNSIGNED_INT,
                          nullptr, GLsizei(instances.size()));
}

void Renderer::draw(const Stage& stage, const Frame& frame, vec2 pixels, float covered,
                    double seconds) {
  if (land_ != stage.snapshot.land) set_land(stage.snapshot);
  if (shown_fog_ != stage.snapshot.fog) {
    if (!shown_fog_ || shown_fog_->light != stage.snapshot.fog->light) set_fog(*stage.snapshot.fog);
    shown_fog_ = stage.snapshot.fog;
  }
  const auto dusk = float(std::min(seconds - std::exchange(drawn_at_, seconds), 1.0));
  daylight_ = glm::mix(daylight_, stage.snapshot.night ? vec3(0.52F, 0.6F, 0.9F) : vec3(1), dusk);

  glViewport(0, 0, int(pixels.x), int(pixels.y));
  glScissor(0, int(covered), int(pixels.x), int(std::max(pixels.y - covered, 0.0F)));
  glClearColor(0.02F, 0.025F, 0.035F, 1);
  begin_solids();
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, ground_);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, fog_);

  use(ground_program_, stage.camera);
  glUniform1i(glGetUniformLocation(ground_program_, "ground"), 1);
  glUniform2f(glGetUniformLocation(ground_program_, "map_size"), land_->width, land_->depth);
  glUniform1f(glGetUniformLocation(ground_program_, "seconds"), float(std::fmod(seconds, 1000)));
  glBindVertexArray(terrain_.array);
  glDrawElements(GL_TRIANGLES, terrain_.indices, GL_UNSIGNED_INT, nullptr);

  use(dot_program_, stage.camera);
  glUniform1f(glGetUniformLocation(dot_program_, "pixel_scale"),
              pixels.y / stage.camera.viewport.y);
  glBindVertexArray(dots_);
  fill_buffer<Dot>(GL_ARRAY_BUFFER, stream_, frame.dots, GL_STREAM_DRAW);
  glDrawArrays(GL_POINTS, 0, GLsizei(frame.dots.size()));

  use(model_program_, stage.camera);
  glUniform1i(glGetUniformLocation(model_program_, "fogged"), 1);
  for (std::size_t shape = 0; shape < shape_count; ++shape) {
    glUniform1i(glGetUniformLocation(model_program_, "lit"), Shape(shape) < Shape::arrow ? 1 : 0);
    if (Shape(shape) == Shape::shadow) {
      glEnable(GL_BLEND);
      glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
      glDepthMask(GL_FALSE);
    }
    draw_models(Shape(shape), frame.models[shape], frame.coarse);
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_SCISSOR_TEST);
}

Rect Renderer::icon_area(std::size_t cell) {
  const std::size_t row = cell / icons_across;
  const vec2 corner(cell % icons_across, row);
  return {(corner + vec2(0, 1)) / float(icons_across), (corner + vec2(1, 0)) / float(icons_across)};
}

void Renderer::draw_icon(std::size_t cell, Shape shape, Rgb colour, float turn) {
  const int left = int(cell) % icons_across * icon_pixels;
  const int bottom = int(cell) / icons_across * icon_pixels;
  glBindFramebuffer(GL_FRAMEBUFFER, icon_target_);
  glViewport(left, bottom, icon_pixels, icon_pixels);
  glScissor(left, bottom, icon_pixels, icon_pixels);
  glClearColor(0.13F, 0.17F, 0.22F, 1);
  begin_solids();
  const float height = mesh_of(shape).height;
  const bool turns = shape < Shape::hall;
  use(model_program_, {.target = {0, 0, height * (turns ? 0.6F : 0.42F)},
                       .distance = std::max(height, turns ? 95.0F : 185.0F) * (turns ? 1.6F : 2.0F),
                       .viewport = vec2(icon_pixels),
                       .pitch = {0.92F, 0.392F}});
  glUniform3f(glGetUniformLocation(model_program_, "daylight"), 1.1F, 1.1F, 1.1F);
  glUniform1i(glGetUniformLocation(model_program_, "lit"), 1);
  glUniform1i(glGetUniformLocation(model_program_, "fogged"), 0);
  const Instance model{.facing = turn + (turns ? 1.95F : -0.4F),
                       .colour = colour_of(shape == Shape::tree ? 0x3C7A3A : colour)};
  draw_models(shape, {&model, 1}, false);
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace phalanx::render
