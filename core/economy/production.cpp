#include "core/economy/production.hpp"

#include "core/commands/unit_orders.hpp"
#include "core/economy/heroes.hpp"
#include "core/economy/treasury.hpp"
#include "core/state/lifecycle.hpp"
#include "core/vision/sight.hpp"

namespace phalanx::core {
namespace {

const Terms& cost_of(const World& world, Job job) {
  return job.product == Product::research ? world.rules.research[job.subject].cost
                                          : world.rules.types[job.subject].role.cost;
}

/// Whether a job that can be done only once at a time is in some queue already.
bool is_queued(const World& world, Slot producer, Job job) {
  const Productions& queues = world.productions;
  for (std::uint32_t row = 0; row < queues.rows(); ++row) {
    if (queues.product[row] != job.product) continue;
    const Slot other = slot_of(queues.key[row]);
    const bool same = job.product == Product::upgrade
                          ? other == producer
                          : world.units.owner[other] == world.units.owner[producer] &&
                                queues.subject[row] == job.subject && queues.unit[row] == job.hero;
    if (same) return true;
  }
  return false;
}

bool offers(const World& world, Slot producer, Job job) {
  const UnitType& type = world.type_of(producer);
  switch (job.product) {
    case Product::unit: return lists(type.role.trains, job.subject);
    case Product::research: return lists(type.role.researches, job.subject);
    case Product::upgrade:
      return lists(type.role.upgrades, job.subject) &&
             world.rules.types[job.subject].kind == type.kind &&
             world.rules.types[job.subject].half_footprint == type.half_footprint;
    default:
      return type.role.revives && is_fallen_hero(world, job.hero) &&
             world.units.owner[slot_of(job.hero)] == world.units.owner[producer];
  }
}

void refund_job(World& world, Slot producer, std::uint32_t row) {
  const Owner owner = world.units.owner[producer];
  if (world.productions.leaving[row] == 0) {
    credit(world, owner, world.ledgers.refunded, price_of(world, owner, job_at(world, row)));
  }
  world.productions.erase_rows(row);
}

Vec2 rally_point(const World& world, Slot producer) {
  const std::optional<std::uint32_t> row = world.rallies.find(world.units.id[producer]);
  return row ? world.rallies.point[*row] : world.units.position[producer];
}

/// With the entity table full, this changes nothing, and the next tick tries again.
void bring_out(World& world, Slot producer, std::uint32_t row) {
  const Job job = job_at(world, row);
  const Vec2 exit =
      exit_toward(world, producer, world.rules.types[job.subject], rally_point(world, producer));
  const Slot unit = job.product == Product::unit
                        ? spawn(world, job.subject, world.units.owner[producer], exit)
                        : slot_of(job.hero);
  if (job.product == Product::revival) {
    if (!is_fallen_hero(world, job.hero)) return refund_job(world, producer, row);
    resurrect(world, unit, exit);
  }
  if (unit == 0) return;
  world.units.facing[unit] = direction_of(exit - world.units.position[producer]);
  world.productions.unit[row] = world.units.id[unit];
  world.productions.leaving[row] = 1;
}

void complete_in_place(World& world, Slot producer, Job job) {
  if (job.product == Product::upgrade) {
    transform(world, producer, job.subject);
    announce(world, EventKind::upgraded, producer, job.subject);
    return;
  }
  const std::uint32_t row =
      world.findings.find_or_append(Findings::key_of(world.units.owner[producer], job.subject));
  std::uint8_t& level = world.findings.level[row];
  if (level < world.rules.research[job.subject].levels) ++level;
  announce(world, EventKind::researched, producer, job.subject);
}

void work_on_job(World& world, std::uint32_t row) {
  Productions& queues = world.productions;
  const Slot producer = slot_of(queues.key[row]);
  const Job job = job_at(world, row);
  const bool yields_unit = job.product == Product::unit || job.product == Product::revival;
  Tick& progress = queues.progress_ticks[row];
  if (queues.leaving[row] != 0 ||
      (progress == 0 && yields_unit &&
       !can_feed(world, world.units.owner[producer], world.rules.types[job.subject]))) {
    return;
  }
  if (progress < duration_of(world, job)) ++progress;
  if (progress < duration_of(world, job)) return;
  if (yields_unit) {
    bring_out(world, producer, row);
  } else {
    queues.erase_rows(row);
    complete_in_place(world, producer, job);
  }
}

void send_to_rally(World& world, Slot producer, Slot unit) {
  const std::optional<std::uint32_t> row = world.rallies.find(world.units.id[producer]);
  if (!row) return;
  const Owner owner = world.units.owner[unit];
  Action click{.verb = Verb::smart, .target = world.rallies.target[*row]};
  if (!can_see(world, owner, world.units.find(click.target))) click.target = EntityId::none;
  if (const auto order = order_for(world, owner, unit, click, world.rallies.point[*row]))
    give_order(world, unit, *order);
}

}  // namespace

Job job_at(const World& world, std::uint32_t row) {
  const Productions& queues = world.productions;
  return {queues.product[row], queues.subject[row], queues.unit[row]};
}

Job revival_of(const World& world, EntityId hero) {
  return {Product::revival,
          is_fallen_hero(world, hero) ? world.units.type[slot_of(hero)] : TypeId{0}, hero};
}

Price price_of(const World& world, Owner owner, Job job) {
  const Price price = cost_of(world, job).price;
  if (job.product == Product::revival) return price.percent(world.economy.revive_percent);
  if (job.product != Product::research) return price;
  return price.percent(100 * (world.findings.level_of(owner, job.subject) + 1));
}

Tick duration_of(const World& world, Job job) {
  const auto percent =
      static_cast<Tick>(job.product == Product::revival ? world.economy.revive_percent : 100);
  return std::max<Tick>(cost_of(world, job).ticks * percent / 100, 1);
}

Refusal check_job(const World& world, Slot producer, Job job) {
  const Owner owner = world.units.owner[producer];
  if (!offers(world, producer, job)) return Refusal::not_offered;
  if (world.units.has(producer, Status::unfinished)) return Refusal::not_ready;
  if (job.product != Product::unit && is_queued(world, producer, job)) return Refusal::under_way;
  if (job.product == Product::research &&
      world.findings.level_of(owner, job.subject) >= world.rules.research[job.subject].levels) {
    return Refusal::limit_reached;
  }
  if (world.productions.rows_of(world.units.id[producer]).size() >=
      world.economy.production_queue_limit) {
    return Refusal::queue_full;
  }
  if (job.product == Product::unit || job.product == Product::upgrade)
    return check_new(world, owner, job.subject);
  const Price price = price_of(world, owner, job);
  return job.product == Product::revival ? check_price(world, owner, price)
                                         : check_cost(world, owner, cost_of(world, job), price);
}

Refusal enqueue(World& world, Slot producer, Job job) {
  if (const Refusal refusal = check_job(world, producer, job); refusal != Refusal::none)
    return refusal;
  const Owner owner = world.units.owner[producer];
  pay(world, owner, price_of(world, owner, job));
  Productions& queues = world.productions;
  const std::uint32_t row = queues.append(world.units.id[producer]);
  queues.product[row] = job.product;
  queues.subject[row] = job.subject;
  queues.unit[row] = job.hero;
  return Refusal::none;
}

Refusal cancel_job(World& world, Slot producer, std::uint16_t place) {
  const Productions::Rows queue = world.productions.rows_of(world.units.id[producer]);
  if (queue.size() == 0 || place > queue.size()) return Refusal::nothing_to_cancel;
  const std::uint32_t row = (place == 0 ? queue.end : queue.first + place) - 1;
  if (world.productions.leaving[row] != 0) return Refusal::nothing_to_cancel;
  refund_job(world, producer, row);
  return Refusal::none;
}

void refund_queue(World& world, Slot producer) {
  while (const std::optional<std::uint32_t> row =
             world.productions.find(world.units.id[producer])) {
    refund_job(world, producer, *row);
  }
}

Vec2 exit_toward(const World& world, Slot building, const UnitType& type, Vec2 goal) {
  const Vec2 centre = world.units.position[building];
  const Fixed half = world.type_of(building).half_footprint + type.radius;
  const Vec2 way = goal == centre ? Vec2{0_fx, 1_fx} : goal - centre;
  const std::int64_t longer = std::max(abs(way.x), abs(way.y)).raw;
  return centre + Vec2{Fixed::from_raw(std::int64_t{way.x.raw} * half.raw / longer),
                       Fixed::from_raw(std::int64_t{way.y.raw} * half.raw / longer)};
}

void advance_production(World& world) {
  const Productions& queues = world.productions;
  for (std::uint32_t row = 0; row < queues.rows();) {
    const EntityId producer = queues.key[row];
    work_on_job(world, row);
    row = queues.rows_of(producer).end;
  }
}

void release_products(World& world) {
  Productions& queues = world.productions;
  queues.erase_rows_if([&](std::uint32_t row) {
    if (queues.leaving[row] == 0) return false;
    const Slot unit = world.units.find(queues.unit[row]);
    if (unit == 0) return true;
    if (!world.units.can_act(unit)) return false;
    announce(world,
             queues.product[row] == Product::revival ? EventKind::revived : EventKind::trained,
             unit, world.units.type[unit], queues.key[row]);
    send_to_rally(world, slot_of(queues.key[row]), unit);
    return true;
  });
}

}  // namespace phalanx::core
