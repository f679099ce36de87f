#pragma once

#include <memory>
#include <optional>

#include "gl/program_cache.h"
#include "view/camera.h"
#include "view/theme.h"
#include "world/world.h"

namespace lifescope {

/// Draws a world in three steps, none of which costs more for a larger grid.
///
/// The engine samples the visible cells in squares of 2^level, chosen so that a square is at least
/// a pixel. Whole squares never alias, and no cell is left out. colour.frag gives each square a
/// colour from its sample and its past. display.frag scales those colours to the screen.
class Renderer {
 public:
  /// Brings the colours up to date. It does nothing if nothing that shows has changed.
  void update(const World& world, const Camera& camera, const Style& style);

  /// Draws what `update` was last given. The viewport must be set, with the camera's size.
  /// A window has its first row at the bottom, and a picture at the top.
  enum class FirstRow { Top, Bottom };
  void draw(FirstRow firstRow, Point viewportCorner = {});

 private:
  /// What the colours stand for.
  struct Shown {
    SampleWindow window;
    Point firstCell;
    std::uint64_t revision = 0;
    Generation generation = 0;
    Style style;
  };

  struct Images {
    explicit Images(Size size);

    gl::Texture samples;
    /// Layer 0 is each square's past, and layer 1 its colour.
    gl::Texture current;
    gl::Texture previous;
  };

  void recolour(const Shown& next, const Rule& rule);

  gl::ProgramCache programs_;
  gl::Cover cover_;
  std::optional<Images> images_;
  std::optional<Shown> shown_;
  Camera camera_;
  Rect extent_;
  Style style_;
};

/// RGBA bytes, the top row first.
struct Picture {
  Size size;
  std::vector<std::uint8_t> pixels;
};

/// A renderer with a texture of its own to draw to.
class OffscreenRenderer {
 public:
  /// Throws an `InputError` if the driver cannot draw a picture that large.
  const gl::Texture& render(const World& world, const Camera& camera, const Style& style);
  Picture picture(const World& world, const Camera& camera, const Style& style);

 private:
  Renderer renderer_;
  std::optional<gl::Texture> target_;
};

}  // namespace lifescope
