#include "render/scene/models.hpp"

#include <array>

#include "render/feed/snapshot.hpp"

namespace phalanx::render {
namespace {

constexpr Rgb skin = 0xE8B88C, steel = 0xCDD5DE, iron = 0x59606B, wood = 0x8A5A2E, gilt = 0xF5C636,
              leather = 0x5E4028, stone = 0xA9A59C, plaster = 0xEADFC4, thatch = 0xD2AC52,
              gloom = 0x241C18, rock = 0x7D766C, magic = 0x8FF0FF;

constexpr Joint arm{{0, 62}, 0.25F, 1.5F};

Block box(vec3 base, vec2 half, float height, Rgb paint, int sides = 4) {
  return {base, half, half, {0, 0, height}, paint, sides};
}

Block spire(vec3 base, float half, float height, Rgb paint, int sides = 4) {
  return {base, vec2(half), vec2(0), {0, 0, height}, paint, sides};
}

Block rod(vec3 base, vec3 rise, float half, Rgb paint) {
  return {base, vec2(half), vec2(half), rise, paint, 3};
}

/// A body and a head, which is all that the cheap form has, then legs and an arm.
Mesh person(Rgb head, float girth = 1, Rgb limbs = leather) {
  Mesh mesh;
  mesh.add({{0, 0, 24}, vec2(10, 13) * girth, vec2(11, 20) * girth, {0, 0, 42}, team_paint});
  mesh.add({{1, 0, 66}, vec2(10), vec2(8), {0, 0, 19}, head});
  mesh.begin_detail();
  for (const float side : {-1.0F, 1.0F}) {
    mesh.add(rod({0, side * 8 * girth, 0}, {0, 0, 28}, 4 * girth, limbs), {{0, 28}, side * 0.7F});
  }
  mesh.add(rod({12, 22 * girth, 44}, {-12, -2, 20}, 3.5F * girth, head), arm);
  mesh.collision = Box{vec3(-24 * girth, -26 * girth, 0), vec3(24 * girth, 26 * girth, 92)};
  return mesh;
}

Mesh worker() {
  Mesh mesh = person(skin);
  mesh.add(spire({1, 0, 81}, 17, 13, thatch, 6));
  mesh.add(rod({14, 22, 38}, {12, 0, 42}, 1.5F, wood), arm);
  mesh.add({{28, 22, 72}, {12, 2}, {7, 2}, {2, 0, 9}, steel}, arm);
  mesh.add(box({-22, 0, 46}, {11, 13}, 26, gilt, 5), {}, Showing::with_gold);
  mesh.add(box({-19, 0, 56}, {8, 36}, 15, wood), {}, Showing::with_lumber);
  return mesh;
}

Mesh swordsman(bool hero) {
  Mesh mesh = person(steel, 1.1F, iron);
  mesh.add({{15, 24, 44}, {5, 2}, {2, 1}, {24, 0, hero ? 66 : 54}, hero ? magic : 0xFFFFFF}, arm);
  mesh.add({{17, -17, 26}, {2, 7}, {3, 15}, {0, 0, 36}, hero ? gilt : steel});
  mesh.add({{0, 0, 85}, {9, 3}, {12, 2}, {-4, 0, 10}, hero ? gilt : team_paint});
  if (!hero) return mesh;
  mesh.add({{-32, 0, 8}, {2, 26}, {2, 18}, {19, 0, 58}, team_paint}, {{-12, 66}, 0.12F});
  mesh.add({{0, 0, 60}, {13, 30}, {9, 24}, {0, 0, 9}, gilt});
  return mesh;
}

Mesh pikeman() {
  Mesh mesh = person(skin, 0.9F);
  constexpr Joint thrust{{0, 50}, 0.05F, 0.9F};
  mesh.add(spire({1, 0, 79}, 13, 18, steel, 5));
  mesh.add(rod({0, 21, 10}, {34, 0, 118}, 1.3F, wood), thrust);
  mesh.add({{34, 21, 128}, vec2(4), vec2(0), {7, 0, 24}, 0xFFFFFF, 3}, thrust);
  return mesh;
}

Mesh archer() {
  Mesh mesh = person(skin, 0.9F);
  constexpr Joint draw{{0, 56}, 0.1F, -0.3F};
  mesh.add({{0, 0, 77}, vec2(12), vec2(0), {-9, 0, 25}, 0x3F7A3A, 5});
  mesh.add(rod({16, -14, 18}, {18, 0, 36}, 1.8F, thatch), draw);
  mesh.add(rod({34, -14, 54}, {-18, 0, 36}, 1.8F, thatch), draw);
  mesh.add(rod({-15, -6, 40}, {-4, 14, 40}, 4, wood));
  return mesh;
}

Mesh mystic() {
  Mesh mesh = person(skin, 0.9F);
  mesh.add({{0, 0, 2}, vec2(21), vec2(11), {0, 0, 38}, plaster, 6});
  mesh.add(spire({1, 0, 82}, 14, 34, team_paint, 6));
  mesh.add(rod({15, 21, 6}, {3, 0, 94}, 1.5F, wood), {{0, 56}, 0.1F, 0.6F});
  mesh.add(spire({18, 21, 98}, 7, 18, magic), {{0, 56}, 0.1F, 0.6F});
  return mesh;
}

Mesh ogre() {
  Mesh mesh = person(0x9DB061, 1.7F, 0x7F9150);
  mesh.add({{14, 37, 40}, vec2(3), vec2(9), {24, 0, 52}, wood, 5}, arm);
  mesh.add(rod({6, -39, 32}, {-6, 4, 32}, 6, 0x9DB061), {{0, 62}, -0.3F});
  return mesh;
}

Mesh beast() {
  Mesh mesh;
  mesh.add({{0, 0, 20}, {28, 10}, {31, 12}, {0, 0, 22}, 0x8D8983});
  mesh.add({{38, 0, 34}, {16, 7}, {7, 8}, {-5, 0, 18}, 0xB9B4AA});
  mesh.begin_detail();
  for (const vec2 leg : {vec2(20, 8), vec2(20, -8), vec2(-20, 8), vec2(-20, -8)}) {
    mesh.add(rod({leg, 0}, {0, 0, 22}, 2.5F, iron),
             {{leg.x, 22}, leg.x * leg.y > 0 ? 0.7F : -0.7F});
  }
  mesh.add(rod({-30, 0, 34}, {-20, 0, 14}, 2.5F, 0xB9B4AA));
  mesh.add(box({20, 0, 24}, {4, 14}, 20, team_paint));
  return mesh;
}

Mesh catapult() {
  Mesh mesh;
  constexpr Joint sling{{6, 26}, 0, 1.1F};
  mesh.add(box({0, 0, 12}, {38, 21}, 12, wood));
  mesh.add({{16, 0, 24}, {13, 23}, {4, 20}, {0, 0, 36}, team_paint});
  mesh.begin_detail();
  for (const vec2 wheel : {vec2(25, 26), vec2(25, -26), vec2(-25, 26), vec2(-25, -26)}) {
    mesh.add({{wheel, 0}, {7, 4}, {14, 4}, {0, 0, 13}, leather});
    mesh.add({{wheel, 13}, {14, 4}, {7, 4}, {0, 0, 13}, leather});
  }
  mesh.add(rod({6, 0, 26}, {-46, 0, 44}, 4, thatch), sling);
  mesh.add({{-42, 0, 68}, vec2(7), vec2(12), {0, 0, 11}, iron, 6}, sling);
  return mesh;
}

Mesh flyer() {
  Mesh mesh;
  mesh.add({{0, 0, 0}, {16, 5}, {30, 10}, {0, 0, 16}, wood, 6});
  for (const float side : {-1.0F, 1.0F}) {
    mesh.add({{4, side * 6, 10}, {20, 3}, {7, 3}, {-14, side * 62, 12}, team_paint},
             {.flap = 0.45F});
  }
  mesh.begin_detail();
  mesh.add({{30, 0, 12}, {10, 7}, {6, 5}, {3, 0, 13}, plaster});
  mesh.add({{40, 0, 14}, {4, 4}, vec2(0), {16, 0, 2}, gilt});
  mesh.add({{-26, 0, 12}, {4, 5}, {5, 15}, {-22, 0, 5}, plaster});
  return mesh;
}

Mesh of_blocks(std::initializer_list<Block> blocks) {
  Mesh mesh;
  for (const Block& block : blocks) mesh.add(block);
  return mesh;
}

/// Walls, a gabled roof, and a door and windows to the south.
void add_house(Mesh& mesh, vec3 base, vec2 half, float height, Rgb walls, Rgb roof) {
  mesh.add(box(base, half + 2.0F, height / 5, stone));
  mesh.add(box(base, half, height, walls));
  mesh.add({base + vec3(0, 0, height), half + 7.0F, {half.x - 4, 0}, {0, 0, half.y}, roof});
  mesh.add(box(base + vec3(0, 0, height + half.y - 3), {half.x, 3}, 5, leather));
  mesh.add(box(base + vec3(0, half.y, 0), {height / 5, 3}, height * 0.65F, leather));
  for (const float side : {-0.6F, 0.6F}) {
    mesh.add(box(base + vec3(half.x * side, half.y, height * 0.4F), {5, 1}, height / 4, gloom));
  }
}

void add_turret(Mesh& mesh, vec3 base, float half, float height) {
  mesh.add({base, vec2(half), vec2(half * 0.8F), {0, 0, height}, stone, 6});
  mesh.add(box(base + vec3(0, 0, height), vec2(half), half * 0.6F, plaster, 6));
  mesh.add(spire(base + vec3(0, 0, height + half * 0.6F), half * 1.2F, half * 2, team_paint, 6));
}

void add_banner(Mesh& mesh, vec3 base, float height) {
  mesh.add(rod(base, {0, 0, height}, 1, leather));
  mesh.add(box(base + vec3(13, 0, height - 16), {12, 1}, 15, team_paint));
}

/// On a footprint from -100 to 100.
Mesh building(Shape shape) {
  Mesh mesh;
  mesh.add(
      {{0, 0, -8}, vec2(98), vec2(92), {0, 0, 11}, shape == Shape::farm ? 0x6E5232U : 0x8F8368U});
  if (shape == Shape::hall) {
    add_house(mesh, {0, 8, 0}, {60, 50}, 42, plaster, team_paint);
    add_turret(mesh, {0, 10, 0}, 20, 92);
    for (const vec2 at : {vec2(-70, 66), vec2(70, 66), vec2(-70, -62), vec2(70, -62)}) {
      add_turret(mesh, {at, 0}, 15, 44);
    }

  } else if (shape == Shape::farm) {
    add_house(mesh, {0, -30, 0}, {62, 44}, 70, plaster, thatch);
    for (const float y : {46.0F, 74.0F}) mesh.add(box({0, y, 0}, {76, 7}, 15, 0x9CC048));
    add_banner(mesh, {72, -60, 0}, 150);
  } else if (shape == Shape::barracks) {
    add_house(mesh, {-14, -22, 0}, {66, 44}, 60, stone, team_paint);
    add_turret(mesh, {64, 46, 0}, 22, 78);
    add_banner(mesh, {-70, 66, 0}, 84);
  } else if (shape == Shape::tower) {
    add_turret(mesh, {0, 0, 0}, 62, 220);
  } else if (shape == Shape::altar) {
    mesh.add({{0, 0, 0}, vec2(76), vec2(60), {0, 0, 24}, plaster, 8});
    mesh.add({{0, 0, 24}, vec2(20), vec2(10), {0, 0, 100}, stone});
    mesh.add(spire({0, 0, 130}, 18, 46, magic));
    for (const vec2 at : {vec2(-68, 68), vec2(68, 68), vec2(-68, -68), vec2(68, -68)}) {
      add_turret(mesh, {at, 0}, 11, 60);
    }
  } else if (shape == Shape::forge) {
    add_house(mesh, {-12, -14, 0}, {60, 50}, 58, rock, team_paint);
    mesh.add({{58, -24, 0}, vec2(26), vec2(14), {0, 0, 150}, iron});
    mesh.add(box({58, -24, 150}, vec2(10), 4, 0xFF8A2A));
    mesh.add({{40, 68, 0}, {10, 8}, {22, 10}, {0, 0, 24}, iron});
  } else if (shape == Shape::mill) {
    add_house(mesh, {0, -28, 0}, {72, 44}, 60, wood, team_paint);
    for (const float y : {48.0F, 72.0F}) mesh.add(box({-18, y, 0}, {54, 9}, 18, thatch));
    mesh.add(box({64, 60, 0}, vec2(18), 26, wood, 7));
  } else {
    mesh.add(box({0, 0, 0}, vec2(62), 52, plaster, 8));
    mesh.add(spire({0, 0, 52}, 82, 72, 0xA8459A, 8));
    mesh.add(box({0, 70, 0}, {42, 12}, 26, wood));
    add_banner(mesh, {0, 0, 116}, 46);
  }

  return mesh;
}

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

Mesh tree() {
  Mesh mesh;
  mesh.add(spire({0, 0, 80}, 100, 300, team_paint, 5));
  mesh.begin_detail();
  mesh.add(spire({0, 0, 220}, 76, 220, team_paint, 5));
  mesh.add({{0, 0, 0}, vec2(18), vec2(0), {0, 0, 260}, leather, 3});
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
    case Shape::worker: return worker();
    case Shape::swordsman: return swordsman(false);
    case Shape::pikeman: return pikeman();
    case Shape::archer: return archer();
    case Shape::mystic: return mystic();
    case Shape::hero: return swordsman(true);
    case Shape::ogre: return ogre();
    case Shape::beast: return beast();
    case Shape::catapult: return catapult();
    case Shape::flyer: return flyer();
    case Shape::ward:
      return of_blocks({rod({0, 0, 0}, {0, 0, 66}, 3, wood),
                        box({0, 0, 56}, vec2(12), 12, team_paint),
                        spire({0, 0, 68}, 9, 24, magic)});
    case Shape::item:
      return of_blocks(
          {box({0, 0, 0}, {18, 26}, 22, wood), {{0, 0, 22}, {19, 27}, {9, 27}, {0, 0, 12}, gilt}});
    case Shape::mine: return mine();
    case Shape::tree: return tree();
    case Shape::debris:
      return of_blocks({{{-30, -20, 0}, vec2(62), vec2(30), {0, 0, 90}, rock, 5},
                        {{44, 36, 0}, vec2(48), vec2(20), {0, 0, 60}, stone, 5},
                        rod({-80, 70, 0}, {150, -20, 80}, 8, wood)});
    case Shape::arrow: return of_blocks({box({0, 0, 0}, {22, 1.5F}, 3, 0xFFF4D0)});
    case Shape::boulder:
      return of_blocks({{{0, 0, -10}, vec2(5), vec2(12), {0, 0, 10}, team_paint, 5},
                        {{0, 0, 0}, vec2(12), vec2(5), {0, 0, 10}, team_paint, 5}});
    case Shape::shadow: return disc(8, 0);
    case Shape::tile: return disc(4, 0);
    case Shape::ring: return disc(32, 0.91F);
    default: return building(shape);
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
