#include "phalanx/render/window.hpp"

#include <tuple>

#include "phalanx/system/desktop.hpp"
#include "render/feed/palette.hpp"
#include "render/menu/menu.hpp"
#include "render/models/model_file.hpp"
#include "render/window/match_loop.hpp"

namespace phalanx::render {
namespace {

class GlWindow final : public Window {
 public:
  GlWindow(std::unique_ptr<SettingsFile> file, std::unique_ptr<Screen> screen)
      : file_(std::move(file)), screen_(std::move(screen)) {}

  [[nodiscard]] bool works() const { return renderer_.works(); }

  Result<void> set_model(const std::string& type, const std::string& path) override {
    return load_model(path).map([&](Mesh&& mesh) { models_.assign(type, std::move(mesh)); });
  }

  Shown show(Channel& channel, ShowOptions options) override {
    Shown shown =
        MatchLoop(*screen_, renderer_, models_, *file_, channel, std::move(options)).run();
    // A key can fill the screen, with no options screen to write that down.
    std::ignore = file_->save();
    return shown;
  }

  MenuChoice ask(const MenuOffer& offer) override {
    wear_colours({});
    Backdrop backdrop;
    std::optional<MenuChoice> choice;
    while (!choice && !screen_->should_close() && !(offer.withdrawn && offer.withdrawn())) {
      for (const Input& input : screen_->begin_frame()) menu_.take(input);
      backdrop.draw(*screen_, renderer_);
      choice = menu_.draw(offer);
      screen_->end_frame();
      screen_->present();
    }
    // The name is kept for the next time. A match must not fail for want of that.
    std::ignore = file_->save();
    return choice.value_or(MenuChoice());
  }

 private:
  std::unique_ptr<SettingsFile> file_;
  std::unique_ptr<Screen> screen_;
  Models models_;
  Renderer renderer_{models_, screen_->is_fine()};
  Menu menu_{*file_};
};

}  // namespace

bool has_display() { return system::has_display(); }

Result<std::unique_ptr<Window>> Window::open(const std::string& settings_path) {
  const auto refuse = [](const std::string& cause) {
    return fail(cause + "; use --headless to go without a window");
  };
  if (Gui::current() != nullptr) return fail("a window is open already");
  Result<SettingsFile> settings = SettingsFile::open(settings_path);
  if (!settings) return fail(settings.error());
  if (!has_display()) return refuse("there is no display");
  auto file = std::make_unique<SettingsFile>(std::move(*settings));
  Result<std::unique_ptr<Screen>> screen = Screen::open(file->settings);
  if (!screen) return refuse(screen.error().message);
  auto window = std::make_unique<GlWindow>(std::move(file), std::move(*screen));
  if (!window->works()) return refuse("this OpenGL driver refuses the shaders");
  return window;
}

}  // namespace phalanx::render
