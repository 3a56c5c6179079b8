#pragma once

#include "render/input/controls.hpp"

struct GLFWwindow;

namespace phalanx::render {

/// The system's window, with an OpenGL context and ImGui in it.
class Screen {
 public:
  static Result<std::unique_ptr<Screen>> open(Quality quality);
  static bool is_open();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  /// Gives what has happened since the frame before, less what a dialog has taken.
  std::vector<Input> begin_frame();
  /// Draws ImGui's part over the frame. Then png() can be asked, until present().
  void end_frame();
  [[nodiscard]] Bytes png() const;
  void present();

  [[nodiscard]] bool should_close() const;
  /// Whether the quality is high.
  [[nodiscard]] bool is_fine() const { return fine_; }
  /// As the pointer counts it, and in real pixels.
  [[nodiscard]] vec2 size() const;
  [[nodiscard]] vec2 pixels() const;
  [[nodiscard]] bool has_pointer() const;
  static double seconds();

 private:
  Screen(GLFWwindow* window, bool fine);
  void listen();
  void note(Input input, int modifiers);
  void note_key(int code, int action, int modifiers);

  GLFWwindow* window_;
  bool fine_;
  double frame_seconds_;
  vec2 pointer_{-1};
  std::vector<Input> inputs_;
  /// ImGui would miss a key that goes down and up within one frame, so these stay down for it.
  std::vector<int> typed_keys_;
  bool typed_with_control_ = false;
  double presented_at_ = 0;
};

}  // namespace phalanx::render
