#pragma once

#include "core/state/world.hpp"

namespace phalanx::core {

/// One entry of a queue.
struct Job {
  Product product = Product::unit;
  /// A type, or a research.
  std::uint16_t subject = 0;
  EntityId hero = EntityId::none;
};

Job job_at(const World& world, std::uint32_t row);
/// The job that revives a fallen hero.
Job revival_of(const World& world, EntityId hero);
Price price_of(const World& world, Owner owner, Job job);
Tick duration_of(const World& world, Job job);

/// Any job is safe to ask for.
Refusal check_job(const World& world, Slot producer, Job job);
/// Checks the job, charges the producer's owner, and adds it to the queue.
Refusal enqueue(World& world, Slot producer, Job job);
/// Places count from 1, and 0 is the last.
Refusal cancel_job(World& world, Slot producer, std::uint16_t place);
void refund_queue(World& world, Slot producer);

/// Where a unit of `type` comes out of a building on its way to `goal`.
Vec2 exit_toward(const World& world, Slot building, const UnitType& type, Vec2 goal);

/// Works on the front of each queue.
void advance_production(World& world);
/// Sends the units that have found room to their rally, which frees their queues.
void release_products(World& world);

}  // namespace phalanx::core
