#pragma once

#include <vector>

#include "phalanx/render/overlay.hpp"

namespace phalanx::render {

/// One call on an Overlay.
struct Mark {
  enum class Kind : std::uint8_t { label, meter, ring, line };

  Kind kind = Kind::label;
  Anchor anchor;
  Rgb colour = 0;
  std::string text;
  float share = 0;
  Fixed radius;
  Anchor end;
};

/// Keeps a game's marks for the window's thread to draw.
struct Marks final : Overlay {
  void label(Anchor anchor, std::string text, Rgb colour) override {
    list.push_back({Mark::Kind::label, anchor, colour, std::move(text)});
  }
  void meter(Anchor anchor, float share, Rgb colour) override {
    list.push_back({.kind = Mark::Kind::meter, .anchor = anchor, .colour = colour, .share = share});
  }
  void ring(Anchor centre, Fixed radius, Rgb colour) override {
    list.push_back(
        {.kind = Mark::Kind::ring, .anchor = centre, .colour = colour, .radius = radius});
  }
  void line(Anchor from, Anchor to, Rgb colour) override {
    list.push_back({.kind = Mark::Kind::line, .anchor = from, .colour = colour, .end = to});
  }

  std::vector<Mark> list;
};

}  // namespace phalanx::render
