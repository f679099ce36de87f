// What the two ways to draw a world have in common: `Painter` on the processor, and `Renderer`
// in shaders.
//
// Both draw in three steps. The engine samples the visible cells in squares of 2^level, chosen so
// that a square is at least a pixel; whole squares never alias, and no cell is left out. Each
// square then gets a colour from its sample and its past. Last, those colours are scaled to pixels.
#pragma once

#include <optional>

#include "life/picture/camera.h"
#include "life/picture/paint/busy_squares.h"
#include "life/picture/paint/icon_sheet.h"
#include "life/picture/theme.h"

namespace lifescope {

/// The squares that `camera` shows of `world`.
SampleWindow sampleWindowFor(const World& world, const Camera& camera);

/// How much work the activity colours may do to find out from the cells what is busy.
enum class Patience {
  None,   ///< They only compare with earlier pictures, and never wait for the GPU. For a fast run.
  Brief,  ///< They run a copy of a large view only once the view holds still.
  Full,   ///< They always run a copy, up to a limit on its size.
};

/// What gives the states above 1 their colours.
enum class StateColours { None, Fading, FromRule };
StateColours stateColoursOf(const Rule& rule);

/// Which squares take their activity from `Recolouring::busy`, as shaders/colour.frag numbers them.
enum class BusyIsFor { NoSquare, SquaresWithNoPast, AllSquares };

/// The inputs of the second step, apart from the samples and the style.
struct Recolouring {
  /// The levels of the new and the previous squares, above the finer of the two.
  int level = 0;
  int previousLevel = 0;
  Point moved;        ///< From the previous first square to the new one, at that finer level.
  Size previousSize;  ///< In squares. It is empty if there is no past to use.
  /// Whether the previous densities and signatures can be compared with the new ones.
  bool comparesSamples = false;
  float elapsed = 0;  ///< Generations since the previous colouring.
  /// A trail or a glow is multiplied by x, and then loses y.
  glm::vec2 decay{1, 0};
  BusySquares busy;
  BusyIsFor busyIsFor = BusyIsFor::NoSquare;
};

/// How the coloured squares are scaled to pixels.
enum class Look { Smooth, Squares, Hexagons, Triangles, Icons };

/// The inputs of the third step. Places are counted in squares from the first one sampled, so that
/// floats stay small and exact anywhere on the plane.
struct Projection {
  Look look = Look::Smooth;
  glm::vec2 origin;     ///< The place at the corner of the target's first pixel.
  glm::vec2 stepRight;  ///< From one pixel to the next in a row.
  glm::vec2 stepRow;    ///< From one of the target's rows to the next.
  float pixelsPerSquare = 1;
  glm::vec2 gridFrom;
  glm::vec2 gridTo;
  float lineStrength = 0;  ///< Of the grid lines, from 0 to 1.
  glm::vec2 tenthsOffset;  ///< The first cell's coordinates modulo 10, for the stronger lines.
  Colour tenthLine;
  bool firstPointsDown = false;  ///< For triangles: whether the first one sampled does.
  std::shared_ptr<const IconSheet> icons;
  bool hasTenthLines = true;
};

/// Remembers what the squares' colours stand for, from one picture to the next.
class ViewHistory {
 public:
  /// Notes a new view, whose `window` is from `sampleWindowFor`. Returns nothing if the colours
  /// need not change.
  std::optional<Recolouring> update(const World& world, const SampleWindow& window,
                                    const Style& style, Patience patience);
  /// The next colouring will have no past.
  void forget() { shown_.reset(); }
  bool isEmpty() const { return !shown_; }

  /// These describe the last `update`. There are no icons unless the rule has some.
  const std::shared_ptr<const IconSheet>& icons() const { return shown_->icons; }
  const SampleWindow& window() const { return shown_->window; }
  Point firstCell() const { return shown_->firstCell; }
  glm::vec2 inSquares(const Place& place, glm::dvec2 plusCells = {0, 0}) const;
  /// `firstPixel` is the camera's pixel at the target's (0, 0). `rowStep` is 1 if the target's rows
  /// run down the view, and -1 if up.
  Projection projection(const Camera& camera, Point firstPixel = {}, int rowStep = 1) const;

 private:
  struct Shown {
    SampleWindow window;
    Point firstCell;
    Rect extent;
    std::uint64_t identity = 0;
    std::string_view engine;
    std::uint64_t revision = 0;
    Generation generation = 0;
    Style style;
    Rule rule;
    std::shared_ptr<const IconSheet> icons = {};
    bool hasLookedAhead = false;  ///< Whether `lookAhead` has had its chance at this view.
    bool hasJumped = false;  ///< Whether the last generation shown before this one was long ago.
  };

  Recolouring stepTo(const Shown& next) const;

  std::optional<Shown> shown_;
};

}  // namespace lifescope
