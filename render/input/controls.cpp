#include "render/input/controls.hpp"

#include <utility>

namespace phalanx::render {
namespace {

using core::EntityId;
using core::Verb;

/// How long a selection stays on show without an answer.
constexpr double verdict_seconds = 1;
constexpr double alert_seconds = 10;
constexpr double ping_seconds = 6;
constexpr std::size_t most_pings = 16;

EntityId focus_of(const Snapshot& snapshot) {
  return snapshot.focus ? snapshot.focus->unit.id : EntityId::none;
}

/// A script may give the player their first units only as the match begins.
bool awaits_units(const Snapshot& snapshot) {
  const auto is_watched = [&](const Figure& figure) {
    return figure.owner < max_players && figure.owner == snapshot.seat.value_or(figure.owner);
  };
  return snapshot.tick == 0 && std::ranges::none_of(snapshot.figures, is_watched);
}

}  // namespace

void Controls::update(const News& news, vec2 viewport, float lag, double seconds) {
  const std::shared_ptr<const Snapshot> before = std::exchange(snapshot_, news.snapshot);
  status_ = news.status;
  camera_.viewport = viewport;
  lag_ = lag;
  seconds_ = seconds;
  if (!before) {
    looks_ = models_.looks_of(snapshot_->land->catalogue);
    look_home();
  } else if (before != snapshot_) {
    const bool reseated = snapshot_->seat && before->seat != snapshot_->seat;
    if (reseated || (snapshot_->tick > 0 && awaits_units(*before))) look_home();
    if (before->selection != snapshot_->selection) expected_.reset();
    const auto points_of = [](const Snapshot& it) { return it.focus ? it.focus->skill_points : 0; };
    const bool spent = page_.topic == CardPage::Topic::skills && points_of(*snapshot_) == 0 &&
                       points_of(*before) > 0;
    if (spent || focus_of(*before) != focus_of(*snapshot_)) page_ = {};
  }
  if (alert_ && seconds - alert_->since > alert_seconds) alert_.reset();
  for (const core::EventView& seen : news.events) note(seen);
  std::erase_if(pings_, [&](const Ping& ping) { return seconds - ping.since > ping_seconds; });
  for (const Notice& notice : news.notices) {
    // The player's own are on show already.
    if (notice.kind != Notice::Kind::ping || !notice.seat || notice.seat == status_.seat) continue;
    if (pings_.size() < most_pings)
      pings_.push_back({to_floats(notice.place), seconds, *notice.seat});
  }
  if (seconds - expected_since_ > verdict_seconds) expected_.reset();
  if (armed_ && shown_selection().empty()) armed_.reset();
  arrange();
}

void Controls::note(const core::EventView& seen) {
  const core::EventKind kind = seen.event.kind;
  if (kind == core::EventKind::refused) marker_.reset();
  if (kind == core::EventKind::refused || kind == core::EventKind::cue) expected_.reset();
  if (kind != core::EventKind::hit || !layout_) return;
  const Figure* victim = snapshot_->find(seen.event.unit);
  if (victim == nullptr || victim->owner != status_.seat) return;
  // Whoever is watching one part of a battle needs no telling of the rest.
  if (layout_->world.contains(camera_.project(stage().place_of(*victim)))) {
    alert_.reset();
    no_alert_until_ = seconds_ + alert_seconds;
  } else if (!alert_ && seconds_ >= no_alert_until_) {
    alert_ = {{victim->x, victim->y}, seconds_};
  }
}

void Controls::arrange() {
  // An onlooker has the buttons for watching in its place.
  card_.clear();
  if (status_.seat) card_ = card_of(*snapshot_, settings_, page_);
  layout_.emplace(*snapshot_, camera_.viewport, card_.size(), status_.mode == Status::Mode::replay);
}

void Controls::handle(const Input& input) {
  switch (input.kind) {
    case Input::Kind::motion: return move_pointer(input);
    case Input::Kind::press: return press(input);
    case Input::Kind::release: return release(input);
    case Input::Kind::wheel: return camera_.zoom_by(*snapshot_->land, std::pow(0.85F, input.wheel));
    case Input::Kind::key: return press_key(input);
    case Input::Kind::key_release:
      if (const auto shortcut = settings_.shortcuts.on(input.key)) held_.erase(*shortcut);
  }
}

std::vector<Request> Controls::take_requests() { return std::exchange(requests_, {}); }

std::optional<Preview> Controls::take_preview() { return std::exchange(preview_, std::nullopt); }

void Controls::recall(const Memory& memory) {
  groups_ = memory.groups;
  camera_.zoom_by(*snapshot_->land, memory.distance / camera_.distance);
  camera_.look_at(*snapshot_->land, memory.target);
  camera_.target = on_ground(*snapshot_->land, camera_.target);
}

void Controls::set_alliance(PlayerId other, std::uint8_t bits, bool granted) {
  const std::uint8_t before = alliance_toward(other);
  asked_alliances_[other] = {std::uint8_t(granted ? before | bits : before & ~bits),
                             snapshot_->tick};
  core::Action action{.verb = Verb::alliance, .subject = other};
  (granted ? action.set : action.clear) = bits;
  send(std::move(action));
}

std::uint8_t Controls::alliance_toward(PlayerId other) const {
  // Counted in ticks, so that a pause of any length keeps what was asked in it.
  const auto asked = asked_alliances_.find(other);
  const bool awaited = asked != asked_alliances_.end() &&
                       snapshot_->tick - asked->second.since < status_.ticks_per_second;
  return awaited ? asked->second.bits : snapshot_->alliances[other];
}

Highlights Controls::highlights() const {
  Highlights shown{.selection = shown_selection(),
                   .awaited = expected_.has_value(),
                   .marker = marker_,
                   .relation_colours = settings_.relation_colours,
                   .all_bars = held_.contains(Shortcut::health_bars)};
  add_aim(shown);
  if (pointer_.x < 0 || boxing_ || shown.site || layout_->at(pointer_) != nullptr) return shown;
  if (const Figure* hovered = stage().is_distant() ? nullptr : stage().pick(pointer_))
    shown.hovered = hovered->id;
  return shown;
}

void Controls::send(core::Action action) {
  if (status_.seat) requests_.push_back({.action = std::move(action)});
}

void Controls::choose(const Choice& choice, bool queue) {
  if (!status_.seat) return;
  armed_.reset();
  if (choice.turns_to) {
    page_ = *choice.turns_to;
    return arrange();
  }
  if (choice.aim != Aim::nothing) {
    armed_ = choice;
    return;
  }
  core::Action action = choice.button.action;
  if (action.verb == Verb::cast && snapshot_->land->catalogue.abilities[action.subject].passive)
    return;
  if (action.verb == Verb::stance)
    action.subject = std::uint16_t((action.subject + 1) % int(core::Stance::count));
  action.queue = queue;
  send(std::move(action));
}

void Controls::look_home() { look_homeward(camera_, stage(), Layout::world_in(camera_.viewport)); }

void Controls::ping(vec2 point) {
  pinging_ = false;
  if (!status_.seat || pings_.size() >= most_pings) return;
  pings_.push_back({point, seconds_, *status_.seat});
  requests_.push_back(
      {.kind = Request::Kind::ping, .action = {.at = point_on_map(*snapshot_->land, point)}});
}

void Controls::centre_on(std::span<const EntityId> units) {
  vec3 sum(0);
  for (const EntityId id : units) {
    if (const Figure* figure = snapshot_->find(id)) sum += vec3(figure->x, figure->y, 1);
  }
  if (sum.z > 0) camera_.target = on_ground(*snapshot_->land, vec2(sum) / sum.z);
}

}  // namespace phalanx::render
