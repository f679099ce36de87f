#include "life/picture/paint/painter.h"

#include "life/picture/paint/scaling.h"

namespace lifescope {

Task<> Painter::prepare(const World& world, Camera camera) const {
  SampleWindow window = sampleWindowFor(world, camera);
  if (window.squares.empty()) co_return;
  if (!history_.isEmpty() && history_.window().level == window.level) co_return;
  window.squares = Rect::cell(window.squares.origin());
  const auto isPutOff = [&] {
    SampleList list(true);
    world.cells().sample(window, list);
    return list.isPutOff();
  };
  while (isPutOff()) co_await Progress::waiting("Compiling shaders");
}

void Painter::watch(const World& world, const Camera& camera, const Style& style,
                    Patience patience) {
  const SampleWindow window = sampleWindowFor(world, camera);
  // The history changes only together with the squares that it describes.
  ViewHistory next = history_;
  if (const std::optional<Recolouring> step = next.update(world, window, style, patience)) {
    squares_ = colourSquares(world, window, style, *step, squares_);
  }
  history_ = next;
}

Picture Painter::paint(const World& world, const Camera& camera, const Style& style,
                       Patience patience) {
  watch(world, camera, style, patience);
  Projection projection = history_.projection(camera);
  projection.hasTenthLines = style.tenthLines;
  return scaleToPixels(squares_, projection, camera.viewport, *style.theme);
}

}  // namespace lifescope
