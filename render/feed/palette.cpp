#include "render/feed/palette.hpp"

#include <algorithm>
#include <atomic>

namespace phalanx::render {
namespace {

/// Zero for an owner's usual colour. An overlay reads it on the match's thread.
std::array<std::atomic<Rgb>, core::owner_count> worn_colours;

}  // namespace

std::vector<std::size_t> colours_of(std::span<const Seat> seats) {
  constexpr std::size_t undecided = palette.size();
  std::vector<std::size_t> places(seats.size(), undecided);
  std::array<bool, palette.size()> taken{};
  const auto offer = [&](std::size_t seat, std::size_t place) {
    if (places[seat] != undecided || taken[place % palette.size()]) return;
    places[seat] = place % palette.size();
    taken[places[seat]] = true;
  };
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    if (seats[seat].colour != 0) offer(seat, seats[seat].colour - 1U);
  }
  for (std::size_t seat = 0; seat < seats.size(); ++seat) offer(seat, seat);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    for (std::size_t place = 0; place < palette.size(); ++place) offer(seat, place);
    if (places[seat] == undecided) places[seat] = seat % palette.size();
  }
  return places;
}

std::vector<Army> armies_of(const Simulation& simulation, std::size_t seats) {
  std::vector<Army> armies;
  for (const core::Owner owner : {core::neutral_victim, core::neutral_extra}) {
    for (PlayerId seat = 0; seat < PlayerId(seats); ++seat) {
      const std::uint8_t granted = core::View(simulation, seat).alliance_toward(owner);
      if ((granted & core::Alliance::shared_vision) == 0) continue;
      armies.push_back({owner, seat});
      break;
    }
  }
  return armies;
}

void wear_colours(std::span<const Seat> seats, std::span<const Army> armies) {
  const std::vector<std::size_t> places = colours_of(seats);
  std::array<Rgb, core::owner_count> colours{};
  for (std::size_t seat = 0; seat < max_players; ++seat) {
    colours[seat] = palette[seat < places.size() ? places[seat] : seat % palette.size()];
  }
  for (const auto [owner, seat] : armies) colours[owner] = colours[seat];
  for (std::size_t owner = 0; owner < colours.size(); ++owner) {
    worn_colours[owner].store(colours[owner], std::memory_order_relaxed);
  }
}

Rgb colour_of_owner(core::Owner owner) {
  const Rgb worn =
      owner < core::owner_count ? worn_colours[owner].load(std::memory_order_relaxed) : 0;
  if (worn != 0) return worn;
  if (owner < max_players) return palette[owner % palette.size()];
  return owner == core::neutral_hostile ? 0x5A4636 : 0xC9B98A;
}

}  // namespace phalanx::render
