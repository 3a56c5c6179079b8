#include "bench/path_rows.hpp"

#include <tuple>

#include "core/content/document.hpp"
#include "core/content/source_files.hpp"

namespace phalanx::bench {
namespace {

constexpr std::uint32_t length_scale = 100'000'000;
constexpr std::int64_t most_cells = std::int64_t{core::max_map_cells} * core::max_map_cells;

/// A row is: bucket, map, width, height, start x and y, goal x and y, length. The map's path may
/// hold spaces, so the numbers are taken from the end.
PathRow read_row(std::string_view line, core::Entry field, const core::Terrain& terrain) {
  const auto take_last = [&](std::string_view name) -> const core::Entry& {
    const std::size_t blank = line.find_last_of(" \t");
    if (blank == std::string_view::npos) {
      field.reject("expected a bucket, a map, its width and height, a start, a goal and a length");
    }
    field.key = name;
    field.written = line.substr(blank + 1);
    line = line.substr(0, line.find_last_not_of(" \t", blank) + 1);
    return field;
  };
  const auto take_cell = [&](std::string_view x_name, std::string_view y_name) {
    const auto y = std::int32_t(take_last(y_name).whole(0, terrain.height() - 1));
    return core::Cell{std::int32_t(take_last(x_name).whole(0, terrain.width() - 1)), y};
  };
  PathRow row;
  row.optimum = double(take_last("length").scaled(length_scale, 0, most_cells)) / length_scale;
  row.goal = take_cell("goal x", "goal y");
  row.start = take_cell("start x", "start y");
  // Published files do not always state the size of the map that they are for.
  for (const char* side : {"height", "width"}) std::ignore = take_last(side).whole(1, most_cells);
  return row;
}

std::vector<PathRow> read_rows(const core::SourceFile& file, const core::Terrain& terrain) {
  std::vector<PathRow> rows;
  std::string_view rest = file.text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = core::take_line(rest);
    if (line.empty() || core::same_name(line.substr(0, 7), "version")) continue;
    rows.push_back(read_row(
        line, {.kind = core::Entry::Kind::number, .file = file.name, .line = number}, terrain));
  }
  if (rows.empty()) throw core::ContentError(file.name, 0, "there are no rows");
  return rows;
}

}  // namespace

Result<std::vector<PathRow>> load_path_rows(const std::string& path, const core::Terrain& terrain) {
  return core::read_source(path).and_then([&](const core::SourceFile& file) {
    return core::catch_content_error([&] { return read_rows(file, terrain); });
  });
}

}  // namespace phalanx::bench
