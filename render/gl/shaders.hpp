#pragma once

namespace phalanx::render {

/// Comes before each of the others.
inline constexpr const char* shader_prelude = R"(#version 330 core
uniform mat4 camera;
uniform vec2 fog_size;
uniform sampler2D fog;
uniform vec3 daylight;
const vec3 sun = vec3(-0.54, 0.42, 0.729);

float light_at(vec2 place) { return 1.0 - textureLod(fog, place / fog_size, 0.0).a; }

vec3 shade(vec3 normal) {
  return daylight * (vec3(0.54, 0.56, 0.64) + vec3(0.72, 0.66, 0.48) * max(dot(normal, sun), 0.0));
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
  float ripple = wave(place.y / 90.0 + soil.g * 9.0 + seconds * 0.25);
  pixel = vec4((soil.rgb + soil.a * ripple * ripple * 0.2) * lighting * light_at(place), 1.0);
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
layout(location = 8) in vec4 state;      // glow, showing, growth, altitude
uniform int finish;                      // lit, unlit, shadow
uniform float height;
out vec4 tint;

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
  // Less of the sky reaches what is low down.
  float openness = 0.86 + 0.22 * position.z / height;
  float light = fog_size.x > 0.0 ? light_at(placement.xy) : 1.0;
  if (finish == 0) surface *= shade(outward) * openness * light;
  tint = vec4(surface, colour.a);

  vec3 place = placement.xyz + point * pose.x;
  if (finish == 2) {
    float ground = placement.z - state.w;
    place = vec3(place.xy - sun.xy / sun.z * max(place.z - ground, 0.0), ground + 2.0);
    tint = vec4(0.0, 0.02, 0.06, 0.36);
  }
  gl_Position = camera * vec4(place, 1.0);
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
in vec4 tint;
out vec4 pixel;

void main() { pixel = tint; }
)";

}  // namespace phalanx::render
