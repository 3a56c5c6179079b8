#include "render/input/controls.hpp"

#include <utility>

namespace phalanx::render {
namespace {

using core::EntityId;
using core::Verb;

constexpr double repeat_seconds = 0.5;
/// How long a selection stays on show without an answer.
constexpr double verdict_seconds = 1;
constexpr double alert_seconds = 10;

EntityId focus_of(const Snapshot& snapshot) {
  return snapshot.focus ? snapshot.focus->unit.id : EntityId::none;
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
    look_homeward(camera_, stage());
  } else if (before != snapshot_) {
    if (snapshot_->seat && before->seat != snapshot_->seat) look_homeward(camera_, stage());
    if (before->selection != snapshot_->selection) expected_.reset();
    if (focus_of(*before) != focus_of(*snapshot_)) buildings_page_ = false;
  }
  if (alert_ && seconds - alert_->since > alert_seconds) alert_.reset();
  for (const core::EventView& seen : news.events) note(seen);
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
  if (status_.seat) card_ = card_of(*snapshot_, settings_, buildings_page_);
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

Highlights Controls::highlights() const {
  Highlights shown{.selection = shown_selection(),
                   .awaited = expected_.has_value(),
                   .marker = marker_,
                   .relation_colours = settings_.relation_colours,
                   .all_bars = held_.contains(Shortcut::health_bars)};
  if (pointer_.x < 0 || boxing_ || layout_->at(pointer_) != nullptr) return shown;
  if (armed_ && armed_->aim == Aim::site) {
    shown.site = site_at(armed_->button.action.subject, ground_under(pointer_));
  } else if (const Figure* hovered = stage().is_distant() ? nullptr : stage().pick(pointer_)) {
    shown.hovered = hovered->id;
  }
  return shown;
}

void Controls::send(core::Action action) {
  if (status_.seat) requests_.push_back({.action = std::move(action)});
}

void Controls::select(Verb verb, std::vector<EntityId> units, EntityId example) {
  if (units.empty()) return;
  std::vector<EntityId> members;
  if (verb != Verb::select) members.assign(shown_selection().begin(), shown_selection().end());
  if (verb != Verb::select_toggle || std::erase(members, units.front()) == 0) {
    members.insert(members.end(), units.begin(), units.end());
  }
  if (!status_.seat) {
    return requests_.push_back({.kind = Request::Kind::inspect, .action = {.units = members}});
  }
  const std::size_t cap = snapshot_->land->catalogue.selection_cap;
  if (cap != 0 && members.size() > cap) members.resize(cap);
  expected_ = std::move(members);
  expected_since_ = seconds_;
  armed_.reset();
  send({.verb = verb, .units = std::move(units), .target = example});
}

void Controls::focus_on(EntityId member) {
  if (status_.seat) return send({.verb = Verb::focus, .target = member});
  requests_.push_back({.kind = Request::Kind::inspect,
                       .action = {.units = snapshot_->selection, .target = member}});
}

std::span<const EntityId> Controls::shown_selection() const {
  return expected_ ? *expected_ : snapshot_->selection;
}

bool Controls::commands_any() const {
  return status_.seat && std::ranges::any_of(shown_selection(), [&](EntityId id) {
           const Figure* figure = snapshot_->find(id);
           return figure != nullptr && figure->relation == core::Relation::friendly;
         });
}

void Controls::choose(const Choice& choice, bool queue) {
  if (!status_.seat) return;
  armed_.reset();
  if (choice.turns_page) {
    buildings_page_ = !buildings_page_;
    return arrange();
  }
  if (choice.aim != Aim::nothing) {
    armed_ = choice;
    return;
  }
  core::Action action = choice.button.action;
  action.queue = queue;
  send(std::move(action));
}

bool Controls::repeats(std::optional<Repeat>& last, std::uint32_t what, double seconds) {
  const bool again = last && last->what == what && seconds - last->seconds <= repeat_seconds;
  last = Repeat{what, seconds};
  return again;
}

void Controls::centre_on(std::span<const EntityId> units) {
  vec3 sum(0);
  for (const EntityId id : units) {
    if (const Figure* figure = snapshot_->find(id)) sum += vec3(figure->x, figure->y, 1);
  }
  if (sum.z > 0) camera_.target = on_ground(*snapshot_->land, vec2(sum) / sum.z);
}

}  // namespace phalanx::render
