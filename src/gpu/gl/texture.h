#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gpu/gl/object.h"
#include "life/core/geometry.h"

namespace lifescope::gl {

/// How a texture stores a texel, and how texels travel to and from it.
struct PixelFormat {
  GLint storage;
  GLenum layout;
  GLenum type;
  int bytes;

  bool isInteger() const { return layout == GL_RGBA_INTEGER || layout == GL_RED_INTEGER; }
};

inline constexpr PixelFormat kRed8{GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1};
inline constexpr PixelFormat kRgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
inline constexpr PixelFormat kRed32Unsigned{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4};
inline constexpr PixelFormat kRg32Float{GL_RG32F, GL_RG, GL_FLOAT, 8};
inline constexpr PixelFormat kRgba32Unsigned{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};

/// A texture, or an array of up to eight, that can be drawn to. A draw writes layer i from the
/// shader's output i. Row 0 of every transfer is the row at `gl_FragCoord.y` 0.
class Texture {
 public:
  /// A texture that is only uploaded to may have more layers than the driver can draw to at once.
  enum class Filling { ByDraws, ByUploads };

  /// All texels start at 0. With `layers` 0 it is a plain 2D texture. Throws a `MachineError` if
  /// the driver cannot make it.
  Texture(PixelFormat format, Size size, int layers = 0, Filling filling = Filling::ByDraws);

  /// Whether the driver takes such an array at all, whatever memory is free.
  static bool isPossible(PixelFormat format, Size size, int layers);
  /// Whether one draw can write so many layers of this format.
  static bool canDrawTo(PixelFormat format, int layers);

  GLuint id() const { return texture_.id(); }
  Size size() const { return size_; }

  /// Filters smoothly between texels. Not for integer formats.
  void makeSmooth() const;
  void bind(int unit) const;
  /// Directs draws to the given part, or to all of it.
  void drawTo(const Rect& viewport) const;
  void drawTo() const { drawTo(Rect::at({}, size_)); }
  /// Directs a draw that writes all of `viewport` there. A tiled GPU then need not load the old
  /// texels.
  void overwrite(const Rect& viewport) const;
  /// Sets every texel to 0.
  void clear() const { clearTargets(layerCount()); }

  /// `upload` and `download` move `rect` in every layer, layer after layer, with no padding. A
  /// download waits for the GPU, which a `Readback` does not.
  void upload(const Rect& rect, const void* texels) const;
  void download(const Rect& rect, void* texels) const;
  std::size_t bytesOf(const Rect& rect) const;

 private:
  friend class Readback;

  GLenum target() const { return layers_ > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D; }
  int layerCount() const { return std::max(layers_, 1); }
  /// Makes `count` layers from `first` on the targets of draws. False if the driver cannot.
  bool attach(int first, int count) const;
  void clearTargets(int count) const;
  /// Copies `rect` of one layer to `address`: an offset in the pixel buffer that is bound, or with
  /// none a place in main memory. Gives the number of bytes.
  std::size_t readTo(const Rect& rect, int layer, std::uintptr_t address) const;

  Object<Kind::Texture> texture_;
  Object<Kind::Framebuffer> framebuffer_;
  PixelFormat format_;
  Size size_;
  int layers_;
};

/// Whether the context has a window to draw to. A hidden one may not count. It changes the target
/// of draws.
bool hasWindow();
/// Directs draws to the window.
void drawToWindow(const Rect& viewport);
void clearWindow(const std::array<GLfloat, 4>& colour);

/// Draws one triangle that covers the viewport, with shaders/fullscreen.vert or one that acts like
/// it.
class FullscreenTriangle {
 public:
  void draw() const;

 private:
  VertexArray noVertices_;
};

}  // namespace lifescope::gl
