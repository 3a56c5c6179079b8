#include "render/window/match_loop.hpp"

#include <ctime>

#include "render/hud/hud.hpp"

namespace phalanx::render {
namespace {

// How many soldiers are drawn in full detail.
constexpr std::size_t low_detail_budget = 500;
constexpr std::size_t high_detail_budget = 10000;

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return double(now.tv_sec) + double(now.tv_nsec) / 1e9;
}

float lag_of(const News& news) {
  const Snapshot& snapshot = *news.snapshot;
  if (news.finished || snapshot.glide_seconds <= 0) return 0;
  const std::chrono::duration<double> age = Clock::now() - snapshot.taken;
  return float(std::clamp(1 - age.count() / snapshot.glide_seconds, 0.0, 1.0));
}

}  // namespace

MatchLoop::MatchLoop(Screen& screen, Renderer& renderer, const Models& models,
                     const Settings& settings, Channel& channel)
    : screen_(screen),
      renderer_(renderer),
      models_(models),
      channel_(channel),
      controls_(settings, models),
      director_(screen.is_fine() ? high_detail_budget : low_detail_budget),
      dialogs_(channel, settings.shortcuts),
      speaker_(settings.volume) {}

Shown MatchLoop::run(ShowOptions options) {
  double began = 0;
  for (bool last = false; !last; ++shown_.frames) {
    std::vector<Input> inputs = screen_.begin_frame();
    // Asked first, so that the last frame has all that was sent before the channel closed.
    const bool closed = channel_.closed() || screen_.should_close();
    News news = channel_.take_news();
    last = closed || (news.finished && (options.close_when_finished || !news.snapshot));
    const bool had_state = snapshot_ != nullptr;
    const double now = Screen::seconds();
    std::erase_if(inputs, [&](const Input& input) { return dialogs_.take(input); });
    if (news.snapshot) {
      take_input(news, inputs, now);
      draw_match(news, now);
    } else if (news.status.mode == Status::Mode::network) {
      backdrop_.draw(screen_, renderer_);
    } else {
      Renderer::clear(screen_.pixels());
    }
    // A match that was cut short has no result to cover its last picture.
    news.finished = news.finished && !options.close_when_finished;
    dialogs_.draw(news, now);
    screen_.end_frame();
    if (last && options.take_screenshot) shown_.png = screen_.png();
    screen_.present();
    // Loading the land and compiling shaders say nothing of the frame rate.
    if (!had_state) {
      began = Screen::seconds();
      shown_.frames = 0;
      shown_.preparing_seconds = 0;
    }
  }
  channel_.close();
  shown_.seconds = Screen::seconds() - began;
  return shown_;
}

void MatchLoop::take_input(const News& news, std::span<const Input> inputs, double now) {
  const std::shared_ptr<const Snapshot> before = std::exchange(snapshot_, news.snapshot);
  if (!before) {
    for (const std::string& name : models_.strangers_to(snapshot_->land->catalogue)) {
      channel_.notify({"There is a model for '" + name + "', but no such type", true});
    }
  }
  controls_.update(news, screen_.size(), lag_of(news), now);
  if (controls_.alert() && controls_.alert()->since == now) speaker_.play(Tone::alarm);
  for (const core::EventView& seen : news.events) {
    director_.traces().note(seen, before ? *before : *snapshot_, snapshot_->tick);
    sound(seen);
  }
  for (const Input& input : inputs) controls_.handle(input);
  const auto elapsed = float(std::min(now - std::exchange(input_taken_at_, now), 0.1));
  controls_.scroll(screen_.has_pointer(), elapsed);
  for (Request& request : controls_.take_requests()) channel_.request(std::move(request));
}

/// Fighting is heard only where the camera looks.
void MatchLoop::sound(const core::EventView& seen) {
  const std::optional<Tone> tone = tone_for(seen.event);
  const Camera& camera = controls_.stage().camera;
  const bool distant =
      glm::distance(to_floats(seen.position), vec2(camera.target)) > camera.distance;
  if (tone && !(distant && (tone == Tone::blow || tone == Tone::death))) speaker_.play(*tone);
}

void MatchLoop::draw_match(const News& news, double now) {
  const Stage stage = controls_.stage();
  const double began = thread_seconds();
  const Highlights highlights = controls_.highlights();
  const Frame& frame = director_.prepare(stage, highlights, now);
  shown_.preparing_seconds += thread_seconds() - began;
  renderer_.draw(stage, frame, screen_.pixels(), controls_.layout().world, now);
  draw_hud({controls_, stage, stage.snapshot, news.status, renderer_, now}, frame, highlights);
}

}  // namespace phalanx::render
