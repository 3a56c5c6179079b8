#include "render/window/match_loop.hpp"

#include "phalanx/system/process.hpp"
#include "render/feed/palette.hpp"
#include "render/hud/hud.hpp"

namespace phalanx::render {
namespace {

// How many soldiers are drawn in full detail.
constexpr std::size_t low_detail_budget = 500;
constexpr std::size_t high_detail_budget = 10000;

constexpr double seconds_between_memories = 0.2;

double thread_seconds() { return std::chrono::duration<double>(system::thread_cpu_time()).count(); }

float lag_of(const News& news) {
  const Snapshot& snapshot = *news.snapshot;
  if (news.finished || snapshot.glide_seconds <= 0) return 0;
  const std::chrono::duration<double> age = Clock::now() - snapshot.taken;
  return float(std::clamp(1 - age.count() / snapshot.glide_seconds, 0.0, 1.0));
}

}  // namespace

MatchLoop::MatchLoop(Screen& screen, Renderer& renderer, Models& models, SettingsFile& file,
                     Channel& channel, ShowOptions options)
    : screen_(screen),
      renderer_(renderer),
      models_(models),
      settings_(file.settings),
      channel_(channel),
      options_(std::move(options)),
      controls_(settings_, models),
      director_(screen.is_fine() ? high_detail_budget : low_detail_budget),
      dialogs_(file, controls_) {}

Shown MatchLoop::run() {
  double began = 0;
  for (bool last = false; !last; ++shown_.frames) {
    std::vector<Input> inputs = screen_.begin_frame();
    // Asked first, so that the last frame has all that was sent before the channel closed.
    const bool closed = channel_.closed() || screen_.should_close();
    News news = channel_.take_news();
    last = closed || (news.finished && (options_.close_when_finished || !news.snapshot));
    const bool had_state = snapshot_ != nullptr;
    // What is pressed while a match loads is meant for that match.
    if (!news.snapshot && news.status.mode != Status::Mode::network) {
      early_inputs_.insert(early_inputs_.end(), inputs.begin(), inputs.end());
      inputs.clear();
    } else {
      inputs.insert(inputs.begin(), early_inputs_.begin(), early_inputs_.end());
      early_inputs_.clear();
    }
    const double now = Screen::seconds();
    const Context context{channel_, news, news.status, options_, shown_.next, now};
    wear_colours(news.status.seats,
                 news.snapshot ? news.snapshot->armies : std::span<const Army>());
    std::erase_if(inputs, [&](const Input& input) { return dialogs_.take(context, input); });
    if (news.snapshot) {
      take_input(news, inputs, now);
      draw_match(news, now);
    } else if (news.status.mode == Status::Mode::network) {
      backdrop_.draw(screen_, renderer_);
    } else {
      Renderer::clear(screen_.pixels());
    }
    // A match that was cut short has no result to cover its last picture.
    news.finished = news.finished && !options_.close_when_finished;
    dialogs_.draw(context);
    if (news.snapshot) pass_on_requests(now);
    screen_.end_frame();
    last = last && !(options_.take_screenshot && screen_.lacks_letters());
    if (last && options_.take_screenshot) shown_.png = screen_.png();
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

void MatchLoop::dress(const core::Catalogue& catalogue, const std::string& title) {
  for (const std::string& name : models_.strangers_to(catalogue)) {
    channel_.notify({"There is a model for '" + name + "', but no such type", true});
  }
  if (!catalogue.art.empty() && options_.art_folders) {
    artwork_ = load_artwork(catalogue.art, options_.art_folders(title));
  }
  Casting casting;
  for (auto& [type, mesh] : artwork_.models) casting[type] = models_.add(std::move(mesh));
  models_.cast_for_scenario(std::move(casting));
  renderer_.icons().set_own(artwork_.icons);
  for (const Notice& complaint : artwork_.complaints) channel_.notify(complaint);
}

void MatchLoop::take_input(const News& news, std::span<const Input> inputs, double now) {
  const std::shared_ptr<const Snapshot> before = std::exchange(snapshot_, news.snapshot);
  if (!before) dress(snapshot_->land->catalogue, news.status.title);
  controls_.update(news, screen_.size(), lag_of(news), now);
  if (const std::optional<Memory> memory =
          before ? std::nullopt : decode_memory(channel_.memory())) {
    controls_.recall(*memory);
  }
  speaker_.set_volume(settings_.volume);
  if (!controls_.pings().empty() && controls_.pings().back().since == now)
    speaker_.play(Tone::ping);
  if (controls_.alert() && controls_.alert()->since == now) speaker_.play(Tone::alarm);
  for (const core::EventView& seen : news.events) {
    director_.traces().note(seen, before ? *before : *snapshot_, snapshot_->tick);
    sound(seen);
  }
  for (const Input& input : inputs) controls_.handle(input);
  const auto elapsed = float(std::min(now - std::exchange(input_taken_at_, now), 0.1));
  controls_.scroll(screen_.has_pointer(), elapsed);
  // Now, and not only after the frame is drawn, which can take longer than a tick.
  pass_on_requests(now);
}

void MatchLoop::pass_on_requests(double now) {
  for (Request& request : controls_.take_requests()) channel_.request(std::move(request));
  if (auto preview = controls_.take_preview()) channel_.preview(std::move(*preview));
  if (now - remembered_at_ < seconds_between_memories) return;
  remembered_at_ = now;
  channel_.set_memory(encode_memory(controls_.memory()));
}

/// Fighting and spells are heard only where the camera looks.
void MatchLoop::sound(const core::EventView& seen) {
  using Kind = core::EventKind;
  const Kind kind = seen.event.kind;
  const Camera& camera = controls_.stage().camera;
  const bool local = kind == Kind::hit || kind == Kind::died || kind == Kind::cast ||
                     kind == Kind::status_began || kind == Kind::boarded || kind == Kind::unloaded;
  if (local && glm::distance(to_floats(seen.position), vec2(camera.target)) > camera.distance)
    return;
  const core::Catalogue& catalogue = snapshot_->land->catalogue;
  if (const Clip* clip = artwork_.sound_for(seen, catalogue)) return speaker_.play(*clip);
  if (const std::optional<Tone> tone = tone_for(seen, catalogue)) speaker_.play(*tone);
}

void MatchLoop::draw_match(const News& news, double now) {
  const Stage stage = controls_.stage();
  const double began = thread_seconds();
  const Highlights highlights = controls_.highlights();
  const Frame& frame = director_.prepare(stage, highlights, now);
  shown_.preparing_seconds += thread_seconds() - began;
  renderer_.draw(stage, frame, screen_.pixels(), controls_.layout().world, now);
  draw_hud({controls_, stage, stage.snapshot, news.status, renderer_, now, screen_.has_pointer()},
           frame, highlights);
}

}  // namespace phalanx::render
