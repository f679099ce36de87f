#include "gpu/gl/texture.h"

#include <array>
#include <bit>
#include <numeric>

#include "gpu/gl/counters.h"
#include "gpu/gl/driver.h"
#include "life/core/error.h"

namespace lifescope::gl {
namespace {

GLint narrow(Coord value) { return static_cast<GLint>(value); }

std::array<GLenum, 8> attachments() {
  std::array<GLenum, 8> names{};
  std::iota(names.begin(), names.end(), GL_COLOR_ATTACHMENT0);
  return names;
}

void setViewport(const Rect& rect) {
  glViewport(narrow(rect.x), narrow(rect.y), narrow(rect.width), narrow(rect.height));
}

}  // namespace

Texture::Texture(PixelFormat format, Size size, int layers, Filling filling)
    : format_(format), size_(size), layers_(layers) {
  bind(0);
  allocateTexture(format.storage, format.layout, format.type, size, layers);
  glTexParameteri(target(), GL_TEXTURE_MAX_LEVEL, 0);
  glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(target(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(target(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(target(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  checkErrors("making a texture");
  const int atOnce = filling == Filling::ByDraws ? layerCount() : 1;
  for (int first = 0; first < layerCount(); first += atOnce) {
    if (!attach(first, atOnce)) {
      throw MachineError("the graphics driver cannot draw to a {}x{} texture", size.width,
                         size.height);
    }
    clearTargets(atOnce);
  }
  checkErrors("clearing a texture");  // Some drivers take the memory only at the first use.
}

bool Texture::isPossible(PixelFormat format, Size size, int layers) {
  return takesTextureArray(format.storage, format.layout, format.type, size, layers);
}

bool Texture::canDrawTo(PixelFormat format, int layers) {
  return Texture(format, {1, 1}, layers, Filling::ByUploads).attach(0, layers);
}

bool Texture::attach(int first, int count) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  const std::array<GLenum, 8> outputs = attachments();
  if (layers_ == 0) glFramebufferTexture2D(GL_FRAMEBUFFER, outputs[0], GL_TEXTURE_2D, id(), 0);
  for (int i = 0; i < std::min(count, layers_); ++i) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, outputs.at(i), id(), 0, first + i);
  }
  glDrawBuffers(count, outputs.data());
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void Texture::clearTargets(int count) const {
  drawTo();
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

void Texture::overwrite(const Rect& viewport) const {
  drawTo(viewport);
  const std::array<GLenum, 8> all = attachments();
  invalidate(std::span(all).first(layerCount()), viewport);
}

void Texture::upload(const Rect& rect, const void* texels) const {
  counters().uploadBytes += bytesOf(rect);
  bind(0);
  if (layers_ > 0) {
    glTexSubImage3D(target(), 0, narrow(rect.x), narrow(rect.y), 0, narrow(rect.width),
                    narrow(rect.height), layers_, format_.layout, format_.type, texels);
  } else {
    glTexSubImage2D(target(), 0, narrow(rect.x), narrow(rect.y), narrow(rect.width),
                    narrow(rect.height), format_.layout, format_.type, texels);
  }
}

std::size_t Texture::bytesOf(const Rect& rect) const {
  return rect.size().cells() * format_.bytes * layerCount();
}

std::size_t Texture::readTo(const Rect& rect, int layer, std::uintptr_t address) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
  glReadBuffer(GL_COLOR_ATTACHMENT0 + layer);
  glReadPixels(narrow(rect.x), narrow(rect.y), narrow(rect.width), narrow(rect.height),
               format_.layout, format_.type, std::bit_cast<void*>(address));
  const std::size_t bytes = bytesOf(rect) / layerCount();
  counters().readBytes += bytes;
  return bytes;
}

void Texture::download(const Rect& rect, void* texels) const {
  auto address = std::bit_cast<std::uintptr_t>(texels);
  for (int layer = 0; layer < layerCount(); ++layer) address += readTo(rect, layer, address);
  ++counters().stalls;
  checkErrors("reading a texture");
}

bool hasWindow() {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void drawToWindow(const Rect& viewport) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  setViewport(viewport);
}

void clearWindow(const std::array<GLfloat, 4>& colour) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClearBufferfv(GL_COLOR, 0, colour.data());
}

void FullscreenTriangle::draw() const {
  glBindVertexArray(noVertices_.id());
  glDrawArrays(GL_TRIANGLES, 0, 3);
  countDraw();
}

}  // namespace lifescope::gl
