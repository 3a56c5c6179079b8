// The part of the controls that follows the mouse.

#include <utility>

#include "render/input/controls.hpp"

namespace phalanx::render {
namespace {

using core::EntityId;
using core::Verb;

constexpr float least_drag_pixels = 6;
constexpr float building_grid = 32;

Vec2 point_on_map(const Land& land, vec2 point) {
  const vec2 inside = glm::clamp(point, vec2(0), vec2(land.width, land.depth) - 1.0F);
  return {to_fixed(inside.x), to_fixed(inside.y)};
}

std::vector<EntityId> ids_of(const std::vector<const Figure*>& figures) {
  std::vector<EntityId> ids(figures.size());
  std::ranges::transform(figures, ids.begin(), &Figure::id);
  return ids;
}

}  // namespace

vec2 Controls::ground_under(vec2 pixel) const {
  return ground_hit(*snapshot_->land, camera_.ray_through(pixel));
}

vec2 Controls::map_point_under(vec2 pixel) const {
  const Land& land = *snapshot_->land;
  return (pixel - layout_->minimap.low) / layout_->minimap.size() * vec2(land.width, land.depth);
}

std::optional<Rect> Controls::box() const {
  if (!boxing_) return std::nullopt;
  return Rect{glm::min(*pressed_at_, pointer_), glm::max(*pressed_at_, pointer_)};
}

void Controls::move_pointer(const Input& input) {
  if (panning_) camera_.pan(*snapshot_->land, pointer_ - input.pixel);
  pointer_ = input.pixel;
  if (pressed_at_ && glm::distance(*pressed_at_, pointer_) >= least_drag_pixels) boxing_ = true;
  if (dragged_widget_) drag_widget(*dragged_widget_);
}

void Controls::drag_widget(Widget::Kind kind) {
  dragged_widget_ = kind;
  if (kind == Widget::Kind::minimap) {
    return camera_.look_at(*snapshot_->land, map_point_under(pointer_));
  }
  const double share = std::clamp(pointer_.x / camera_.viewport.x, 0.0F, 1.0F);
  requests_.push_back(
      {Request::Kind::seek,
       status_.first_tick + std::llround(share * (status_.last_tick - status_.first_tick))});
}

void Controls::press(const Input& input) {
  pointer_ = input.pixel;
  const Widget* widget = layout_->at(pointer_);
  const bool selecting = input.button == MouseButton::left && widget == nullptr && !armed_;
  if (selecting) {
    pressed_at_ = pointer_;
    return;
  }
  last_click_.reset();
  if (input.button == MouseButton::middle) {
    panning_ = true;
  } else if (input.button == MouseButton::right && armed_) {
    armed_.reset();
  } else if (widget != nullptr) {
    press_widget(Widget(*widget), input);
  } else if (input.button == MouseButton::right) {
    right_click(stage().pick(pointer_), ground_under(pointer_), input.shift);
  } else {
    fire(stage().pick(pointer_), ground_under(pointer_), input.shift);
  }
}

void Controls::release(const Input& input) {
  if (input.button == MouseButton::middle) panning_ = false;
  if (input.button != MouseButton::left) return;
  dragged_widget_.reset();
  move_pointer(input);
  const std::optional<vec2> start = std::exchange(pressed_at_, std::nullopt);
  if (!start) return;
  if (std::exchange(boxing_, false)) {
    last_click_.reset();
    std::vector<const Figure*> boxed = stage().within(*start, pointer_);
    // Only a guess at the simulation's choice, so that the rings on show need not jump.
    const auto is_soldier = [&](const Figure* figure) {
      return figure->relation == core::Relation::friendly && looks_[figure->type].turns;
    };
    if (std::ranges::any_of(boxed, is_soldier)) std::erase_if(boxed, std::not_fn(is_soldier));
    return select(input.shift ? Verb::select_add : Verb::select, ids_of(boxed));
  }
  const Figure* figure = stage().pick(*start);
  if (figure != nullptr && figure->selectable) return click_unit(*figure, input);
  last_click_.reset();
}

void Controls::click_unit(const Figure& figure, const Input& input) {
  const bool twice = repeats(last_click_, std::uint32_t(figure.id), input.seconds) && !input.shift;
  if (input.shift) last_click_.reset();
  if (!twice && !input.control) {
    return select(input.shift ? Verb::select_toggle : Verb::select, {figure.id});
  }
  std::vector<const Figure*> alike = stage().within({0, 0}, camera_.viewport);
  std::erase_if(alike, [&](const Figure* other) {
    return other == &figure || other->type != figure.type || other->owner != figure.owner;
  });
  alike.insert(alike.begin(), &figure);
  select(input.shift ? Verb::select_add : Verb::select, ids_of(alike), figure.id);
}

void Controls::press_widget(const Widget& widget, const Input& input) {
  using Kind = Widget::Kind;
  if (widget.kind == Kind::item) return press_item(widget.index, input);
  if (widget.kind == Kind::minimap) {
    const vec2 point = map_point_under(pointer_);
    if (input.button == MouseButton::right) return right_click(nullptr, point, input.shift);
    return armed_ ? fire(nullptr, point, input.shift) : drag_widget(widget.kind);
  }
  if (input.button != MouseButton::left) return;
  switch (widget.kind) {
    case Kind::timeline: return drag_widget(widget.kind);
    case Kind::portrait: return press_portrait(snapshot_->portraits[widget.index], input);
    case Kind::choice: return choose(Choice(card_[widget.index]), input.shift);
    case Kind::job: return send({.verb = Verb::cancel, .subject = std::uint16_t(widget.index + 1)});
    case Kind::idle_worker: return select_idle_worker();
    case Kind::face:
      if (armed_) return press_portrait({snapshot_->focus->unit.id}, input);
      return centre_on({&snapshot_->focus->unit.id, 1});
    case Kind::hero:
      if (armed_) return press_portrait({snapshot_->heroes[widget.index].id}, input);
      return select_hero(widget.index, input.seconds);
    default: return;
  }
}

void Controls::press_portrait(const Portrait& portrait, const Input& input) {
  const Figure* figure = snapshot_->find(portrait.id);
  if (figure == nullptr) return;
  if (armed_) {
    const bool takes_unit = armed_->aim == Aim::unit || armed_->aim == Aim::unit_or_point;
    if (takes_unit) fire(figure, {figure->x, figure->y}, input.shift);
    return;
  }
  const core::UnitView& focused = snapshot_->focus->unit;
  if (input.control || (portrait.count > 1 && portrait.type == focused.type)) {
    std::vector<EntityId> alike = snapshot_->selection;
    std::erase_if(alike, [&](EntityId id) {
      const Figure* member = snapshot_->find(id);
      return member == nullptr || member->type != portrait.type;
    });
    select(Verb::select, std::move(alike));
  } else if (input.shift) {
    select(Verb::select_toggle, {portrait.id});
  } else if (portrait.id == focused.id) {
    select(Verb::select, {portrait.id});
  } else {
    send({.verb = Verb::focus, .target = portrait.id});
  }
}

void Controls::press_item(std::size_t slot, const Input& input) {
  const std::vector<core::ItemView>& inventory = snapshot_->focus->inventory;
  if (std::ranges::count(inventory, slot, &core::ItemView::slot) == 0) return;
  core::Button button;
  button.action.verb = input.button == MouseButton::right ? Verb::drop : Verb::use;
  button.action.subject = std::uint16_t(slot);
  choose(choice_for(*snapshot_, button), input.shift);
}

void Controls::right_click(const Figure* target, vec2 point, bool queue) {
  const std::optional<core::InfoPanel>& focus = snapshot_->focus;
  if (!commands_any()) {
    // With a shop selected, a right-click on one's own unit makes it the patron.
    if (focus && target != nullptr && target->relation == core::Relation::friendly &&
        looks_[focus->unit.type].shape == Shape::shop) {
      send({.verb = Verb::patron, .units = std::vector{target->id}, .target = focus->unit.id});
    }
    return;
  }
  const bool rallies =
      !expected_ && std::ranges::any_of(snapshot_->card, [](const core::Button& button) {
        return button.action.verb == Verb::rally;
      });
  core::Action action{.verb = rallies ? Verb::rally : Verb::smart, .queue = queue};
  if (target != nullptr) {
    action.target = target->id;
  } else {
    action.at = point_on_map(*snapshot_->land, point);
  }
  mark(action, point, false);
  send(std::move(action));
}

void Controls::fire(const Figure* target, vec2 point, bool queue) {
  const Aim aim = armed_->aim;
  core::Action action = armed_->button.action;
  action.queue = queue;
  if (aim == Aim::site) point = site_at(action.subject, point).centre;
  if (target != nullptr && (aim == Aim::unit || aim == Aim::unit_or_point)) {
    action.target = target->id;
    if (action.verb == Verb::move) action.verb = Verb::follow;
    if (action.verb == Verb::drop) {
      action.verb = looks_[target->type].turns ? Verb::give : Verb::sell;
    }
  } else if (aim == Aim::unit) {
    return;
  } else {
    action.at = point_on_map(*snapshot_->land, point);
    if (action.verb == Verb::attack) action.verb = Verb::attack_move;
  }
  mark(action, point, action.verb == Verb::attack_move || action.verb == Verb::attack_ground);
  send(std::move(action));
  if (queue) return;
  armed_.reset();
  buildings_page_ = false;
  arrange();
}

void Controls::mark(const core::Action& action, vec2 point, bool hostile) {
  marker_ = {on_ground(*snapshot_->land, point), action.target, hostile, seconds_};
}

Highlights::Site Controls::site_at(core::TypeId type, vec2 point) const {
  const Land& land = *snapshot_->land;
  const float half = to_float(snapshot_->type(type).half_footprint);
  const vec2 centre = glm::round((point - half) / building_grid) * building_grid + half;
  const vec2 low = centre - half;
  const vec2 high = centre + half;
  bool free = low.x >= 0 && low.y >= 0 && high.x <= land.width && high.y <= land.depth;
  for (int y = int(low.y / land.cell_size); free && float(y) * land.cell_size < high.y; ++y) {
    for (int x = int(low.x / land.cell_size); float(x) * land.cell_size < high.x; ++x) {
      free = free && land.cell(x, y).surface == core::Surface::open;
    }
  }
  const auto in_the_way = [&](const Figure& figure) {
    const core::TypeInfo& other = snapshot_->type(figure.type);
    const bool steps_aside = figure.owner == snapshot_->seat || other.flying;
    if (other.half_footprint.raw == 0 && steps_aside) return false;
    const vec2 apart = glm::abs(vec2(figure.x, figure.y) - centre);
    const Fixed body = other.half_footprint.raw > 0 ? other.half_footprint : other.radius;
    return std::max(apart.x, apart.y) < half + to_float(body);
  };
  return {type, centre, free && std::ranges::none_of(snapshot_->figures, in_the_way)};
}

}  // namespace phalanx::render
