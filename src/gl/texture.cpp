#include "gl/texture.h"

#include <array>
#include <cstddef>
#include <numeric>

#include "core/error.h"
#include "gl/driver.h"

namespace lifescope::gl {
namespace {

GLint narrow(Coord value) { return static_cast<GLint>(value); }

void setViewport(const Rect& rect) {
  glViewport(narrow(rect.x), narrow(rect.y), narrow(rect.width), narrow(rect.height));
}

}  // namespace

Texture::Texture(PixelFormat format, Size size, int layers)
    : format_(format), size_(size), layers_(layers) {
  bind(0);
  if (layers > 0) {
    glTexImage3D(target(), 0, format.storage, narrow(size.width), narrow(size.height), layers, 0,
                 format.layout, format.type, nullptr);
  } else {
    glTexImage2D(target(), 0, format.storage, narrow(size.width), narrow(size.height), 0,
                 format.layout, format.type, nullptr);
  }
  glTexParameteri(target(), GL_TEXTURE_MAX_LEVEL, 0);
  glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(target(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(target(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(target(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  checkErrors("making a texture");
  attach();
  checkErrors("clearing a texture");  // Some drivers take the memory only at the first use.
}

bool Texture::isPossible(PixelFormat format, Size size, int layers) {
  glTexImage3D(GL_PROXY_TEXTURE_2D_ARRAY, 0, format.storage, narrow(size.width),
               narrow(size.height), layers, 0, format.layout, format.type, nullptr);
  GLint width = 0;
  glGetTexLevelParameteriv(GL_PROXY_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_WIDTH, &width);
  return width != 0;
}

void Texture::attach() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  std::array<GLenum, 8> outputs{};
  std::iota(outputs.begin(), outputs.end(), GL_COLOR_ATTACHMENT0);
  if (layers_ == 0) glFramebufferTexture2D(GL_FRAMEBUFFER, outputs[0], GL_TEXTURE_2D, id(), 0);
  for (int layer = 0; layer < layers_; ++layer) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, outputs.at(layer), id(), 0, layer);
  }
  const int count = std::max(layers_, 1);
  glDrawBuffers(count, outputs.data());
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw MachineError("the graphics driver cannot draw to a {}x{} texture", size_.width,
                       size_.height);
  }
  for (int output = 0; output < count; ++output) {
    if (format_.isInteger()) {
      glClearBufferuiv(GL_COLOR, output, std::array<GLuint, 4>{}.data());
    } else {
      glClearBufferfv(GL_COLOR, output, std::array<GLfloat, 4>{}.data());
    }
  }
}

void Texture::makeSmooth() const {
  bind(0);
  glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(target(), GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void Texture::bind(int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target(), id());
}

void Texture::drawTo(const Rect& viewport) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  setViewport(viewport);
}

void Texture::upload(const Rect& rect, const void* texels) const {
  bind(0);
  if (layers_ > 0) {
    glTexSubImage3D(target(), 0, narrow(rect.x), narrow(rect.y), 0, narrow(rect.width),
                    narrow(rect.height), layers_, format_.layout, format_.type, texels);
  } else {
    glTexSubImage2D(target(), 0, narrow(rect.x), narrow(rect.y), narrow(rect.width),
                    narrow(rect.height), format_.layout, format_.type, texels);
  }
}

Coord Texture::layerBytes(const Rect& rect) const {
  return rect.size().cells() * (format_.layout == GL_RED ? 1 : 4) *
         (format_.type == GL_UNSIGNED_INT ? 4 : 1);
}

void Texture::readLayer(int layer, const Rect& rect, void* texels) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
  glReadBuffer(GL_COLOR_ATTACHMENT0 + layer);
  glReadPixels(narrow(rect.x), narrow(rect.y), narrow(rect.width), narrow(rect.height),
               format_.layout, format_.type, texels);
}

void Texture::download(const Rect& rect, void* texels) const {
  for (int layer = 0; layer < std::max(layers_, 1); ++layer) {
    readLayer(layer, rect, static_cast<std::byte*>(texels) + layer * layerBytes(rect));
  }
  checkErrors("reading a texture");
}

void Texture::downloadLater(const Rect& rect, const Buffer& pixels) const {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pixels.id());
  glBufferData(GL_PIXEL_PACK_BUFFER, layerBytes(rect), nullptr, GL_STREAM_READ);
  readLayer(0, rect, nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void drawToWindow(const Rect& viewport) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  setViewport(viewport);
}

void Cover::draw() const {
  glBindVertexArray(noVertices_.id());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace lifescope::gl
