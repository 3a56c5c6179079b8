#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/scene.hpp"
#include "core/content/space.hpp"

namespace phalanx::bench {

/// Units in rows, or packed round `at` if `columns` is zero.
struct Block {
  std::string_view type;
  PlayerId owner = 0;
  Vec2 at;
  std::uint32_t count = 1;
  std::uint32_t columns = 0;
  Vec2 spacing;
  std::int32_t facing_degrees = 0;

  [[nodiscard]] Vec2 position(std::uint32_t index) const {
    return at + Vec2{spacing.x * static_cast<std::int32_t>(index % columns),
                     spacing.y * static_cast<std::int32_t>(index / columns)};
  }
};

/// Writes a scene's scenario file, under the massive rules.
class ScenarioText {
 public:
  ScenarioText(std::string_view name, std::uint64_t seed, PlayerId players);

  void add_map(core::Cell size, const std::vector<core::CellBox>& walls = {});
  void add_map_file(const std::string& path);
  void add(std::string_view text) { text_ += text; }
  /// Appends the ids that the units will have.
  void add_units(const Block& block, std::vector<core::EntityId>& ids);

  [[nodiscard]] Result<Bytes> setup() const;

 private:
  std::string name_;
  std::uint64_t seed_;
  std::string text_;
  std::uint32_t units_ = 0;
};

inline Command command_of(PlayerId player, const core::Action& action) {
  return {player, CommandKind::game, core::encode_action(action)};
}

/// The side of the least square that holds `count` things.
inline std::uint32_t square_side(std::uint32_t count) {
  return count == 0 ? 0 : integer_sqrt(count - 1) + 1;
}

}  // namespace phalanx::bench
