#include "phalanx/render/window.hpp"

#include <ctime>

#include "render/window/dialogs.hpp"
#include "render/window/hud.hpp"
#include "render/window/screen.hpp"
#include "render/window/speaker.hpp"

namespace phalanx::render {
namespace {

// How many soldiers are drawn in full detail.
constexpr std::size_t software_detail_budget = 500;
constexpr std::size_t hardware_detail_budget = 10000;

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

void clear_screen() {
  glClearColor(0.03F, 0.04F, 0.06F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

/// One match in the window, frame by frame.
class MatchLoop {
 public:
  MatchLoop(Screen& screen, Renderer& renderer, const Settings& settings, Channel& channel)
      : screen_(screen),
        renderer_(renderer),
        channel_(channel),
        controls_(settings),
        director_(screen.is_software() ? software_detail_budget : hardware_detail_budget),
        dialogs_(channel),
        speaker_(settings.volume) {}

  Shown run(ShowOptions options) {
    double began = 0;
    for (bool last = false; !last; ++shown_.frames) {
      const Screen::Happenings happenings = screen_.begin_frame();
      const News news = channel_.take_news();
      const bool had_state = snapshot_ != nullptr;
      const double now = Screen::seconds();
      if (happenings.chat_key) dialogs_.open_chat();
      if (happenings.menu_key) dialogs_.toggle_menu();
      if (happenings.allies_key) dialogs_.toggle_alliances();
      if (news.snapshot) {
        take_input(news, happenings.inputs, now);
        draw_match(news, now);
      } else {
        clear_screen();
      }
      last = channel_.closed() || screen_.should_close() || dialogs_.wants_to_leave() ||
             (news.finished && (options.close_when_finished || !news.snapshot));
      // A match that was cut short has no result to cover its last picture.
      News told = news;
      told.finished = news.finished && !options.close_when_finished;
      dialogs_.draw(told, now);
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
    shown_.seconds = Screen::seconds() - began;
    return shown_;
  }

 private:
  void take_input(const News& news, std::span<const Input> inputs, double now) {
    const std::shared_ptr<const Snapshot> before = std::exchange(snapshot_, news.snapshot);
    controls_.update(news, screen_.size(), lag_of(news), now);
    for (const core::EventView& seen : news.events) {
      director_.note(seen, before ? *before : *snapshot_, snapshot_->tick);
      sound(seen);
    }
    for (const Input& input : inputs) controls_.handle(input);
    const auto elapsed = float(std::min(now - std::exchange(input_taken_at_, now), 0.1));
    controls_.scroll(screen_.arrow_keys(), screen_.has_pointer(), elapsed);
    for (Request& request : controls_.take_requests()) channel_.request(std::move(request));
  }

  /// Fighting is heard only where the camera looks.
  void sound(const core::EventView& seen) {
    const std::optional<Tone> tone = tone_for(seen.event);
    const Camera& camera = controls_.stage().camera;
    const bool distant =
        glm::distance(to_floats(seen.position), vec2(camera.target)) > camera.distance;
    if (tone && !(distant && (tone == Tone::blow || tone == Tone::death))) speaker_.play(*tone);
  }

  void draw_match(const News& news, double now) {
    const Stage stage = controls_.stage();
    const double began = thread_seconds();
    Highlights highlights = controls_.highlights();
    highlights.all_bars = screen_.alt_held();
    const Frame& frame = director_.prepare(stage, highlights, now);
    shown_.preparing_seconds += thread_seconds() - began;
    if (const std::optional<core::InfoPanel>& focus = snapshot_->focus) {
      renderer_.draw_icon(Renderer::face_icon, stage.looks[focus->unit.type].shape,
                          colour_of_owner(focus->unit.owner), float(std::sin(now)) * 0.25F);
    }
    const vec2 pixels = screen_.pixels();
    renderer_.draw(stage, frame, pixels, Layout::console_height * pixels.y / screen_.size().y, now);
    draw_hud(controls_, news.status, frame, renderer_);
  }

  Screen& screen_;
  Renderer& renderer_;
  Channel& channel_;
  Controls controls_;
  Director director_;
  Dialogs dialogs_;
  Speaker speaker_;
  std::shared_ptr<const Snapshot> snapshot_;
  double input_taken_at_ = 0;
  Shown shown_;
};

class GlWindow final : public Window {
 public:
  GlWindow(std::unique_ptr<Screen> screen, Renderer renderer, Settings settings)
      : screen_(std::move(screen)),
        renderer_(std::move(renderer)),
        settings_(std::move(settings)) {}

  Shown show(Channel& channel, ShowOptions options) override {
    return MatchLoop(*screen_, renderer_, settings_, channel).run(options);
  }

  MenuChoice ask(const MenuOffer& offer) override {
    Menu menu;
    std::optional<MenuChoice> choice;
    while (!choice && !screen_->should_close()) {
      screen_->begin_frame();
      clear_screen();
      choice = menu.draw(offer);
      screen_->end_frame();
      screen_->present();
    }
    return choice.value_or(MenuChoice());
  }

 private:
  std::unique_ptr<Screen> screen_;
  Renderer renderer_;
  Settings settings_;
};

}  // namespace

bool has_display() {
#ifdef __linux__
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && value[0] != 0;
  };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
#else
  return true;
#endif
}

Result<std::unique_ptr<Window>> Window::open(const std::string& settings_path) {
  const auto refuse = [](const std::string& cause) {
    return fail(cause + "; use --headless to go without a window");
  };
  Result<Settings> settings = load_settings(settings_path);
  if (!settings) return fail(settings.error());
  if (!has_display()) return refuse("there is no display");
  Result<std::unique_ptr<Screen>> screen = Screen::open();
  if (!screen) return refuse(screen.error().message);
  Result<Renderer> renderer = Renderer::create();
  if (!renderer) return refuse(renderer.error().message);
  return std::make_unique<GlWindow>(std::move(*screen), std::move(*renderer), std::move(*settings));
}

}  // namespace phalanx::render
