#pragma once

#include "render/input/controls.hpp"

struct GLFWwindow;

namespace phalanx::render {

/// The system's window, with an OpenGL context and ImGui in it.
class Screen {
 public:
  /// What has happened since the frame before, less what a dialog has taken.
  struct Happenings {
    std::vector<Input> inputs;
    bool chat_key = false;
    bool menu_key = false;
    bool allies_key = false;
  };

  static Result<std::unique_ptr<Screen>> open();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  Happenings begin_frame();
  /// Draws ImGui's part over the frame. Then png() can be asked, until present().
  void end_frame();
  [[nodiscard]] Bytes png() const;
  void present();

  [[nodiscard]] bool should_close() const;
  [[nodiscard]] bool is_software() const;
  /// As the pointer counts it, and in real pixels.
  [[nodiscard]] vec2 size() const;
  [[nodiscard]] vec2 pixels() const;
  [[nodiscard]] bool has_pointer() const;
  [[nodiscard]] vec2 arrow_keys() const;
  [[nodiscard]] bool alt_held() const;
  static double seconds();

 private:
  explicit Screen(GLFWwindow* window);
  void listen();
  void note(Input input, int modifiers);
  void note_key(int key, int modifiers);

  GLFWwindow* window_;
  vec2 pointer_{-1};
  Happenings happenings_;
  /// ImGui would miss a key that goes down and up within one frame, so these stay down for it.
  std::vector<int> typed_keys_;
  bool typed_with_control_ = false;
  double presented_at_ = 0;
};

}  // namespace phalanx::render
