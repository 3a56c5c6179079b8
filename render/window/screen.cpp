#include "render/window/screen.hpp"

// glad must come before GLFW.
#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <stb_image_write.h>

#include <filesystem>
#include <thread>

#include "render/window/paint.hpp"

namespace phalanx::render {
namespace {

/// Where the driver does not wait for the display, frames beyond this would only burn a core.
constexpr double most_frames_per_second = 144;

constexpr const char* font_paths[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                      "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                      "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"};

constexpr std::pair<int, Key> named_keys[] = {
    {GLFW_KEY_SPACE, Key::space},     {GLFW_KEY_ESCAPE, Key::escape},
    {GLFW_KEY_TAB, Key::tab},         {GLFW_KEY_PAUSE, Key::pause},
    {GLFW_KEY_EQUAL, Key::faster},    {GLFW_KEY_KP_ADD, Key::faster},
    {GLFW_KEY_MINUS, Key::slower},    {GLFW_KEY_KP_SUBTRACT, Key::slower},
    {GLFW_KEY_COMMA, Key::step_back}, {GLFW_KEY_PERIOD, Key::step_on}};

std::optional<Key> key_of(int key) {
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F8) return Key(int(Key::f1) + key - GLFW_KEY_F1);
  if (key >= '0' && key <= '9') return Key(key);
  // GLFW names a key by its place on a US keyboard, but a hotkey is the letter printed on it.
  const char* name = key > ' ' && key <= 'Z' ? glfwGetKeyName(key, 0) : nullptr;
  if (name != nullptr && name[0] >= 'a' && name[0] <= 'z') return Key(name[0] - 'a' + 'A');
  for (const auto& [code, named] : named_keys) {
    if (code == key) return named;
  }
  return key >= 'A' && key <= 'Z' ? std::optional(Key(key)) : std::nullopt;
}

void set_style() {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  const auto* path = std::ranges::find_if(font_paths, [](const char* candidate) {
    std::error_code ignored;
    return std::filesystem::exists(candidate, ignored);
  });
  for (const float size : {16.0F, 13.0F, 22.0F, 48.0F}) {
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    if (path == std::end(font_paths)) {
      io.Fonts->AddFontDefault(&config);
    } else {
      io.Fonts->AddFontFromFileTTF(*path, size, &config, io.Fonts->GetGlyphRangesCyrillic());
    }
  }
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {14, 12};
  style.FramePadding = {10, 6};
  style.ItemSpacing = {8, 8};
  style.FrameRounding = 3;
  for (const auto& [part, colour] : {std::pair<int, Rgb>(ImGuiCol_WindowBg, slate),
                                     {ImGuiCol_Border, trim},
                                     {ImGuiCol_Button, 0x2A3646},
                                     {ImGuiCol_ButtonHovered, 0x40526A},
                                     {ImGuiCol_FrameBg, 0x212B38},
                                     {ImGuiCol_CheckMark, gold_ink},
                                     {ImGuiCol_SliderGrab, 0x8A6E1E}}) {
    style.Colors[part] = ImGui::ColorConvertU32ToFloat4(im(colour));
  }
}

Screen& screen_of(GLFWwindow* window) {
  return *static_cast<Screen*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Result<std::unique_ptr<Screen>> Screen::open() {
  if (glfwInit() == 0) return fail("cannot open the display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(1280, 720, "Phalanx", nullptr, nullptr);
  if (window != nullptr) glfwMakeContextCurrent(window);
  if (window == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
    glfwTerminate();
    return fail("this display has no OpenGL 3.3");
  }
  return std::unique_ptr<Screen>(new Screen(window));
}

Screen::Screen(GLFWwindow* window) : window_(window) {
  glfwSetWindowSizeLimits(window, 960, 540, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSwapInterval(1);
  // ImGui passes each event on to the listeners that it finds in place.
  listen();
  ImGui::CreateContext();
  set_style();
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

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
                       if (action == GLFW_PRESS) screen_of(window).note_key(key, modifiers);
                     });
}

void Screen::note(Input input, int modifiers) {
  const bool for_dialog = input.kind == Input::Kind::press || input.kind == Input::Kind::wheel;
  if (for_dialog && ImGui::GetIO().WantCaptureMouse) return;
  input.pixel = pointer_;
  input.seconds = seconds();
  input.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
  input.control = (modifiers & GLFW_MOD_CONTROL) != 0;
  happenings_.inputs.push_back(input);
}

void Screen::note_key(int key, int modifiers) {
  if (ImGui::GetIO().WantTextInput) {
    if (key > 0) typed_keys_.push_back(key);
    typed_with_control_ |= (modifiers & GLFW_MOD_CONTROL) != 0;
    return;
  }
  happenings_.chat_key |= key == GLFW_KEY_ENTER;
  happenings_.menu_key |= key == GLFW_KEY_F10;
  happenings_.allies_key |= key == GLFW_KEY_F11;
  if (const std::optional<Key> known = key_of(key)) {
    note({.kind = Input::Kind::key, .key = *known}, modifiers);
  }
}

Screen::Happenings Screen::begin_frame() {
  glfwPollEvents();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  for (const int key : typed_keys_) ImGui::GetIO().KeysDown[key] = true;
  ImGui::GetIO().KeyCtrl |= std::exchange(typed_with_control_, false);
  ImGui::NewFrame();
  return std::exchange(happenings_, {});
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
  const double due = presented_at_ + (minimised ? 0.2 : 1 / most_frames_per_second);
  std::this_thread::sleep_for(std::chrono::duration<double>(due - seconds()));
  presented_at_ = seconds();
}

bool Screen::should_close() const { return glfwWindowShouldClose(window_) != 0; }

bool Screen::is_software() const {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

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

vec2 Screen::arrow_keys() const {
  if (ImGui::GetIO().WantTextInput) return vec2(0);
  const auto held = [&](int key) { return glfwGetKey(window_, key); };
  return {held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT), held(GLFW_KEY_DOWN) - held(GLFW_KEY_UP)};
}

bool Screen::alt_held() const { return glfwGetKey(window_, GLFW_KEY_LEFT_ALT) == GLFW_PRESS; }

double Screen::seconds() { return glfwGetTime(); }

}  // namespace phalanx::render
