#include "render/models/shapes.hpp"

#include <array>

#include "render/models/kit.hpp"

namespace phalanx::render {
namespace {

Mesh mine() {
  return of_blocks({{{0, -10, 0}, {88, 76}, {34, 26}, {-6, -8, 104}, rock, 7},
                    {{56, 28, 0}, vec2(40), vec2(14), {0, 0, 60}, stone, 5},
                    {{-60, 34, 0}, vec2(34), vec2(10), {0, 0, 48}, stone, 5},
                    box({0, 60, 0}, {22, 18}, 44, gloom),
                    box({0, 62, 44}, {32, 21}, 9, wood),
                    box({-26, 78, 0}, vec2(4), 44, wood),
                    box({26, 78, 0}, vec2(4), 44, wood),
                    spire({-8, -16, 100}, 18, 30, gilt, 5),
                    spire({56, 28, 56}, 13, 24, gilt, 5),
                    spire({-36, 20, 50}, 14, 34, gilt, 5),
                    spire({54, 82, 0}, 15, 20, gilt, 5)});
}

Mesh pine() {
  Mesh mesh;
  mesh.add(spire({0, 0, 70}, 104, 330, tinted(0, 215), 5));
  mesh.begin_detail();
  mesh.add(spire({0, 0, 180}, 88, 220, tinted(0, 240), 6));
  mesh.add(spire({0, 0, 290}, 60, 170, tinted(0xE0F0A0, 235), 5));
  mesh.add({{0, 0, 0}, vec2(18), vec2(0), {0, 0, 260}, leather, 3});
  return mesh;
}

Mesh oak() {
  Mesh mesh;
  mesh.add({{0, 0, 190}, vec2(116), vec2(52), {8, 0, 120}, team_paint, 6});
  mesh.begin_detail();
  mesh.add({{0, 0, 110}, vec2(64), vec2(116), {0, 0, 80}, tinted(0, 215), 6});
  mesh.add({{0, 0, 0}, vec2(20), vec2(0), {0, 0, 260}, leather, 3});
  return mesh;
}

/// Three blades, or three tongues of fire.
Mesh tuft() {
  Mesh mesh = of_blocks({{{-4, 0, 0}, vec2(2), vec2(0), {-6, 2, 15}, team_paint, 3},
                         {{0, 2, 0}, vec2(2.5F), vec2(0), {1, 1, 22}, team_paint, 3},
                         {{4, -1, 0}, vec2(2), vec2(0), {7, -2, 13}, team_paint, 3}});
  // Lit as the ground is, so that grass does not speckle it.
  for (Vertex& vertex : mesh.vertices) vertex.normal = {0, 0, 1};
  return mesh;
}

/// Of radius 1 and flat, with a hole of the radius `inner`.
Mesh disc(int sides, float inner) {
  Mesh mesh;
  std::vector<vec3> rim;
  for (int side = 0; side < sides; ++side) {
    const float angle = (float(side) + 0.5F) * full_circle / float(sides);
    rim.emplace_back(std::cos(angle), std::sin(angle), 0);
  }
  if (inner == 0) mesh.add_face(rim, team_paint);
  for (std::size_t side = 0; inner > 0 && side < rim.size(); ++side) {
    const vec3 next = rim[(side + 1) % rim.size()];
    mesh.add_face(std::array{rim[side], next, next * inner, rim[side] * inner}, team_paint);
  }
  return mesh;
}

Mesh make_mesh(Shape shape) {
  switch (shape) {
    case Shape::ward:
      return of_blocks({rod({0, 0, 0}, {0, 0, 66}, 3, wood),
                        box({0, 0, 56}, vec2(12), 12, team_paint),
                        spire({0, 0, 68}, 9, 24, magic)});
    case Shape::item:
      return of_blocks({box({0, 0, 0}, {18, 26}, 22, wood),
                        {{0, 0, 22}, {19, 27}, {9, 27}, {0, 0, 12}, team_paint},
                        box({0, 0, 0}, {20, 4}, 35, gilt)});
    case Shape::flask:
      return of_blocks({{{0, 0, 0}, vec2(10), vec2(18), {0, 0, 14}, team_paint, 7},
                        {{0, 0, 14}, vec2(18), vec2(5), {0, 0, 18}, team_paint, 7},
                        box({0, 0, 32}, vec2(5), 12, steel, 7),
                        box({0, 0, 44}, vec2(4), 6, wood, 7)});
    case Shape::scroll:
      return of_blocks({box({0, 0, 4}, {2, 16}, 40, plaster), box({0, 0, 0}, {5, 21}, 8, thatch),
                        box({0, 0, 42}, {5, 21}, 8, thatch),
                        box({2, 0, 17}, {1, 8}, 16, team_paint)});
    case Shape::mine: return mine();
    case Shape::tree: return pine();
    case Shape::oak: return oak();
    case Shape::crag:
      return of_blocks({{{0, 0, -8}, {30, 25}, {15, 12}, {3, 0, 108}, team_paint, 5}});
    case Shape::tuft:
    case Shape::flame: return tuft();
    case Shape::debris:
      return of_blocks({{{-30, -20, 0}, vec2(62), vec2(30), {0, 0, 90}, rock, 5},
                        {{44, 36, 0}, vec2(48), vec2(20), {0, 0, 60}, stone, 5},
                        rod({-80, 70, 0}, {150, -20, 80}, 8, wood)});
    case Shape::arrow: return of_blocks({box({0, 0, 0}, {22, 1.5F}, 3, 0xFFF4D0)});
    case Shape::boulder:
      return of_blocks({{{0, 0, -10}, vec2(5), vec2(12), {0, 0, 10}, team_paint, 5},
                        {{0, 0, 0}, vec2(12), vec2(5), {0, 0, 10}, team_paint, 5}});
    case Shape::tile: return disc(4, 0);
    case Shape::ring: return disc(20, 0.88F);
    case Shape::wide_ring: return disc(48, 0.97F);
    default: return shape < Shape::ward ? unit_mesh(shape) : building_mesh(shape);
  }
}

}  // namespace

const Mesh& mesh_of(Shape shape) {
  static const std::array<Mesh, shape_count> meshes = [] {
    std::array<Mesh, shape_count> made;
    for (std::size_t index = 0; index < shape_count; ++index) made[index] = make_mesh(Shape(index));
    return made;
  }();
  return meshes[std::size_t(shape)];
}

}  // namespace phalanx::render
