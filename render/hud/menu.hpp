#pragma once

#include <array>

#include "phalanx/render/window.hpp"

namespace phalanx::render {

/// The first screen.
class Menu {
 public:
  /// Draws one frame, and gives the choice once it is made.
  std::optional<MenuChoice> draw(const MenuOffer& listed);

 private:
  /// What is open beside the buttons.
  enum class Page : std::uint8_t { none, skirmish, host, join, replays, saves };

  void draw_page(const MenuOffer& listed);
  void draw_name();
  void draw_join();
  void draw_files(const std::vector<std::string>& paths, MenuChoice::Kind kind);
  void offer_choice(const char* name, MenuChoice::Kind kind, const char* subject);

  Page page_ = Page::none;
  std::optional<MenuChoice> choice_;
  std::array<char, 1024> invite_{};
  std::array<char, 33> name_{};
  int players_ = 2;
};

}  // namespace phalanx::render
