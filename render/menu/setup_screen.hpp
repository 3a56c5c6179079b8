#pragma once

#include "phalanx/render/window.hpp"
#include "render/menu/map_preview.hpp"

namespace phalanx::render {

/// Where a match against bots, or one to be hosted, is put together.
class SetupScreen {
 public:
  /// The last is for a lobby that is open already.
  enum class Purpose : std::uint8_t { play, host, lobby };

  /// Chooses a new seed, and keeps the rest from the last time.
  void open(const MenuOffer& listed, Purpose purpose);
  /// For the maps that are made for any number. Call before open().
  void set_players(std::size_t count);
  /// Gives the choice once it is made, which is `quit` for going back. `name` is the person's.
  std::optional<MenuChoice> draw(const MenuOffer& listed, std::string& name);

 private:
  void reseed();
  void survey_map(const MenuOffer& listed);
  void adopt_seats(const MatchInfo& match);
  /// These two are true if the map has changed.
  bool draw_maps(const MenuOffer& listed);
  bool draw_map_options();
  void draw_seats();
  void draw_summary() const;
  [[nodiscard]] Result<MenuChoice> choice(const MenuOffer& listed, const std::string& name) const;

  Purpose purpose_ = Purpose::play;
  std::string scenario_ = "skirmish";
  int players_ = 2;
  std::string seed_;
  bool map_port_ = false;
  /// They stay as the person set them for as long as the scenario does.
  std::vector<Seat> seats_;
  std::string seated_scenario_;
  std::size_t own_seat_ = 0;
  std::string failure_;
  MapPreview preview_;
};

}  // namespace phalanx::render
