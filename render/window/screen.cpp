#include "render/window/screen.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <stb_image_write.h>

#include <thread>

#include "render/hud/forms.hpp"
#include "render/window/key_codes.hpp"

namespace phalanx::render {
namespace {

/// Where the driver does not wait for the display, frames beyond this would only burn a core.
constexpr double most_frames_per_second = 144;
/// A software renderer takes its time from the match.
constexpr double most_software_frames_per_second = 60;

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

/// ImGui's own verdict is a frame old, and on a slow machine the pointer has moved on by then.
bool is_on_dialog(vec2 pixel) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return !context.OpenPopupStack.empty() ||
         std::ranges::any_of(context.Windows, [&](const ImGuiWindow* dialog) {
           return dialog->Active && !dialog->Hidden && dialog->Rect().Contains(im(pixel));
         });
}

Screen& screen_of(GLFWwindow* window) {
  return *static_cast<Screen*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Result<std::unique_ptr<Screen>> Screen::open(Quality quality) {
  if (glfwInit() == 0) return fail("cannot open the display");
  GLFWwindow* window = create_window(0);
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
  return std::unique_ptr<Screen>(new Screen(window, fine));
}

Screen::Screen(GLFWwindow* window, bool fine)
    : window_(window),
      fine_(fine),
      frame_seconds_(
          1 / (renders_in_software() ? most_software_frames_per_second : most_frames_per_second)) {
  glfwSetWindowSizeLimits(window, 960, 540, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSwapInterval(1);
  // ImGui passes each event on to the listeners that it finds in place.
  listen();
  ImGui::CreateContext();
  set_style();
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  glfwShowWindow(window);
}

bool Screen::is_open() { return ImGui::GetCurrentContext() != nullptr; }

Screen::~Screen() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Screen::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    screen_of(window).pointer_ = {x, y};
    screen_of(window).note({Input::Kind::motion}, 0);
  });
  glfwSetMouseButtonCallback(
      window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        screen_of(window).note(
            {.kind = action == GLFW_PRESS ? Input::Kind::press : Input::Kind::release,
             .button = MouseButton(button)},
            modifiers);
      });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*across*/, double notches) {
    screen_of(window).note({.kind = Input::Kind::wheel, .wheel = float(notches)}, 0);
  });
  glfwSetKeyCallback(window_,
                     [](GLFWwindow* window, int key, int /*code*/, int action, int modifiers) {
                       screen_of(window).note_key(key, action, modifiers);
                     });
}

void Screen::note(Input input, int modifiers) {
  const bool for_dialog = input.kind == Input::Kind::press || input.kind == Input::Kind::wheel;
  if (for_dialog && is_on_dialog(pointer_)) return;
  input.pixel = pointer_;
  input.seconds = seconds();
  input.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
  input.control = (modifiers & GLFW_MOD_CONTROL) != 0;
  inputs_.push_back(input);
}

void Screen::note_key(int code, int action, int modifiers) {
  if (action == GLFW_RELEASE) {
    note({.kind = Input::Kind::key_release, .key = key_of(code)}, modifiers);
  } else if (action == GLFW_PRESS && !ImGui::GetIO().WantTextInput) {
    note({.kind = Input::Kind::key, .key = key_of(code)}, modifiers);
  } else if (action == GLFW_PRESS) {
    if (code > 0) typed_keys_.push_back(code);
    typed_with_control_ |= (modifiers & GLFW_MOD_CONTROL) != 0;
  }
}

std::vector<Input> Screen::begin_frame() {
  glfwPollEvents();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  for (const int key : typed_keys_) ImGui::GetIO().KeysDown[key] = true;
  ImGui::GetIO().KeyCtrl |= std::exchange(typed_with_control_, false);
  ImGui::NewFrame();
  return std::exchange(inputs_, {});
}

void Screen::end_frame() {
  ImGui::Render();
  for (const int key : std::exchange(typed_keys_, {})) {
    ImGui::GetIO().KeysDown[key] = glfwGetKey(window_, key) == GLFW_PRESS;
  }
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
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
  glfwSwapBuffers(window_);
  const bool minimised = glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0;
  const double due = presented_at_ + (minimised ? 0.2 : frame_seconds_);
  std::this_thread::sleep_for(std::chrono::duration<double>(due - seconds()));
  presented_at_ = seconds();
}

bool Screen::should_close() const { return glfwWindowShouldClose(window_) != 0; }

vec2 Screen::size() const {
  glm::ivec2 extent;
  glfwGetWindowSize(window_, &extent.x, &extent.y);
  return glm::max(extent, 1);
}

vec2 Screen::pixels() const {
  glm::ivec2 extent;
  glfwGetFramebufferSize(window_, &extent.x, &extent.y);
  return glm::max(extent, 1);
}

bool Screen::has_pointer() const {
  return glfwGetWindowAttrib(window_, GLFW_HOVERED) != 0 && !ImGui::GetIO().WantCaptureMouse;
}

double Screen::seconds() { return glfwGetTime(); }

}  // namespace phalanx::render
