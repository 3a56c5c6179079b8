#pragma once

// Small helpers over OpenGL. Its objects go with the context, which must be current.

#include <glad/gl.h>

#include "render/scene/frame.hpp"

namespace phalanx::render {

/// Zero if the driver refuses it.
GLuint link_program(const char* vertex_source, const char* fragment_source);
inline GLint uniform(GLuint program, const char* name) {
  return glGetUniformLocation(program, name);
}

/// Leaves it bound.
GLuint new_texture();
/// An empty list of pixels leaves them unset.
void fill_texture(GLuint texture, const Picture& picture);

/// A mesh that the driver holds.
struct Batch {
  /// Replaces what it held, and leaves its vertex array bound.
  void upload(const Mesh& mesh);

  GLuint array = 0;
  std::array<GLuint, 2> buffers{};
  GLsizei indices = 0;
};

/// What every shader is told.
struct Viewpoint {
  Camera camera;
  vec3 daylight{1};
  /// The extent of the fog's texture, which is on unit 0. Zero for no fog.
  vec2 fog_size{0};
};

void use_program(GLuint program, const Viewpoint& viewpoint);

/// Sets up for opaque models within the scissor box, and clears that.
void begin_solids(Rgb background);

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

}  // namespace phalanx::render
