#include "phalanx/render/channel.hpp"

#include <utility>

#include "render/feed/snapshot.hpp"

namespace phalanx::render {
namespace {

constexpr std::size_t most_waiting = 4096;
constexpr std::chrono::milliseconds least_time_between_snapshots{12};

}  // namespace

void Channel::publish(std::shared_ptr<const Snapshot> snapshot) {
  const std::lock_guard lock(mutex_);
  news_.snapshot.swap(snapshot);
}

void Channel::publish(Status status) {
  const std::lock_guard lock(mutex_);
  news_.status = std::move(status);
}

void Channel::publish(std::span<const core::EventView> events) {
  const std::lock_guard lock(mutex_);
  for (const core::EventView& event : events.first(std::min(events.size(), most_waiting))) {
    if (news_.events.size() == most_waiting) break;
    // The text belongs to the simulation, which the window may outlive.
    news_.events.emplace_back(event).text = {};
  }
}

void Channel::notify(Notice notice) {
  const std::lock_guard lock(mutex_);
  if (news_.notices.size() < most_waiting) news_.notices.push_back(std::move(notice));
}

void Channel::finish() {
  const std::lock_guard lock(mutex_);
  news_.finished = true;
  news_.status.stage = Status::Stage::ended;
}

std::vector<Request> Channel::take_requests() {
  const std::lock_guard lock(mutex_);
  return std::exchange(requests_, {});
}

bool Channel::closed() const {
  const std::lock_guard lock(mutex_);
  return closed_;
}

News Channel::take_news() {
  const std::lock_guard lock(mutex_);
  return {news_.snapshot, news_.status, std::exchange(news_.events, {}),
          std::exchange(news_.notices, {}), news_.finished};
}

void Channel::request(Request request) {
  const std::lock_guard lock(mutex_);
  if (!news_.finished) requests_.push_back(std::move(request));
}

void Channel::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
}

void Feed::watch(std::optional<PlayerId> seat, std::size_t seats) {
  seat_ = seat;
  seats_ = seats;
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
    channel_.publish(events);
  }
}

void Feed::show(const Simulation& simulation, std::chrono::duration<double> glide, bool changed) {
  const Clock::time_point now = Clock::now();
  if (shown_ && !changed && shown_->seat == seat_ &&
      (shown_->tick == simulation.tick() || now - shown_->taken < least_time_between_snapshots)) {
    return;
  }
  Snapshot snapshot = take_snapshot(views_of(simulation), seat_, shown_.get());
  snapshot.outcome = simulation.outcome();
  snapshot.taken = Clock::now();
  snapshot.glide_seconds = glide.count();
  shown_ = std::make_shared<const Snapshot>(std::move(snapshot));
  channel_.publish(shown_);
}

}  // namespace phalanx::render
