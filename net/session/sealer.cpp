#include "net/session/sealer.hpp"

namespace phalanx::net {
namespace {

constexpr std::size_t most_requests_per_batch = 64;
constexpr std::size_t most_batch_bytes = std::size_t{2} << 20;
constexpr std::size_t most_bot_commands = 16384;
constexpr std::size_t most_waiting_bytes = std::size_t{8} << 20;
constexpr std::size_t most_waiting_orders = 32768;
constexpr Duration idle_batch_interval = 20ms;
/// After a hiccup, this much of the lost time is made up.
constexpr Duration most_ticks_owed = 150ms;

}  // namespace

Sealer::Sealer(Context& context, Feeds& feeds, std::vector<replay::BotMemory> bot_memories)
    : context_(context),
      feeds_(feeds),
      next_own_request_(context.me()->requests),
      bot_memories_(std::move(bot_memories)),
      next_tick_(context.now) {
  context.requests.resume(context.me()->id, next_own_request_);
}

void Sealer::update(bool ticking) {
  const Outbox& requests = context_.requests;
  while (next_own_request_ < requests.end()) own_.queue.push(requests.at(next_own_request_++));
  const Time now = context_.now;
  if (!ticking) next_tick_ = std::max(next_tick_, now);
  // A batch carries the check of the state before it, so that state must be at hand.
  if (context_.runner.executed() < context_.log->last()) {
    deadline_ = never;
    return;
  }
  if (ticking) {
    if (now >= next_tick_) {
      next_tick_ = std::max(next_tick_, now - most_ticks_owed) + context_.tick_period();
      seal(true);
    }
    deadline_ = next_tick_;
    return;
  }
  if (now >= next_batch_) {
    if (entry::Batch batch = gather(false); !batch.requests.empty()) {
      context_.append(std::move(batch));
      next_batch_ = now + idle_batch_interval;
    }
  }
  deadline_ = now < next_batch_ ? next_batch_ : never;
}

void Sealer::seal(bool steps) {
  entry::Batch batch = gather(steps);
  if (steps) play_bots(batch);
  context_.append(std::move(batch));
}

entry::Batch Sealer::gather(bool steps) {
  entry::Batch batch{.check = check_of(context_.runner.hash()), .steps = steps};
  batch_bytes_ = 0;
  const std::vector<Member>& members = context_.log->latest().members;
  // The first place moves round, so that no player always wins a race within a tick.
  const auto first = static_cast<std::size_t>(context_.log->last() % members.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[(first + i) % members.size()];
    if (member.peer == context_.self()) {
      take(member.id, own_, batch);
    } else if (const auto feed = feeds_.find(member.peer); feed != feeds_.end()) {
      take(member.id, feed->second.intake, batch);
    }
  }
  waiting_bytes_ = context_.log->latest().due.empty() ? 0 : waiting_bytes_ + batch_bytes_;
  return batch;
}

void Sealer::take(MemberId author, Intake& intake, entry::Batch& batch) {
  for (std::size_t taken = 0; taken < most_requests_per_batch && !intake.queue.empty(); ++taken) {
    const Request& next = intake.queue[0];
    if (!may_take(author, next, intake, batch.steps)) return;
    intake.bytes.spend(weight_of(next), context_.now);
    batch_bytes_ += weight_of(next);
    if (std::holds_alternative<request::Chat>(next)) intake.chat_lines.spend(1, context_.now);
    batch.requests.push_back({author, intake.queue.pop()});
  }
}

bool Sealer::may_take(MemberId author, const Request& request, Intake& intake, bool steps) {
  const Roster& roster = context_.log->latest();
  if (batch_bytes_ >= most_batch_bytes || !intake.bytes.open(context_.now)) return false;
  if (std::holds_alternative<request::Chat>(request)) return intake.chat_lines.open(context_.now);
  if (std::holds_alternative<request::Order>(request) ||
      std::holds_alternative<request::Surrender>(request)) {
    return steps ||
           (roster.due.size() < most_waiting_orders && waiting_bytes_ < most_waiting_bytes);
  }
  // The sequencer must stay a member for as long as it seals.
  if (std::holds_alternative<request::Leave>(request)) return author != roster.sequencer;
  const auto* kick = std::get_if<request::Kick>(&request);
  if (kick == nullptr || kick->member != roster.sequencer || author == roster.sequencer ||
      !roster.has_host_rights(author)) {
    return true;
  }
  asked_to_go_ = true;
  return false;
}

void Sealer::play_bots(entry::Batch& batch) {
  const Simulation& simulation = *context_.runner.simulation();
  if (!bots_) {
    replay::Header header = context_.runner.header();
    header.match.seats = context_.log->latest().seats;
    Result<replay::Bots> seated = replay::Bots::for_seats(header, simulation, bot_memories_);
    if (!seated) context_.tell(EventKind::warning, "no bots: " + seated.error().message);
    bots_ = seated ? std::move(*seated) : replay::Bots();
  }
  std::vector<Command> commands;
  bots_->think(simulation, commands);
  std::size_t bytes = 0;
  for (Command& command : commands) {
    bytes += command.payload.size();
    if (bytes > most_batch_bytes || batch.bot_commands.size() >= most_bot_commands) break;
    batch.bot_commands.push_back(std::move(command));
  }
}

std::vector<replay::BotMemory> Sealer::bot_memories() const {
  return bots_ ? bots_->memories() : bot_memories_;
}

}  // namespace phalanx::net
