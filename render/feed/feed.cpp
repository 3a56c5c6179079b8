#include "phalanx/render/feed.hpp"

#include "render/feed/snapshot.hpp"

namespace phalanx::render {
namespace {

constexpr std::chrono::milliseconds least_time_between_snapshots{12};
constexpr Tick ticks_between_standings = 100;
constexpr std::size_t most_blows = 4096;

}  // namespace

std::vector<Standing> standings_of(const Simulation& simulation, std::size_t seats) {
  return standings_of(simulation.statistics(), seats);
}

std::vector<Standing> standings_of(std::span<const Statistic> statistics, std::size_t seats) {
  std::vector<Standing> standings(seats);
  for (const auto& [player, name, value] : statistics) {
    if (player >= seats) continue;
    if (name == "alive") standings[player].army = value;
    if (name.ends_with("_gathered")) standings[player].resources += value;
  }
  return standings;
}

void Feed::watch(std::optional<PlayerId> seat, std::size_t seats) {
  if (seat != seat_) {
    inspected_ = {};
    outdated_ = true;
  }
  seat_ = seat;
  seats_ = seats;
}

void Feed::set_overlay(DrawOverlay draw) {
  draw_overlay_ = std::move(draw);
  outdated_ = true;
}

void Feed::obey(const Request& request) {
  if (request.kind == Request::Kind::watch_seat) watch(request.seat, seats_);
  if (request.kind == Request::Kind::watch_all) watch(std::nullopt, seats_);
  if (request.kind != Request::Kind::inspect) return;
  inspected_ = {request.action.units.value_or(std::vector<core::EntityId>()),
                request.action.target};
  outdated_ = true;
}

std::vector<core::View> Feed::views_of(const Simulation& simulation) const {
  std::vector<core::View> views;
  for (PlayerId seat = 0; seat < PlayerId(seats_); ++seat) {
    if (seat_.value_or(seat) == seat) views.emplace_back(simulation, seat);
  }
  return views;
}

void Feed::note_step(const Simulation& simulation) {
  using core::EventKind;
  if (history_.empty() || simulation.tick() % ticks_between_standings == 0) {
    history_[simulation.tick()] = standings_of(simulation, seats_);
  }
  for (const core::View& view : views_of(simulation)) {
    std::vector<core::EventView> events = view.events();
    std::erase_if(events, [&](const core::EventView& seen) {
      const EventKind kind = seen.event.kind;
      if (kind == EventKind::selected || kind == EventKind::deselected) return true;
      // When all seats are watched, each event is taken from one view alone.
      const PlayerId teller = seen.event.player < seats_ ? seen.event.player : PlayerId{0};
      return !seat_ &&
             (teller != view.player() || kind == EventKind::cue || kind == EventKind::refused);
    });
    for (const core::EventView& seen : events) note_event(seen);
    channel_.publish(events);
  }
}

void Feed::note_event(const core::EventView& seen) {
  const core::Event& event = seen.event;
  if (event.kind == core::EventKind::hit && blows_.size() < most_blows) blows_.push_back(event);
  // Texts belong to the simulation, so they go as notices, which own theirs.
  if (event.kind == core::EventKind::announced) channel_.notify({std::string(seen.text)});
  if (event.kind != core::EventKind::refused) return;
  const std::string_view reason =
      seen.text.empty() ? explain(core::Refusal(event.detail)) : seen.text;
  channel_.notify({.text = std::string(reason), .kind = Notice::Kind::refusal});
}

void Feed::take_preview(Tick now) {
  if (previewed_tick_ != now) previewed_.reset();
  if (std::optional<Preview> asked = channel_.take_preview()) {
    previewed_ = std::move(asked);
    previewed_tick_ = now;
    outdated_ = true;
  }
}

void Feed::show(const Simulation& simulation, std::chrono::duration<double> glide, bool changed) {
  take_preview(simulation.tick());
  if (shown_ && !changed && !outdated_ &&
      (shown_->tick == simulation.tick() ||
       Clock::now() - shown_->taken < least_time_between_snapshots)) {
    return;
  }
  const std::vector<core::View> views = views_of(simulation);
  if (views.empty()) return;
  Snapshot snapshot = take_snapshot(views, seat_, shown_.get(), blows_);
  blows_.clear();
  fill_panels(snapshot, views, previewed_ ? *previewed_ : inspected_, previewed_.has_value());
  snapshot.armies = armies_of(simulation, seats_);
  snapshot.outcome = simulation.outcome();
  if (snapshot.outcome.decided) {
    snapshot.statistics = simulation.statistics();
    history_[snapshot.tick] = standings_of(simulation, seats_);
    snapshot.history = history_;
  }
  if (draw_overlay_) draw_overlay_(simulation, seat_, snapshot.overlay);
  snapshot.taken = Clock::now();
  snapshot.glide_seconds = glide.count();
  shown_ = std::make_shared<const Snapshot>(std::move(snapshot));
  outdated_ = false;
  channel_.publish(shown_);
}

}  // namespace phalanx::render
