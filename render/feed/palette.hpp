#pragma once

#include <array>
#include <span>
#include <vector>

#include "phalanx/render/overlay.hpp"

namespace phalanx::render {

/// Seat::colour counts these from 1.
inline constexpr std::array<Rgb, 12> palette{0x2F6FF0, 0xE5352B, 0x1FC7B0, 0x9A46D8,
                                             0xF5E03A, 0xFA8C1E, 0x4FD03C, 0xF27FC0,
                                             0xF0F0F0, 0x8CC8F8, 0x146B46, 0x7A4A1E};

/// Each seat's place in the palette. No two share one while another is free.
std::vector<std::size_t> colours_of(std::span<const Seat> seats);

/// A neutral owner that fights on a player's side, and so wears their colour.
struct Army {
  core::Owner owner = 0;
  PlayerId seat = 0;
};

/// Each of `victim` and `extra` belongs to the first seat that shares its vision with it, if any.
std::vector<Army> armies_of(const Simulation& simulation, std::size_t seats);

/// Makes colour_of_owner() answer for these seats. One table serves, as there is only one window.
void wear_colours(std::span<const Seat> seats, std::span<const Army> armies = {});

}  // namespace phalanx::render
