#pragma once

namespace phalanx::render {

/// Comes before each of the others.
inline constexpr const char* shader_prelude = R"(#version 330 core
uniform mat4 camera;
uniform vec2 fog_size;
uniform sampler2D fog;
uniform vec3 daylight;

float light_at(vec2 place) { return 1.0 - textureLod(fog, place / fog_size, 0.0).a; }

vec3 shade(vec3 normal) {
  float sun = max(dot(normal, vec3(-0.48, 0.42, 0.77)), 0.0);
  return daylight * (vec3(0.46, 0.49, 0.58) + vec3(0.72, 0.68, 0.54) * sun);
}
)";

inline constexpr const char* ground_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec2 place;
flat out vec3 lighting;

void main() {
  place = position.xy;
  lighting = shade(normal);
  gl_Position = camera * vec4(position, 1.0);
}
)";

inline constexpr const char* ground_fragment_shader = R"(
uniform sampler2D ground;
uniform vec2 map_size;
uniform float seconds;
in vec2 place;
flat in vec3 lighting;
out vec4 pixel;

float wave(float phase) { return abs(fract(phase) - 0.5); }

void main() {
  vec4 soil = textureLod(ground, place / map_size, 0.0);
  float ripple = wave(place.y / 70.0 + wave(place.x / 190.0) + soil.b * 9.0 + seconds * 0.3);
  pixel = vec4((soil.rgb + soil.a * ripple * ripple * 0.3) * lighting * light_at(place), 1.0);
}
)";

inline constexpr const char* model_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec4 joint;      // pivot x and z, stride, swing
layout(location = 4) in vec2 part;       // flap, showing
layout(location = 5) in vec4 placement;  // position, facing
layout(location = 6) in vec4 pose;       // scale, stride, swing, fall
layout(location = 7) in vec4 colour;
layout(location = 8) in vec3 state;      // glow, showing, growth
uniform bool lit;
uniform bool fogged;
flat out vec4 tint;

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void main() {
  vec3 point = position;
  vec3 outward = normal;
  mat2 bend = turn(-joint.z * pose.y - joint.w * pose.z);
  mat2 topple = turn(pose.w);
  mat2 facing = turn(placement.w);
  point.z = point.z * state.z + abs(point.y) * part.x * pose.y;
  point.xz = topple * (joint.xy + bend * (point.xz - joint.xy));
  point.xy = facing * point.xy;
  outward.xz = topple * bend * outward.xz;
  outward.xy = facing * outward.xy;
  if (part.y != 0.0 && part.y != state.y) point = vec3(0.0);

  vec3 surface = mix(paint.rgb, colour.rgb, paint.a);
  surface = mix(surface, vec3(step(0.0, state.x)), abs(state.x));
  if (lit) surface *= shade(outward) * (fogged ? light_at(placement.xy) : 1.0);
  tint = vec4(surface, colour.a);
  gl_Position = camera * vec4(placement.xyz + point * pose.x, 1.0);
}
)";

inline constexpr const char* dot_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
uniform float pixel_scale;
flat out vec4 tint;

void main() {
  tint = vec4(colour.rgb * light_at(position.xy), 1.0);
  gl_PointSize = colour.a * 63.75 * pixel_scale;
  gl_Position = camera * vec4(position, 1.0);
}
)";

inline constexpr const char* dot_fragment_shader = R"(
flat in vec4 tint;
out vec4 pixel;

void main() { pixel = vec4(tint.rgb * (1.25 - 0.75 * gl_PointCoord.y), 1.0); }
)";

inline constexpr const char* model_fragment_shader = R"(
flat in vec4 tint;
out vec4 pixel;

void main() { pixel = tint; }
)";

}  // namespace phalanx::render
