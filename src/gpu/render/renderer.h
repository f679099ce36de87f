#pragma once

#include <memory>
#include <optional>

#include "gpu/render/view_textures.h"
#include "life/picture/paint/rgba.h"
#include "life/picture/picture.h"

namespace lifescope {

class ShaderCompiler;
struct Differences;
struct Shaders;
struct ShaderSet;

/// Draws a world in shaders, in the three steps that life/picture/paint/view.h describes.
/// colour.frag gives each square its colour, and display.frag scales those to the screen. Nothing
/// comes back from the GPU, except in `drawPicture` and when the activity colours look ahead.
class Renderer {
 public:
  /// Where a renderer mostly draws. It can draw to the other too, but a driver may then compile
  /// once more. With `Window`, `update` and `markDifferences` may spoil the window's first pixel.
  enum class Target { Texture, Window };

  /// Has a compiler of its own, which works only while the caller waits.
  Renderer();
  /// Shares `compiler`, and the shaders that it keeps, with others in the same context.
  Renderer(std::shared_ptr<ShaderCompiler> compiler, Target target);

  /// From now on, what needs a shader that is still being compiled in the background is put off.
  /// Meanwhile the picture keeps its old colour mode, its old look or, for a new zoom, its old
  /// cells. Before the first picture, nothing is drawn.
  void neverWaitForShaders() { waitsForShaders_ = false; }
  /// Whether something was put off, so that `update` must be called again.
  bool isBehind() const { return hasOldColours_ || hasOldLook_; }

  /// Brings the colours up to date. It does nothing if nothing that shows has changed.
  /// The `hidden` cells show as dead.
  void update(const World& world, const Camera& camera, const Style& style,
              Patience patience = Patience::Full, const Rect& hidden = {});
  /// Call it after `update`. The cells in which this world, one `side` of two, differs from the
  /// other then stand out, and the rest fade. With null or no differences, nothing is marked.
  void markDifferences(std::shared_ptr<const Differences> differences, std::size_t side);

  /// These three draw the view of the last `update`. `corner` is the view's bottom-left pixel.
  void drawToWindow(Point corner);
  /// The texture is the renderer's own, with the top row first.
  const gl::Texture& drawToTexture();
  /// A picture is kept, so this throws `std::logic_error` while the renderer is behind.
  Picture drawPicture();

 private:
  using ShadersPointer = std::shared_ptr<const Shaders>;

  /// The differences that the texture of marks holds, and the squares that it holds them for.
  struct Marked {
    std::shared_ptr<const Differences> differences;
    std::size_t side = 0;
    Point firstCell;
    SampleWindow window;

    friend bool operator==(const Marked&, const Marked&) = default;
  };

  /// Null if the set is put off. Throws a `MachineError` if the driver rejects it.
  ShadersPointer obtain(const ShaderSet& set) const;
  /// Samples and colours the view in `style_`. False if that is put off.
  bool updateColours(const World& world, Patience patience);
  /// Changes to textures of another size, which hold no palette, icons or marks yet.
  void adopt(ViewTextures textures);
  /// Uploads the colours of the rule's states if they have changed.
  void updatePalette(const Rule& rule);
  void recolour(const World& world, const SampleWindow& window, const Recolouring& step);
  /// Takes the display shader that suits the camera and the marks, and uploads the rule's icons.
  void updateLook();
  /// `firstPixel` is the camera's pixel at the target's (0, 0), and `rowStep` is 1 or -1.
  void draw(Point firstPixel, int rowStep);

  std::shared_ptr<ShaderCompiler> compiler_;
  Target target_;
  ShadersPointer exposureShader_;
  ShadersPointer colourShader_;  ///< For the mode of `style_`.
  ShadersPointer displayShader_;
  Look look_ = Look::Smooth;  ///< With `showsMarks_`, what `displayShader_` was made for.
  bool showsMarks_ = false;

  std::optional<ViewTextures> textures_;
  std::vector<Rgba> paletteTexels_;             ///< As `textures_` holds them.
  std::shared_ptr<const IconSheet> iconSheet_;  ///< The one that `textures_` holds.
  Marked marked_;
  std::optional<gl::Texture> drawn_;  ///< What `drawToTexture` gives.

  ViewHistory history_;
  Camera camera_;
  Rect hidden_;
  Style style_;
  bool waitsForShaders_ = true;
  bool hasOldColours_ = false;
  bool hasOldLook_ = false;
};

}  // namespace lifescope
