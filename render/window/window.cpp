#include "phalanx/render/window.hpp"

#include "render/hud/menu.hpp"
#include "render/models/model_file.hpp"
#include "render/window/match_loop.hpp"

namespace phalanx::render {
namespace {

class GlWindow final : public Window {
 public:
  GlWindow(std::unique_ptr<Screen> screen, Settings settings)
      : screen_(std::move(screen)), settings_(std::move(settings)) {}

  [[nodiscard]] bool works() const { return renderer_.works(); }

  Result<void> set_model(const std::string& type, const std::string& path) override {
    return load_model(path).map([&](Mesh&& mesh) { models_.assign(type, std::move(mesh)); });
  }

  Shown show(Channel& channel, ShowOptions options) override {
    return MatchLoop(*screen_, renderer_, models_, settings_, channel).run(options);
  }

  MenuChoice ask(const MenuOffer& offer) override {
    Backdrop backdrop;
    std::optional<MenuChoice> choice;
    while (!choice && !screen_->should_close() && !(offer.withdrawn && offer.withdrawn())) {
      screen_->begin_frame();
      backdrop.draw(*screen_, renderer_);
      choice = menu_.draw(offer);
      screen_->end_frame();
      screen_->present();
    }
    return choice.value_or(MenuChoice());
  }

 private:
  std::unique_ptr<Screen> screen_;
  Settings settings_;
  Models models_;
  Renderer renderer_{models_, screen_->is_fine()};
  Menu menu_;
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
  if (Screen::is_open()) return fail("a window is open already");
  Result<Settings> settings = load_settings(settings_path);
  if (!settings) return fail(settings.error());
  if (!has_display()) return refuse("there is no display");
  Result<std::unique_ptr<Screen>> screen = Screen::open(settings->quality);
  if (!screen) return refuse(screen.error().message);
  auto window = std::make_unique<GlWindow>(std::move(*screen), std::move(*settings));
  if (!window->works()) return refuse("this OpenGL driver refuses the shaders");
  return window;
}

}  // namespace phalanx::render
