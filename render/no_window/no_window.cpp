#include "phalanx/render/window.hpp"

namespace phalanx::render {

bool has_display() { return false; }

Result<std::unique_ptr<Window>> Window::open(const std::string& /*settings_path*/) {
  return fail("this build has no client (PHALANX_BUILD_CLIENT is off); use --headless");
}

}  // namespace phalanx::render
