#include "render/gl/objects.hpp"

#include "render/gl/shaders.hpp"

namespace phalanx::render {

GLuint link_program(const char* vertex_source, const char* fragment_source) {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, source] : {std::pair(GL_VERTEX_SHADER, vertex_source),
                                     std::pair(GL_FRAGMENT_SHADER, fragment_source)}) {
    const GLuint shader = glCreateShader(GLenum(kind));
    const char* sources[] = {shader_prelude, source};
    glShaderSource(shader, 2, sources, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  return linked != 0 ? program : 0;
}

GLuint new_texture() {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

void fill_texture(GLuint texture, const Picture& picture) {
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.width, picture.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, picture.pixels.empty() ? nullptr : picture.pixels.data());
}

void Batch::upload(const Mesh& mesh) {
  if (array == 0) {
    glGenVertexArrays(1, &array);
    glGenBuffers(2, buffers.data());
  }
  indices = GLsizei(mesh.indices.size());
  glBindVertexArray(array);
  fill_buffer<Vertex>(GL_ARRAY_BUFFER, buffers[0], mesh.vertices, GL_STATIC_DRAW);
  fill_buffer<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, buffers[1], mesh.indices, GL_STATIC_DRAW);
  declare_attribute<Vertex>(0, 3, offsetof(Vertex, position));
  declare_attribute<Vertex>(1, 3, offsetof(Vertex, normal));
  declare_attribute<Vertex>(2, 0, offsetof(Vertex, colour));
  declare_attribute<Vertex>(3, 4, offsetof(Vertex, joint));
  declare_attribute<Vertex>(4, 2, offsetof(Vertex, joint) + offsetof(Joint, flap));
}

void use_program(GLuint program, const Viewpoint& viewpoint) {
  glUseProgram(program);
  const glm::mat4 matrix = viewpoint.camera.matrix();
  glUniformMatrix4fv(uniform(program, "camera"), 1, GL_FALSE, &matrix[0][0]);
  glUniform3fv(uniform(program, "daylight"), 1, &viewpoint.daylight[0]);
  glUniform2fv(uniform(program, "fog_size"), 1, &viewpoint.fog_size[0]);
}

void begin_solids(Rgb background) {
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  // With y to the south and z up, the world is left-handed.
  glFrontFace(GL_CW);
  glDisable(GL_BLEND);
  const Colour colour = colour_of(background);
  glClearColor(float(colour.red) / 255, float(colour.green) / 255, float(colour.blue) / 255, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

}  // namespace phalanx::render
