#include "net/session/board.hpp"

namespace phalanx::net {
namespace {

constexpr Duration slow_round_trip = 250ms;
constexpr std::uint8_t bad_loss_percent = 5;
constexpr Duration long_silence = 700ms;
constexpr Duration long_backlog = 500ms;

std::uint16_t clipped(std::int64_t value) {
  return static_cast<std::uint16_t>(std::clamp<std::int64_t>(value, 0, 16383));
}

message::Standing standing_of(const Context& context, const Member& member, const Feed& feed,
                              const Link& link) {
  const Log& log = *context.log;
  const auto tick_at = [&](Index index) { return log.tick_after(std::max(index, log.base())); };
  const Duration round_trip = link.path().round_trip();
  const Tick unrun_ticks = tick_at(feed.held()) - tick_at(std::min(feed.executed(), feed.held()));
  message::Standing standing{member.id, clipped(round_trip / 1ms), link.path().loss_percent(),
                             clipped(log.latest().pace.tick - tick_at(feed.executed()))};
  // Ticks that have arrived and are not yet run can only be the processor's fault.
  const bool silent = context.now - feed.heard() > long_silence;
  const bool piling_up = !feed.dissent() && context.tick_period() * unrun_ticks > long_backlog;
  if (!silent && (feed.load_percent() > 100 || piling_up)) {
    standing.lag = Lag::cpu;
  } else if (silent || round_trip > slow_round_trip || standing.loss_percent >= bad_loss_percent) {
    standing.lag = Lag::link;
  }
  return standing;
}

}  // namespace

message::Board survey(Context& context, const Feeds& feeds) {
  message::Board board;
  for (const Member& member : context.log->latest().members) {
    const auto feed = feeds.find(member.peer);
    const Link* link = context.mesh.find(member.peer);
    if (member.peer == context.self()) {
      board.standings.push_back(
          {.member = member.id, .lag = context.load_percent() > 100 ? Lag::cpu : Lag::none});
    } else if (feed != feeds.end() && link != nullptr) {
      board.standings.push_back(standing_of(context, member, feed->second, *link));
    }
  }
  return board;
}

}  // namespace phalanx::net
