#include "render/menu/map_preview.hpp"

#include "render/gl/objects.hpp"
#include "render/gui/forms.hpp"
#include "render/scene/ground.hpp"

namespace phalanx::render {
namespace {

Rgb speck_colour(const core::TypeInfo& type, core::Owner owner) {
  if (type.kind == core::UnitKind::tree) return 0x1E5A2A;
  if (type.yields) return gold_ink;
  return owner < max_players ? ink : colour_of_owner(owner);
}

void add_specks(Picture& picture, const Snapshot& snapshot) {
  const glm::ivec2 size(picture.width, picture.height);
  const float scale = float(size.x) / snapshot.land->width;
  for (const Figure& figure : snapshot.figures) {
    const core::TypeInfo& type = snapshot.type(figure.type);
    const float half = std::max(to_float(std::max(type.half_footprint, type.radius)) * scale, 1.0F);
    const vec2 centre = vec2(figure.x, figure.y) * scale;
    const glm::ivec2 low = glm::max(glm::ivec2(centre - half), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(centre + half), size);
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) {
        picture.pixels[y * size.x + x] = colour_of(speck_colour(type, figure.owner));
      }
    }
  }
}

}  // namespace

Result<Survey> survey(const Game& game, Bytes setup) {
  Result<MatchInfo> match = game.inspect(setup);
  if (!match) return fail(match.error());
  const Result<std::unique_ptr<Simulation>> simulation = game.create(setup, {});
  if (!simulation) return fail(simulation.error());
  if (match->seats.empty()) return fail("this scenario has no seats");
  std::vector<core::View> views;
  views.reserve(match->seats.size());
  for (PlayerId seat = 0; seat < PlayerId(match->seats.size()); ++seat) {
    views.emplace_back(**simulation, seat);
  }
  const Snapshot snapshot = take_snapshot(views, std::nullopt, nullptr);
  const Land& land = *snapshot.land;
  Survey made{std::move(setup), std::move(*match), ground_picture(land)};
  made.objective = snapshot.objective;
  for (Colour& pixel : made.picture.pixels) pixel.alpha = 255;
  add_specks(made.picture, snapshot);
  for (const Vec2 start : land.catalogue.starts) {
    made.starts.push_back(to_floats(start) / vec2(land.width, land.depth));
  }
  return made;
}

MapPreview::~MapPreview() { glDeleteTextures(1, &texture_); }

bool MapPreview::poll() {
  const bool done =
      running_.valid() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  if (done) result_ = running_.get();
  if (done && *result_) {
    if (texture_ == 0) texture_ = new_texture();
    fill_texture(texture_, (*result_)->picture);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  }
  if (waiting_ && !running_.valid()) {
    running_ = std::async(std::launch::async, std::exchange(waiting_, nullptr));
  }
  return done && !running_.valid();
}

const Survey* MapPreview::result() const {
  return !waiting_ && !running_.valid() && result_ && *result_ ? &**result_ : nullptr;
}

void MapPreview::draw(float side) const {
  ImGui::BeginChild("preview", {side, side});
  const Rect frame = rect_at(from_im(ImGui::GetCursorScreenPos()), vec2(side));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(frame.low), im(frame.high), im(well));
  if (result_ && *result_) {
    const Survey& map = **result_;
    const vec2 size(map.picture.width, map.picture.height);
    const vec2 half = size * (side / 2 / std::max(size.x, size.y));
    const Rect area{frame.centre() - half, frame.centre() + half};
    list.AddImage(texture_id(texture_), im(area.low), im(area.high));
    for (const vec2 start : map.starts) {
      list.AddCircle(im(area.low + start * area.size()), 11, im(ink), 20, 2);
    }
  } else if (result_) {
    label(result_->error().message, alarm_ink, Type::minor, side - 16);
  } else {
    label(" Surveying the map", faint_ink, Type::minor);
  }
  ImGui::EndChild();
}

}  // namespace phalanx::render
