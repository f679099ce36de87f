#include "gl/headless.h"

#include "gl/driver.h"
#include "gl/window.h"

#ifdef LIFESCOPE_HAS_EGL
#include "gl/egl_context.h"
#endif

namespace lifescope::gl {
namespace {

class HiddenWindowContext final : public HeadlessContext {
  Window window_{{.title = "lifescope", .size = {16, 16}, .visible = false}};
};

}  // namespace

std::unique_ptr<HeadlessContext> HeadlessContext::create() {
#ifdef LIFESCOPE_HAS_EGL
  if (auto context = createEglContext()) return context;
#endif
  try {
    return std::make_unique<HiddenWindowContext>();
  } catch (const MachineError&) {
    throw MachineError(
        "no OpenGL 3.3 driver was found. Install your card's driver or Mesa (libegl-mesa0 and "
        "libgl1-mesa-dri on Debian), or pass --engine cpu");
  }
}

}  // namespace lifescope::gl
