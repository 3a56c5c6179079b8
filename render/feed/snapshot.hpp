#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "phalanx/render/channel.hpp"
#include "render/feed/land.hpp"
#include "render/feed/marks.hpp"
#include "render/feed/palette.hpp"

namespace phalanx::render {

using Clock = std::chrono::steady_clock;

inline constexpr float flying_height = 150;

/// Something that stands on the map, in the form that drawing and picking want.
struct Figure {
  enum class Stance : std::uint8_t { stand, walk, wind_up, backswing, work };

  /// None for what is only remembered.
  core::EntityId id = core::EntityId::none;
  float x = 0, y = 0, z = 0, facing = 0;
  /// How far it has moved and turned since the snapshot before.
  float dx = 0, dy = 0, dz = 0, turn = 0;
  /// From 0 to 1.
  float health = 1;
  Tick stance_since = 0;
  core::TypeId type = 0;
  core::Owner owner = 0;
  core::Relation relation = core::Relation::neutral;
  Stance stance = Stance::stand;
  /// core::StatusFlag bits.
  std::uint8_t status_flags = 0;
  bool selectable : 1 = false;
  bool selected : 1 = false;
  bool unfinished : 1 = false;
  bool veiled : 1 = false;
  bool carries_gold : 1 = false;
  bool carries_lumber : 1 = false;
  bool casting : 1 = false;
};

/// A fighter that is drawn some way ahead of where it stands.
struct StepIn {
  core::EntityId id = core::EntityId::none;
  /// How far it is drawn now, and how far it is to go.
  float distance = 0;
  float goal = 0;
  Tick last_swing = 0;
};

struct Fog {
  float cell_size = 64;
  int columns = 0;
  int rows = 0;
  /// From 0 for unexplored to 255 for in sight.
  std::vector<std::uint8_t> light;
};

/// A member of the selection, or all members of one type in a huge one.
struct Portrait {
  core::EntityId id = core::EntityId::none;
  core::TypeId type = 0;
  core::Owner owner = 0;
  std::size_t count = 1;
  float health = 1;
  /// Of a producer that the player commands.
  std::vector<core::JobView> queue;
};

/// Where a selected unit is bound, or a selected building sends what it makes.
struct Route {
  core::EntityId unit = core::EntityId::none;
  std::vector<core::OrderView> waypoints;
  std::optional<Vec2> rally;
};

/// All that a window shows of one tick, so no two of its panels can disagree.
struct Snapshot {
  static constexpr std::size_t most_portraits = 24;

  /// Null unless it is in sight.
  [[nodiscard]] const Figure* find(core::EntityId id) const;
  [[nodiscard]] const core::TypeInfo& type(core::TypeId id) const {
    return land->catalogue.types[id];
  }
  /// Whether the card has a button for it.
  [[nodiscard]] bool offers(core::Verb verb) const {
    return std::ranges::any_of(card,
                               [&](const core::Button& it) { return it.action.verb == verb; });
  }

  std::shared_ptr<const Land> land;
  std::shared_ptr<const Fog> fog;
  Tick tick = 0;
  /// Since the snapshot before. Zero after a jump.
  Tick elapsed_ticks = 0;
  Clock::time_point taken;
  double glide_seconds = 0;
  /// None when all seats are watched.
  std::optional<PlayerId> seat;
  bool night = false;
  bool playing = true;
  Outcome outcome;
  /// These two are empty until the match is decided.
  std::vector<Statistic> statistics;
  History history;
  std::string objective;
  core::HudPanel panel;
  Marks overlay;
  std::vector<Army> armies;

  /// In order of id, with those that have none first.
  std::vector<Figure> figures;
  /// In order of id.
  std::vector<StepIn> steps_in;
  /// Their figures have no ids, but an order may name them.
  std::vector<core::RememberedBuilding> remembered;
  std::vector<core::ProjectileView> projectiles;
  /// For each entry of the catalogue's scenery: whether it has been seen to be gone.
  std::vector<bool> felled;

  std::vector<core::EntityId> selection;
  std::vector<Portrait> portraits;
  std::vector<Route> routes;
  std::optional<core::InfoPanel> focus;
  std::vector<core::Button> card;
  core::Purse purse;
  /// Of the allies who let the player spend, or of everyone when all seats are watched.
  std::vector<core::Purse> team;
  std::vector<core::EntityId> idle_workers;
  std::vector<core::HeroView> heroes;
  /// The player's Alliance bits toward each possible player.
  std::vector<std::uint8_t> alliances;
  /// For each possible player: whether the seat may command their units.
  std::vector<bool> commands;
};

/// `views` is the seat's alone, or everyone's if there is no seat. `before` may be null.
/// `blows` are the hits since then.
Snapshot take_snapshot(std::span<const core::View> views, std::optional<PlayerId> seat,
                       const Snapshot* before, std::span<const core::Event> blows = {});

/// Adds the selection and all that the HUD tells, to what take_snapshot() gave for these views.
/// Any of `picked` that are in sight take the place of the seat's selection. With `commanding` they
/// stand for a selection that is on its way, and so have a command card.
void fill_panels(Snapshot& snapshot, std::span<const core::View> views, const Preview& picked,
                 bool commanding);

}  // namespace phalanx::render
