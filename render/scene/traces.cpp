#include "render/scene/traces.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>

#include "render/scene/poses.hpp"

namespace phalanx::render {
namespace {

using core::EventKind;

constexpr std::size_t most_traces = 2000;
constexpr std::size_t most_shown_blows = 600;
constexpr float usual_ticks_per_second = 20;
constexpr float spark_ticks = 4;
constexpr Rgb healing_colour = 0x7CF070;

/// Zero for an event that leaves none.
float lifetime_ticks(EventKind kind) {
  switch (kind) {
    case EventKind::died: return corpse_ticks;
    case EventKind::gathered:
    case EventKind::bounty: return 24;
    case EventKind::hit:
    case EventKind::cast:
    case EventKind::healed:
    case EventKind::status_began:
    case EventKind::teleported:
    case EventKind::unloaded:
    case EventKind::learned:
    case EventKind::levelled: return 14;
    default: return 0;
  }
}

Rgb colour_of_event(const core::Event& event, const core::Catalogue& catalogue) {
  switch (event.kind) {
    case EventKind::cast: return colour_of_ability(catalogue.abilities[event.detail]);
    case EventKind::healed: return healing_colour;
    case EventKind::status_began:
      return catalogue.statuses[event.detail].harmful ? 0xC070FF : 0x8FF0FF;
    case EventKind::teleported:
    case EventKind::unloaded: return 0xFFFFFF;
    case EventKind::gathered:
    case EventKind::bounty:
      return core::Resource(event.detail) == core::Resource::lumber ? 0x9CE070 : 0xF5C636;
    default: return 0xF5C636;
  }
}

/// Sparks in a circle that widens to `radius` as they rise. `share` of their time has passed.
void add_sparks(Frame& frame, vec3 place, int count, float radius, Rgb colour, float share) {
  for (int spark = 0; spark < count; ++spark) {
    const float angle = float(spark) * full_circle / float(count) + share * 2 + place.x;
    frame.add(Shape::boulder,
              {.position = place + vec3(std::cos(angle), std::sin(angle), share * 1.2F) * radius *
                                       (0.25F + share * 0.75F),
               .scale = std::min(radius / 70, 0.6F) * (1 - share),
               .colour = colour_of(colour)});
  }
}

}  // namespace

Rgb colour_of_ability(const core::AbilityInfo& ability) {
  using Effect = core::AbilityEffect;
  if (ability.effect == Effect::heal) return healing_colour;
  if (ability.effect == Effect::damage) return 0xFF9A3C;
  if (ability.effect == Effect::dispel || ability.effect == Effect::teleport) return 0xFFFFFF;
  return !ability.levels.empty() && ability.levels[0].effect.harmful ? 0xC070FF : 0x8FF0FF;
}

void Traces::note(const core::EventView& seen, const Snapshot& before, Tick tick) {
  const core::Event& event = seen.event;
  if (lifetime_ticks(event.kind) == 0) return;
  const bool hit = event.kind == EventKind::hit;
  if (hit && blows_.size() >= most_shown_blows) return;
  const vec3 place = on_ground(*before.land, to_floats(seen.position));
  Figure figure{.x = place.x, .y = place.y, .z = place.z};
  figure.type = seen.type;
  figure.owner = event.player;
  if (const Figure* last = before.find(event.unit)) {
    // It was drawn a step from where it stood, if it was fighting.
    if (hit || event.kind == EventKind::died)
      std::tie(figure.x, figure.y) = std::pair(last->x, last->y);
    if (hit) figure.z = last->z;
    figure.facing = last->facing;
  }
  Trace trace{event, figure, tick, colour_of_event(event, before.land->catalogue)};
  if (hit) {
    trace.burns = spell_.since == tick && spell_.event.source == event.source &&
                  event.source != core::EntityId::none;
    trace.colour = trace.burns ? spell_.colour : 0xFFF4C8;
    return blows_.push_back(trace);
  }
  if (event.kind == EventKind::cast) spell_ = trace;
  traces_.push_back(trace);
  if (traces_.size() > most_traces) traces_.pop_front();
}

void Traces::add_burst(Frame& frame, const Stage& stage, const Trace& trace, float share) {
  const Land& land = *stage.snapshot.land;
  const vec3 place = on_ground(land, to_floats(*trace.event.point));
  const float radius =
      std::max(float(land.catalogue.abilities[trace.event.detail].area.floor()), 40.0F);
  frame.add_ring(land, place, radius, colour_of(trace.colour, std::uint8_t(255 * (1 - share))));
  add_sparks(frame, place, 24, radius, trace.colour, share);
}

void Traces::add(Frame& frame, const Stage& stage, const Trace& trace, float age) {
  const vec3 place = stage.place_of(trace.figure);
  const Look& look = stage.looks[trace.figure.type];
  const float share = age / lifetime_ticks(trace.event.kind);
  switch (trace.event.kind) {
    case EventKind::died: return add_fallen(frame, stage, trace.figure, age);
    case EventKind::gathered:
    case EventKind::bounty:
      return frame.captions.push_back({stage.camera.project(place + vec3(0, 0, 100 + age * 4)),
                                       "+" + std::to_string(trace.event.amount.floor()),
                                       trace.colour});
    case EventKind::hit:
      if (!trace.burns)
        return add_sparks(frame, place + vec3(0, 0, look.height * 0.6F), 4, 34, trace.colour,
                          age / spark_ticks);
      return frame.add(Shape::flame, {.position = place,
                                      .facing = age,
                                      .scale = 5 * (1 - share * share),
                                      .colour = colour_of(trace.colour)});
    case EventKind::healed:
    case EventKind::status_began:
      return add_sparks(frame, place + vec3(0, 0, 30), 5, 45, trace.colour, share);
    default:
      if (trace.event.point) add_burst(frame, stage, trace, share);
      frame.add_ring(*stage.snapshot.land, place, 30 + share * 90,
                     colour_of(trace.colour, std::uint8_t(255 * (1 - share))));
      return add_sparks(frame, place, 10, 120, trace.colour, share);
  }
}

void Traces::add_to(Frame& frame, const Stage& stage, std::size_t most, double seconds) {
  // The ticks stop with the deciding blow, and its victim must still fall.
  if (!stage.snapshot.outcome.decided) {
    decided_since_.reset();
  } else if (!decided_since_) {
    decided_since_ = seconds;
  }
  const float overtime = float(seconds - decided_since_.value_or(seconds)) * usual_ticks_per_second;
  const auto age_of = [&](const Trace& trace) {
    return std::max(stage.ticks() + overtime - float(trace.since), 0.0F);
  };
  const auto is_over = [&](const Trace& trace) {
    const bool spark = trace.event.kind == EventKind::hit && !trace.burns;
    return trace.since > stage.snapshot.tick ||
           age_of(trace) > (spark ? spark_ticks : lifetime_ticks(trace.event.kind));
  };
  const Camera& camera = stage.camera;
  for (std::deque<Trace>* traces : {&traces_, &blows_}) {
    std::erase_if(*traces, is_over);
    if (traces == &blows_ && frame.coarse) return;
    for (auto trace = traces->rbegin(); trace != traces->rend() && most > 0; ++trace) {
      const vec3 seen = camera.project(stage.place_of(trace->figure));
      if (!camera.sees(seen, stage.looks[trace->figure.type].height)) continue;
      --most;
      add(frame, stage, *trace, age_of(*trace));
    }
  }
}

}  // namespace phalanx::render
