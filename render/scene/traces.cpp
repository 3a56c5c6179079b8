#include "render/scene/traces.hpp"

#include "render/scene/poses.hpp"

namespace phalanx::render {
namespace {

using core::EventKind;

constexpr std::size_t most_traces = 2000;
constexpr float usual_ticks_per_second = 20;

/// Zero for an event that leaves none.
float lifetime_ticks(EventKind kind) {
  switch (kind) {
    case EventKind::died: return corpse_ticks;
    case EventKind::gathered: return 24;
    case EventKind::cast:
    case EventKind::levelled: return 14;
    default: return 0;
  }
}

/// A ring that widens, with sparks that rise from it. `share` of its time has passed.
void add_flash(Frame& frame, const Land& land, vec3 place, Rgb colour, float share) {
  constexpr int sparks = 10;
  const float radius = 30 + share * 90;
  frame.add_ring(land, place, radius, colour_of(colour, std::uint8_t(255 * (1 - share))));
  for (int spark = 0; spark < sparks; ++spark) {
    const float angle = float(spark) * full_circle / sparks + share * 2;
    frame.add(Shape::boulder,
              {.position = place + vec3(std::cos(angle), std::sin(angle), share * 1.2F) * radius,
               .scale = 0.6F * (1 - share),
               .colour = colour_of(colour)});
  }
}

}  // namespace

void Traces::note(const core::EventView& seen, const Snapshot& before, Tick tick) {
  if (lifetime_ticks(seen.event.kind) == 0) return;
  const vec3 place = on_ground(*before.land, to_floats(seen.position));
  Figure figure{.x = place.x, .y = place.y, .z = place.z};
  figure.type = seen.type;
  figure.owner = seen.event.player;
  if (const Figure* last = before.find(seen.event.unit)) figure.facing = last->facing;
  traces_.push_back({seen.event, figure, tick});
  if (traces_.size() > most_traces) traces_.pop_front();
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
  std::erase_if(traces_, [&](const Trace& trace) {
    return trace.since > stage.snapshot.tick || age_of(trace) > lifetime_ticks(trace.event.kind);
  });
  for (auto trace = traces_.rbegin(); trace != traces_.rend() && most > 0; ++trace) {
    const vec3 place = stage.place_of(trace->figure);
    const Camera& camera = stage.camera;
    if (!camera.sees(camera.project(place), stage.looks[trace->figure.type].height)) continue;
    --most;
    const core::Event& event = trace->event;
    const float age = age_of(*trace);
    if (event.kind == EventKind::died) {
      add_fallen(frame, stage, trace->figure, age);
    } else if (event.kind == EventKind::gathered) {
      const bool gold = core::Resource(event.detail) == core::Resource::gold;
      frame.captions.push_back({camera.project(place + vec3(0, 0, 100 + age * 4)),
                                "+" + std::to_string(event.amount.floor()),
                                gold ? 0xF5C636U : 0x9CE070U});
    } else {
      add_flash(frame, *stage.snapshot.land, place,
                event.kind == EventKind::cast ? 0x8FF0FF : 0xF5C636,
                age / lifetime_ticks(event.kind));
    }
  }
}

}  // namespace phalanx::render
