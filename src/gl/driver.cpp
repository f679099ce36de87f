#include "gl/driver.h"

#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace lifescope::gl {
namespace {

std::string driverString(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return printable(text != nullptr ? text : "");
}

/// No query gives more than four.
std::array<GLint, 4> driverNumbers(GLenum name) {
  std::array<GLint, 4> values{};
  glGetIntegerv(name, values.data());
  return values;
}

// A larger viewport is cut down with no error, which would leave part of a grid behind.
int textureLimit() {
  const std::array<GLint, 4> viewport = driverNumbers(GL_MAX_VIEWPORT_DIMS);
  return std::min({driverNumbers(GL_MAX_TEXTURE_SIZE)[0], viewport[0], viewport[1]});
}

void GLAD_API_PTR onDebugMessage(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                                 GLsizei /*length*/, const GLchar* text, const void* messages) {
  if (type != GL_DEBUG_TYPE_ERROR) return;
  static_cast<std::vector<std::string>*>(const_cast<void*>(messages))->emplace_back(text);
}

}  // namespace

DriverInfo queryDriver() {
  DriverInfo info;
  info.renderer = driverString(GL_RENDERER);
  info.vendor = driverString(GL_VENDOR);
  info.version = driverString(GL_VERSION);
  for (const char* name : {"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}) {
    info.isSoftware = info.isSoftware || lowerCase(info.renderer).find(name) != std::string::npos;
  }
  info.maxTextureSize = textureLimit();
  GLint freeKiB = 0;
  if (GLAD_GL_NVX_gpu_memory_info != 0) {
    freeKiB = driverNumbers(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX)[0];
  } else if (GLAD_GL_ATI_meminfo != 0) {
    freeKiB = driverNumbers(GL_TEXTURE_FREE_MEMORY_ATI)[0];
  }
  if (freeKiB > 0) info.freeMemory = std::uint64_t{1024} * freeKiB;
  return info;
}

void checkErrors(std::string_view doing) {
  if (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR) {
    throw ContextLost();
  }
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  if (error == GL_CONTEXT_LOST) throw ContextLost();
  // A driver may hold one flag for each kind of error. None may be left for the next check.
  for (int flags = 0; flags < 8 && glGetError() != GL_NO_ERROR; ++flags) {
  }
  if (error == GL_OUT_OF_MEMORY) throw MachineError("out of graphics memory while {}", doing);
  throw MachineError("OpenGL error {:#06x} while {}", error, doing);
}

bool collectDebugErrors(std::vector<std::string>& messages) {
  if (GLAD_GL_KHR_debug == 0) return false;
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(onDebugMessage, &messages);
  return true;
}

void adoptContext(void (*(*findFunction)(const char*))()) {
  if (findFunction != nullptr && (gladLoadGL(findFunction) == 0 || GLAD_GL_VERSION_3_3 == 0)) {
    throw MachineError("the graphics driver does not offer OpenGL 3.3");
  }
  std::array<GLfloat, 2> pointSizes{};
  glGetFloatv(GL_POINT_SIZE_RANGE, pointSizes.data());
  if (pointSizes[1] < 4) throw MachineError("the graphics driver cannot draw points of 4 pixels");
  if (textureLimit() < kLeastTextureLimit) {
    throw MachineError("the graphics driver cannot draw to textures of {} texels a side",
                       kLeastTextureLimit);
  }
  glDisable(GL_DITHER);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

}  // namespace lifescope::gl
