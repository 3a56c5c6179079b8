#include "render/scene/frame.hpp"

namespace phalanx::render {
namespace {

using core::EntityId;

/// With fewer pixels to a world unit than this, a soldier's model is no clearer than a dot.
constexpr float least_model_size = 0.13F;
constexpr float least_detail_size = 0.2F;
/// From here on, even a crowd keeps its details.
constexpr float close_up_size = 0.5F;
constexpr float corpse_ticks = 120;
constexpr float spell_ticks = 12;
constexpr std::size_t most_traces = 2000;
constexpr std::size_t most_bars = 400;
constexpr double marker_seconds = 0.6;
/// Keeps what lies on the ground from flickering in it.
constexpr vec3 lift{0, 0, 3};

bool in_view(const Camera& camera, vec3 seen, float reach) {
  const float margin = reach * seen.z;
  return seen.z > 0 && seen.x > -margin && seen.x < camera.viewport.x + margin &&
         seen.y > -margin && seen.y < camera.viewport.y + margin;
}

Dot dot_at(vec3 position, Rgb colour, float pixels) {
  return {position, colour_of(colour, std::uint8_t(std::clamp(pixels * 4, 8.0F, 255.0F)))};
}

void strike_pose(Instance& instance, const Figure& figure, const Look& look, float ticks) {
  const float age = std::max(ticks - float(figure.stance_since), 0.0F);
  const float beat = ticks * 0.6F + float(std::uint32_t(figure.id) % 16);
  if (figure.stance == Figure::Stance::walk || look.shape == Shape::flyer) {
    instance.stride = std::sin(beat);
    instance.position.z += std::abs(instance.stride) * 3;
  }
  if (figure.stance == Figure::Stance::wind_up) {
    // Drawn back slowly, then brought down.
    const float share = std::min(age / look.wind_up_ticks, 1.0F);
    instance.swing = share < 0.7F ? -share : -0.7F + (share - 0.7F) * 1.7F / 0.3F;
  } else if (figure.stance == Figure::Stance::backswing) {
    instance.swing = std::max(1 - age / 6, 0.0F);
  } else if (figure.stance == Figure::Stance::work) {
    instance.swing = std::sin(beat) * 0.6F + 0.2F;
  }
}

Instance instance_of(const Stage& stage, const Figure& figure, float ticks) {
  const Look& look = stage.looks[figure.type];
  Instance instance{.position = stage.place_of(figure),
                    .facing = stage.facing_of(figure),
                    .scale = look.scale,
                    .colour = colour_of(colour_of_owner(figure.owner)),
                    .glow = figure.veiled ? 0.55F : 0};
  if (figure.carries_gold) instance.showing = float(Showing::with_gold);
  if (figure.carries_lumber) instance.showing = float(Showing::with_lumber);
  if (figure.unfinished) instance.growth = figure.health;
  if (look.shape == Shape::tree) {
    const float chance = scatter(int(figure.x), int(figure.y));
    instance.facing = chance * 40;
    instance.growth = 0.8F + 0.35F * scatter(int(figure.y), int(figure.x) + 1);
    instance.colour = {std::uint8_t(36 + chance * 50), std::uint8_t(104 + chance * 36), 58, 255};
  } else if (look.turns) {
    strike_pose(instance, figure, look, ticks);
  }
  return instance;
}

bool shows_bar(const Figure& figure, const Frame& frame, const Highlights& highlights) {
  const bool wanted = highlights.all_bars || (figure.health < 1 && !frame.coarse);
  return wanted && figure.selectable && frame.bars.size() < most_bars;
}

Instance decal(const Land& land, vec2 at, float radius, Colour colour) {
  return {.position = on_ground(land, at) + lift, .scale = radius, .colour = colour};
}

}  // namespace

void Director::note(const core::EventView& seen, const Snapshot& before, Tick tick) {
  const core::EventKind kind = seen.event.kind;
  const bool corpse = kind == core::EventKind::died;
  if (!corpse && kind != core::EventKind::cast && kind != core::EventKind::levelled) return;
  const vec3 place = on_ground(*before.land, to_floats(seen.position));
  Figure figure{.x = place.x, .y = place.y, .z = place.z};
  figure.type = seen.type;
  figure.owner = seen.event.player;
  if (const Figure* last = before.find(seen.event.unit)) figure.facing = last->facing;
  traces_.push_back({figure, tick, corpse});
  if (traces_.size() > most_traces) traces_.pop_front();
}

const Frame& Director::prepare(const Stage& stage, const Highlights& highlights, double seconds) {
  for (std::vector<Instance>& instances : frame_.models) instances.clear();
  frame_.bars.clear();
  const float ticks = float(stage.snapshot.tick) - stage.lag * float(stage.snapshot.elapsed_ticks);
  add_figures(stage, highlights, ticks);
  add_traces(stage, ticks);
  add_projectiles(stage);
  add_highlights(stage, highlights, seconds);
  return frame_;
}

void Director::add_figures(const Stage& stage, const Highlights& highlights, float ticks) {
  // A copy, which the compiler can keep in registers while the dots are written.
  const Camera camera = stage.camera;
  const float size = camera.project(camera.target).z;
  const bool distant = size < least_model_size;
  std::array<Rgb, core::owner_count> colours{};
  for (core::Owner owner = 0; owner < core::owner_count; ++owner) {
    colours[owner] = colour_of_owner(owner);
  }
  const auto dot_for = [&](const Figure& figure, const Look& look, vec3 place, float scale) {
    return dot_at(place + vec3(0, 0, 40), look.scenery ? 0x2E7038 : colours[figure.owner],
                  look.radius * (look.scenery ? 2.2F : 1.4F) * scale);
  };

  close_by_.clear();
  frame_.dots.resize(stage.snapshot.figures.size());
  Dot* next_dot = frame_.dots.data();
  std::size_t soldiers = 0;
  for (const Figure& figure : stage.snapshot.figures) {
    const Look& look = stage.looks[figure.type];
    const vec3 place = stage.place_of(figure);
    const vec3 seen = camera.project(place);
    if (!in_view(camera, seen, look.height + look.radius)) continue;
    if (distant && (look.turns || look.scenery)) {
      *next_dot++ = dot_for(figure, look, place, seen.z);
    } else {
      close_by_.push_back(&figure);
      soldiers += look.turns ? 1 : 0;
    }
  }
  frame_.dots.resize(std::size_t(next_dot - frame_.dots.data()));
  as_dots_ = distant || soldiers > 5 * detail_budget_;
  frame_.coarse = size < (soldiers > detail_budget_ ? close_up_size : least_detail_size);

  for (const Figure* figure : close_by_) {
    const Look& look = stage.looks[figure->type];
    const vec3 place = stage.place_of(*figure);
    if (as_dots_ && look.turns) {
      frame_.dots.push_back(dot_for(*figure, look, place, camera.project(place).z));
      continue;
    }
    frame_.add(look.shape, instance_of(stage, *figure, ticks));
    if (look.scenery) continue;
    if (look.turns && !frame_.coarse) {
      frame_.add(Shape::shadow, decal(*stage.snapshot.land, vec2(place) + vec2(7, -4),
                                      look.scale * 27, {0, 0, 0, 70}));
    }
    if (shows_bar(*figure, frame_, highlights)) {
      const vec3 top = camera.project(place + vec3(0, 0, look.height + 22));
      frame_.bars.push_back({top, std::max(look.radius * top.z * 0.8F, 8.0F), figure->health});
    }
  }
}

void Director::add_traces(const Stage& stage, float ticks) {
  std::erase_if(traces_, [&](const Trace& trace) {
    return trace.since > stage.snapshot.tick ||
           ticks - float(trace.since) > (trace.corpse ? corpse_ticks : spell_ticks);
  });
  if (as_dots_) return;
  std::size_t drawn = 0;
  for (auto trace = traces_.rbegin(); trace != traces_.rend() && drawn < detail_budget_; ++trace) {
    const Look& look = stage.looks[trace->figure.type];
    const vec3 place = stage.place_of(trace->figure);
    if (!in_view(stage.camera, stage.camera.project(place), look.height)) continue;
    ++drawn;
    const float age = std::max(ticks - float(trace->since), 0.0F);
    if (!trace->corpse) {
      const auto strength = std::uint8_t(255 * (1 - age / spell_ticks));
      frame_.add(Shape::ring,
                 decal(*stage.snapshot.land, place, 30 + age * 10, colour_of(0x8FF0FF, strength)));
      continue;
    }
    Instance corpse = instance_of(stage, trace->figure, 0);
    const float fallen = std::min(age * age / 64, 1.0F);
    if (look.turns || look.shape == Shape::tree) {
      corpse.fall = fallen * 1.5F;
    } else {
      corpse.growth = 1 - fallen * 0.9F;
    }
    corpse.glow = -0.45F * fallen;
    corpse.position.z += 6 - 30 * std::max(age / corpse_ticks - 0.5F, 0.0F) * 2;
    frame_.add(look.shape, corpse);
  }
}

void Director::add_projectiles(const Stage& stage) {
  if (as_dots_) return;
  // The view tells where a missile is but not how fast, so it glides at a usual speed.
  constexpr float usual_stride = 45;
  for (const core::ProjectileView& shot : stage.snapshot.projectiles) {
    const float angle = float(shot.direction.raw) * full_circle / Angle::full_turn;
    const vec2 at = to_floats(shot.position) -
                    vec2(std::cos(angle), std::sin(angle)) * (usual_stride * stage.lag);
    const Shape shooter = stage.looks[shot.type].shape;
    const bool lobbed = shooter == Shape::catapult;
    const vec3 place = on_ground(*stage.snapshot.land, at) + vec3(0, 0, lobbed ? 170 : 80);
    if (!in_view(stage.camera, stage.camera.project(place), 32)) continue;
    frame_.add(
        lobbed || shooter == Shape::mystic ? Shape::boulder : Shape::arrow,
        {.position = place, .facing = angle, .colour = colour_of(lobbed ? 0xFF9A3C : 0x8FF0FF)});
  }
}

void Director::add_highlights(const Stage& stage, const Highlights& highlights, double seconds) {
  const Land& land = *stage.snapshot.land;
  const auto add_ring = [&](EntityId id, float widening, std::uint8_t alpha) {
    const Figure* figure = stage.snapshot.find(id);
    if (figure == nullptr) return;
    const Look& look = stage.looks[figure->type];
    const vec3 place = stage.place_of(*figure);
    const vec3 seen = stage.camera.project(place);
    if (!in_view(stage.camera, seen, look.radius * 2)) return;
    const Rgb colour = highlights.relation_colours[std::size_t(figure->relation)];
    if (as_dots_ && look.turns) {
      frame_.dots.push_back(dot_at(place + vec3(0, 0, 48), colour, look.radius * seen.z));
    } else {
      frame_.add(Shape::ring, decal(land, place, look.radius * widening, colour_of(colour, alpha)));
    }
  };
  for (const EntityId id : highlights.selection) add_ring(id, 1.35F, 255);
  add_ring(highlights.hovered, 1.5F, 140);

  if (highlights.marker && seconds - highlights.marker->since < marker_seconds) {
    const Highlights::Marker& marker = *highlights.marker;
    const auto left = float(1 - (seconds - marker.since) / marker_seconds);
    if (marker.target == EntityId::none) {
      const Colour colour = colour_of(highlights.relation_colours[marker.hostile ? 2 : 0]);
      for (const float radius : {60.0F, 30.0F}) {
        frame_.add(Shape::ring, decal(land, marker.position, radius * left + 6, colour));
      }
    } else if (int(left * 5) % 2 == 0) {
      add_ring(marker.target, 1.7F, 255);
    }
  }
  if (const std::optional<Highlights::Site>& site = highlights.site) {
    const Look& look = stage.looks[site->type];
    const Rgb verdict = highlights.relation_colours[site->free ? 0 : 2];
    frame_.add(Shape::tile,
               decal(land, site->centre, look.radius * std::sqrt(2.0F), colour_of(verdict, 130)));
    frame_.add(look.shape, {.position = on_ground(land, site->centre),
                            .scale = look.scale * 0.8F,
                            .colour = colour_of(verdict),
                            .glow = 0.3F});
  }
}

}  // namespace phalanx::render
