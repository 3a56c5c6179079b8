#include "render/window/screen.hpp"

#include <GLFW/glfw3.h>
#include <stb_image_write.h>

#include <cstdlib>
#include <thread>

#include "render/gl/objects.hpp"

namespace phalanx::render {
namespace {

/// Where the driver does not wait for the display, frames beyond this would only burn a core.
constexpr double most_frames_per_second = 144;
/// A software renderer takes its time from the match.
constexpr double most_software_frames_per_second = 60;

/// GLFW 3.4 tries Wayland first, whose library prints an error where there is none.
void avoid_absent_wayland() {
#ifdef GLFW_PLATFORM
  const char* display = std::getenv("WAYLAND_DISPLAY");
  if ((display == nullptr || *display == 0) && glfwPlatformSupported(GLFW_PLATFORM_X11) != 0) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
#endif
}

/// Hidden, and with its context current. Null without OpenGL 3.3.
GLFWwindow* create_window(int samples) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SAMPLES, samples);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  GLFWwindow* window = glfwCreateWindow(1280, 720, "Phalanx", nullptr, nullptr);
  if (window == nullptr) return nullptr;
  glfwMakeContextCurrent(window);
  return gladLoadGL(glfwGetProcAddress) != 0 ? window : nullptr;
}

bool renders_in_software() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

/// How many of the pointer's units the desktop asks a point to be. Where the desktop scales the
/// pointer itself, as Wayland and macOS do, that is 1.
float desktop_scale(GLFWwindow* window) {
  float scale = 1;
  int units = 1;
  int pixels = 1;
  glfwGetWindowContentScale(window, &scale, nullptr);
  glfwGetWindowSize(window, &units, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return pixels > 0 && scale > 0 ? scale * float(units) / float(pixels) : 1;
}

/// The usual size at the scale in force, as far as the monitor has room.
void choose_size(GLFWwindow* window, float wanted_scale) {
  glm::ivec2 room(0);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  }
  if (room.x <= 0 || room.y <= 0) return;
  const float scale = hud_scale(wanted_scale, desktop_scale(window), room);
  const glm::ivec2 size = glm::min(glm::ivec2(vec2(1280, 720) * scale), room);
  glfwSetWindowSize(window, size.x, size.y);
}

}  // namespace

Result<std::unique_ptr<Screen>> Screen::open(Settings& settings) {
  avoid_absent_wayland();
  if (glfwInit() == 0) return fail("cannot open the display");
  GLFWwindow* window = create_window(0);
  const Quality quality = settings.quality;
  const bool fine = window != nullptr && (quality == Quality::automatic ? !renders_in_software()
                                                                        : quality == Quality::high);
  // Only a context can tell what renders it, and by then its samples are fixed.
  if (fine) {
    glfwDestroyWindow(window);
    window = create_window(4);
  }
  if (window == nullptr) {
    glfwTerminate();
    return fail("this display has no OpenGL 3.3");
  }
  return std::unique_ptr<Screen>(new Screen(window, fine, settings));
}

Screen::Screen(GLFWwindow* window, bool fine, Settings& settings)
    : window_(window),
      settings_(settings),
      fine_(fine),
      frame_seconds_(
          1 / (renders_in_software() ? most_software_frames_per_second : most_frames_per_second)) {
  glfwSetWindowSizeLimits(window, 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
  choose_size(window, settings.scale);
  glfwSwapInterval(1);
  glfwShowWindow(window);
}

void Screen::Closer::operator()(GLFWwindow* /*window*/) const { glfwTerminate(); }

void Screen::follow_full_screen() {
  GLFWwindow* window = window_.get();
  if (settings_.full_screen == windowed_.has_value()) return;
  if (windowed_) {
    const auto [x, y, width, height] = *std::exchange(windowed_, std::nullopt);
    return glfwSetWindowMonitor(window, nullptr, x, y, width, height, GLFW_DONT_CARE);
  }
  auto& [x, y, width, height] = windowed_.emplace();
  glfwGetWindowPos(window, &x, &y);
  glfwGetWindowSize(window, &width, &height);
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
    glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

std::vector<Input> Screen::begin_frame() {
  follow_full_screen();
  glm::ivec2 units;
  glfwGetWindowSize(window_.get(), &units.x, &units.y);
  units = glm::max(units, 1);
  const float scale = hud_scale(settings_.scale, desktop_scale(window_.get()), units);
  size_ = vec2(units) / scale;
  std::vector<Input> inputs = inputs_.poll(scale);
  for (const Input& input : inputs) {
    if (input.kind == Input::Kind::key &&
        settings_.shortcuts.on(input.key) == Shortcut::full_screen) {
      settings_.full_screen = !settings_.full_screen;
    }
  }
  has_pointer_ =
      glfwGetWindowAttrib(window_.get(), GLFW_HOVERED) != 0 && !gui_.covers(inputs_.pointer());
  gui_.begin_frame(size_, pixels(), seconds());
  return inputs;
}

Bytes Screen::png() const {
  const glm::ivec2 extent(pixels());
  Bytes colours(std::size_t(extent.x) * std::size_t(extent.y) * 3);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, extent.x, extent.y, GL_RGB, GL_UNSIGNED_BYTE, colours.data());
  const auto append = [](void* file, void* piece, int length) {
    Bytes& bytes = *static_cast<Bytes*>(file);
    const auto* first = static_cast<const Bytes::value_type*>(piece);
    bytes.insert(bytes.end(), first, first + length);
  };
  Bytes file;
  stbi_flip_vertically_on_write(1);
  stbi_write_png_to_func(append, &file, extent.x, extent.y, 3, colours.data(), extent.x * 3);
  return file;
}

void Screen::present() {
  glfwSwapBuffers(window_.get());
  const bool minimised = glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) != 0;
  const double due = presented_at_ + (minimised ? 0.2 : frame_seconds_);
  std::this_thread::sleep_for(std::chrono::duration<double>(due - seconds()));
  presented_at_ = seconds();
}

bool Screen::should_close() const { return glfwWindowShouldClose(window_.get()) != 0; }

vec2 Screen::pixels() const {
  glm::ivec2 extent;
  glfwGetFramebufferSize(window_.get(), &extent.x, &extent.y);
  return glm::max(extent, 1);
}

double Screen::seconds() { return glfwGetTime(); }

}  // namespace phalanx::render
