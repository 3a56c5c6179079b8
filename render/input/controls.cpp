#include "render/input/controls.hpp"

#include <unordered_set>
#include <utility>

namespace phalanx::render {
namespace {

using core::EntityId;
using core::Verb;

constexpr double repeat_seconds = 0.5;
/// How long a selection stays on show without an answer.
constexpr double verdict_seconds = 1;
constexpr float farthest_home = 3000;
constexpr float scroll_pixels_per_second = 1100;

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
    looks_ = looks_of(snapshot_->land->catalogue);
    look_homeward();
  } else if (before != snapshot_) {
    if (before->selection != snapshot_->selection) expected_.reset();
    if (focus_of(*before) != focus_of(*snapshot_)) buildings_page_ = false;
  }
  for (const core::EventView& seen : news.events) {
    if (seen.event.kind == core::EventKind::refused) marker_.reset();
    if (seen.event.kind == core::EventKind::refused || seen.event.kind == core::EventKind::cue) {
      expected_.reset();
    }
  }
  if (seconds - expected_since_ > verdict_seconds) expected_.reset();
  if (armed_ && shown_selection().empty()) armed_.reset();
  arrange();
}

void Controls::arrange() {
  card_ = card_of(*snapshot_, settings_, buildings_page_);
  layout_.emplace(*snapshot_, camera_.viewport, card_.size(), status_.mode == Status::Mode::replay);
}

/// At the player's base, or else at their army.
void Controls::look_homeward() {
  const Land& land = *snapshot_->land;
  Rect army{{land.width, land.depth}, {0, 0}};
  for (const Figure& figure : snapshot_->figures) {
    if (figure.owner >= max_players || figure.owner != snapshot_->seat.value_or(figure.owner))
      continue;
    const vec2 place(figure.x, figure.y);
    army = {glm::min(army.low, place), glm::max(army.high, place)};
    if (looks_[figure.type].shape == Shape::hall) {
      army = {place, place};
      break;
    }
  }
  const float span = std::max(army.size().y * 1.25F, army.size().x * 0.7F) * Camera::zoom;
  camera_.distance = std::clamp(span, Camera().distance, farthest_home);
  vec2 home = army.centre();
  // Of an army too large to show whole, the side that faces the middle of the map matters most.
  if (span > farthest_home) {
    home = glm::clamp(vec2(land.width, land.depth) / 2.0F, army.low, army.high);
  }
  camera_.target = on_ground(land, home);
}

void Controls::handle(const Input& input) {
  switch (input.kind) {
    case Input::Kind::motion: return move_pointer(input);
    case Input::Kind::press: return press(input);
    case Input::Kind::release: return release(input);
    case Input::Kind::wheel: return camera_.zoom_by(*snapshot_->land, std::pow(0.85F, input.wheel));
    case Input::Kind::key: return press_key(input);
  }
}

void Controls::scroll(vec2 direction, bool pointer_inside, float seconds) {
  constexpr float edge = 6;
  if (pointer_inside && settings_.edge_scroll && !panning_ && !dragged_widget_ && pointer_.x >= 0) {
    direction += glm::step(camera_.viewport - edge, pointer_) - glm::step(pointer_, vec2(edge));
  }
  camera_.pan(*snapshot_->land, direction * scroll_pixels_per_second * seconds);
}

std::vector<Request> Controls::take_requests() { return std::exchange(requests_, {}); }

Highlights Controls::highlights() const {
  Highlights shown{.selection = shown_selection(),
                   .marker = marker_,
                   .relation_colours = settings_.relation_colours};
  if (pointer_.x < 0 || boxing_ || layout_->at(pointer_) != nullptr) return shown;
  if (armed_ && armed_->aim == Aim::site) {
    shown.site = site_at(armed_->button.action.subject, ground_under(pointer_));
  } else if (const Figure* hovered = stage().pick(pointer_)) {
    shown.hovered = hovered->id;
  }
  return shown;
}

void Controls::send(core::Action action) {
  if (status_.seat) requests_.push_back({.action = std::move(action)});
}

void Controls::select(Verb verb, std::vector<EntityId> units, EntityId example) {
  if (units.empty() || !status_.seat) return;
  std::vector<EntityId> members;
  if (verb != Verb::select) members.assign(shown_selection().begin(), shown_selection().end());
  if (verb != Verb::select_toggle || std::erase(members, units.front()) == 0) {
    members.insert(members.end(), units.begin(), units.end());
  }
  const std::size_t cap = snapshot_->land->catalogue.selection_cap;
  if (cap != 0 && members.size() > cap) members.resize(cap);
  expected_ = std::move(members);
  expected_since_ = seconds_;
  armed_.reset();
  send({.verb = verb, .units = std::move(units), .target = example});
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

void Controls::press_key(const Input& input) {
  const auto code = std::size_t(input.key);
  if (code >= '0' && code <= '9') return use_group(code - '0', input);
  if (code >= 'A' && code <= 'Z') return press_letter(input);
  if (input.key >= Key::f1 && input.key < Key::f8) {
    return select_hero(code - std::size_t(Key::f1), input.seconds);
  }
  if (input.key == Key::f8) return select_idle_worker();
  if (input.key == Key::escape) return press_escape();
  if (input.key == Key::tab) return send({.verb = Verb::focus});
  if (input.key == Key::space && status_.mode != Status::Mode::replay) {
    return shown_selection().empty() ? look_homeward() : centre_on(shown_selection());
  }
  press_time_key(input.key);
}

void Controls::press_letter(const Input& input) {
  const auto letter = char(input.key);
  // While a new selection is on its way, the card is still the old one's.
  if (!expected_) {
    const auto choice = std::ranges::find(card_, letter, &Choice::key);
    if (choice != card_.end()) return choose(Choice(*choice), input.shift);
  }
  if (buildings_page_ || !commands_any()) return;
  for (const Verb verb : {Verb::move, Verb::attack, Verb::stop, Verb::hold, Verb::patrol}) {
    if (settings_.keys.find(name_of(verb))->second == letter) {
      return choose(choice_for(*snapshot_, {{.verb = verb}}), input.shift);
    }
  }
}

void Controls::press_escape() {
  if (std::exchange(armed_, std::nullopt)) return;
  for (const Choice& choice : card_) {
    if (choice.button.action.verb == Verb::cancel) return choose(Choice(choice), false);
  }
}

void Controls::press_time_key(Key key) {
  using Kind = Request::Kind;
  if (key == Key::pause || key == Key::space) {
    requests_.push_back({Kind::pause, status_.stage == Status::Stage::paused ? 0 : 1});
  } else if (key == Key::faster || key == Key::slower) {
    const std::uint32_t now = status_.speed_percent;
    status_.speed_percent = std::clamp(key == Key::faster ? now * 2 : now / 2, 25U, 6400U);
    requests_.push_back({Kind::speed, status_.speed_percent});
  } else if (status_.mode == Status::Mode::replay) {
    requests_.push_back({Kind::step, key == Key::step_on ? 1 : -1});
  }
}

void Controls::use_group(std::size_t group, const Input& input) {
  std::vector<EntityId>& members = groups_[group];
  if (input.control || input.shift) {
    if (input.control) members.clear();
    std::unordered_set<EntityId> present(members.begin(), members.end());
    for (const EntityId id : shown_selection()) {
      if (present.insert(id).second) members.push_back(id);
    }
    last_recall_.reset();
    return;
  }
  if (repeats(last_recall_, std::uint32_t(group), input.seconds)) centre_on(members);
  // The missing stay in the group, since they may come out of a mine or be revived.
  std::vector<EntityId> in_sight = members;
  std::erase_if(in_sight, [&](EntityId id) { return snapshot_->find(id) == nullptr; });
  select(Verb::select, std::move(in_sight));
}

void Controls::select_hero(std::size_t index, double seconds) {
  if (index >= snapshot_->heroes.size() || !snapshot_->heroes[index].alive) return;
  const EntityId hero = snapshot_->heroes[index].id;
  if (repeats(last_recall_, std::uint32_t(groups_.size() + index), seconds)) centre_on({&hero, 1});
  select(Verb::select, {hero});
}

void Controls::select_idle_worker() {
  const std::vector<EntityId>& idle = snapshot_->idle_workers;
  if (idle.empty()) return;
  auto next = std::ranges::find(idle, last_idle_worker_);
  if (next != idle.end()) ++next;
  if (next == idle.end()) next = idle.begin();
  last_idle_worker_ = *next;
  centre_on({&last_idle_worker_, 1});
  select(Verb::select, {last_idle_worker_});
}

void Controls::centre_on(std::span<const EntityId> units) {
  vec3 sum(0);
  for (const EntityId id : units) {
    if (const Figure* figure = snapshot_->find(id)) sum += vec3(figure->x, figure->y, 1);
  }
  if (sum.z > 0) camera_.target = on_ground(*snapshot_->land, vec2(sum) / sum.z);
}

}  // namespace phalanx::render
