#include "core/content/map_reader.hpp"

#include "core/content/document.hpp"

namespace phalanx::core {
namespace {

constexpr std::int64_t most_painted_cells = std::int64_t{64} * max_map_cells * max_map_cells;

class BoxReader {
 public:
  explicit BoxReader(const Terrain& terrain) : terrain_(terrain) {}

  /// From the first four of `values`.
  CellBox read(std::span<const Entry> values) {
    const auto x = static_cast<std::int32_t>(values[0].whole(0, terrain_.width() - 1));
    const auto y = static_cast<std::int32_t>(values[1].whole(0, terrain_.height() - 1));
    const auto width = static_cast<std::int32_t>(values[2].whole(1, terrain_.width() - x));
    const auto height = static_cast<std::int32_t>(values[3].whole(1, terrain_.height() - y));
    cells_ += width * height;
    if (cells_ > most_painted_cells) {
      values[0].reject("the boxes add up to more than 64 times the largest map");
    }
    return {x, y, x + width - 1, y + height - 1};
  }

 private:
  const Terrain& terrain_;
  std::int64_t cells_ = 0;
};

Terrain open_terrain(const Entry& size) {
  const std::span<const Entry> sides = size.tuple(2);
  return {static_cast<std::int32_t>(sides[0].whole(1, max_map_cells)),
          static_cast<std::int32_t>(sides[1].whole(1, max_map_cells))};
}

}  // namespace

void read_map(const Entry& table, const SourceFinder& find, Scenario& scenario) {
  Section in(table);
  const Entry* size = in.find("size");
  const Entry* file = in.find("file");
  const auto plateaus = in.items("plateaus");
  const std::pair<Surface, std::span<const Entry>> surfaces[] = {
      {Surface::water, in.items("water")},
      {Surface::forest, in.items("forest")},
      {Surface::ramp, in.items("ramps")},
      {Surface::wall, in.items("walls")}};
  in.flag("fog", scenario.fog);
  in.finish();

  Terrain& terrain = scenario.terrain;
  if (!size == !file) table.reject("the map needs either 'size' or 'file'");
  if (size) {
    terrain = open_terrain(*size);
  } else {
    const SourceFile source = find(SourceKind::map, *file);
    terrain = read_moving_ai_map(source.name, source.text);
  }
  BoxReader reader(terrain);
  for (const Entry& plateau : plateaus) {
    const std::span<const Entry> values = plateau.tuple(5);
    const CellBox box = reader.read(values);
    terrain.raise(box, static_cast<std::uint8_t>(values[4].whole(0, Terrain::max_level)));
  }
  for (const auto& [surface, boxes] : surfaces) {
    for (const Entry& box : boxes) terrain.paint(reader.read(box.tuple(4)), surface);
  }
  if (!plateaus.empty()) terrain.form_cliffs();
}

}  // namespace phalanx::core
