#include "life/picture/paint/view.h"

#include <cmath>
#include <glm/common.hpp>

namespace lifescope {
namespace {

/// Far enough to be off any screen, and near enough for a shader's ints and floats.
constexpr Coord kFarAway = 1 << 28;
/// After a longer jump in zoom, the colours start afresh.
constexpr int kMostLevelsRemembered = 12;
/// The generations for which a dead cell may still be said to have just died.
constexpr Generation kLongestAfterglow = 32;
/// The cells that `lookAhead` may copy: in any frame, in a view at rest, and for a film.
constexpr std::uint64_t kQuickLook = 1 << 21;
constexpr std::uint64_t kBriefLook = 1 << 26;
constexpr std::uint64_t kFullLook = 1 << 28;

Look lookOf(const Camera& camera, bool hasIcons) {
  constexpr double kLeastIconPixels = 10;
  if (camera.scale < 2) return Look::Smooth;
  if (camera.tiling.shape == Tiling::Shape::Triangles) return Look::Triangles;
  if (camera.tiling.shape == Tiling::Shape::Hexagons) {
    return camera.scale >= 4 ? Look::Hexagons : Look::Squares;
  }
  return hasIcons && camera.scale >= kLeastIconPixels ? Look::Icons : Look::Squares;
}

}  // namespace

SampleWindow sampleWindowFor(const World& world, const Camera& camera) {
  // A square a hair smaller than a pixel is let pass, so that rounding cannot halve the detail.
  const int level = std::max(0, static_cast<int>(std::ceil(-std::log2(camera.scale) - 0.02)));
  const Coord side = Coord{1} << level;
  const Topology& topology = world.metadata().topology;
  const Rect cells =
      (camera.visibleCells().grown(side) & topology.extent()).moved(-topology.origin());
  return {level, cells.inSquares(side), hasOwnColours(world.metadata().rule)};
}

StateColours stateColoursOf(const Rule& rule) {
  if (hasOwnColours(rule)) return StateColours::FromRule;
  return rule.states() > 2 ? StateColours::Fading : StateColours::None;
}

std::optional<Recolouring> ViewHistory::update(const World& world, const SampleWindow& window,
                                               const Style& style, Patience patience) {
  const Topology& topology = world.metadata().topology;
  Shown next{window,
             topology.origin() + window.cells().origin(),
             topology.extent(),
             world.identity(),
             world.engineAtWork().name,
             world.revision(),
             world.generation(),
             style,
             world.metadata().rule};
  const bool hasSameIcons =
      shown_ && shown_->style.theme == style.theme && shown_->rule == next.rule;
  next.icons = hasSameIcons ? shown_->icons : IconSheet::of(next.rule, *style.theme);
  const bool isAtRest = shown_ && shown_->revision == next.revision && shown_->window == window &&
                        shown_->firstCell == next.firstCell && shown_->style == style;
  const bool wantsLook =
      style.mode == ColourMode::Activity && patience != Patience::None && !window.wantsStates;
  if (isAtRest && (shown_->hasLookedAhead || !wantsLook)) return std::nullopt;
  if (window.squares.empty()) {
    shown_ = next;
    return std::nullopt;
  }

  // A picture from before a jump says nothing of what is busy now, and nor does its afterglow.
  const Generation gap = shown_ ? next.generation - shown_->generation : 0;
  const bool hadJumped = shown_ && shown_->hasJumped && gap == 0;
  if (wantsLook && (gap > 2 || hadJumped)) forget();
  next.hasJumped = !wantsLook && (gap > kLongestAfterglow || hadJumped);
  Recolouring step = stepTo(next);
  if (wantsLook) {
    const std::uint64_t work = workToLookAhead(world, window);
    const std::uint64_t most = patience == Patience::Full ? kFullLook : kBriefLook;
    next.hasLookedAhead = isAtRest || patience == Patience::Full || work <= kQuickLook;
    std::optional<BusySquares> exact;
    if (next.hasLookedAhead && work <= most) exact = lookAhead(world, window);
    step.busyIsFor = exact ? BusyIsFor::AllSquares : BusyIsFor::SquaresWithNoPast;
    step.busy = exact ? std::move(*exact) : busyAsLastProbed(world, window);
  }
  shown_ = next;
  return step;
}

Recolouring ViewHistory::stepTo(const Shown& next) const {
  Recolouring step;
  const bool hasPast = shown_ && shown_->identity == next.identity &&
                       shown_->style.mode == next.style.mode &&
                       shown_->generation <= next.generation &&
                       std::abs(shown_->window.level - next.window.level) <= kMostLevelsRemembered;
  if (!hasPast) return step;
  const int finer = std::min(shown_->window.level, next.window.level);
  const Point moved = next.firstCell - shown_->firstCell;
  const float halvingsPerGeneration = next.style.mode == ColourMode::Trails ? 0.06F : 0.1F;
  step.level = next.window.level - finer;
  step.previousLevel = shown_->window.level - finer;
  // Each engine has its own way to make the signature of a square of several cells.
  step.comparesSamples =
      step.level == step.previousLevel && (finer == 0 || shown_->engine == next.engine);
  step.moved = {std::clamp(moved.x >> finer, -kFarAway, kFarAway),
                std::clamp(moved.y >> finer, -kFarAway, kFarAway)};
  step.previousSize = shown_->window.squares.size();
  step.elapsed = static_cast<float>(next.generation - shown_->generation);
  // Eight bits would round a slow decay to a halt, so each generation also takes off one step.
  step.decay = {std::exp2(-halvingsPerGeneration * step.elapsed),
                std::min(step.elapsed, 1.0F) / 255};
  return step;
}

glm::vec2 ViewHistory::inSquares(const Place& place, glm::dvec2 plusCells) const {
  const double side = std::ldexp(1.0, shown_->window.level);
  return glm::clamp((place - Place{shown_->firstCell} + plusCells) / side, -1e7, 1e7);
}

Projection ViewHistory::projection(const Camera& camera, Point firstPixel, int rowStep) const {
  const double side = std::ldexp(1.0, shown_->window.level);
  const Rect& extent = shown_->extent;
  const Style& style = shown_->style;
  return {.look = lookOf(camera, shown_->icons != nullptr),
          .origin = inSquares(camera.centre,
                              camera.cellsFor(vectorOf(firstPixel) - camera.middlePixel())),
          .stepRight = camera.cellsFor({1, 0}) / side,
          .stepRow = camera.cellsFor({0, rowStep}) / side,
          .pixelsPerSquare = static_cast<float>(camera.scale * side),
          .gridFrom = inSquares({extent.origin()}),
          .gridTo = inSquares({{extent.right(), extent.bottom()}}),
          .lineStrength =
              style.gridLines ? static_cast<float>(glm::smoothstep(5.0, 12.0, camera.scale)) : 0.0F,
          .tenthsOffset = {floorMod(shown_->firstCell.x, 10), floorMod(shown_->firstCell.y, 10)},
          .tenthLine = glm::mix(style.theme->gridLine, style.theme->alive, 0.14F),
          .firstPointsDown = camera.tiling.pointsDown(shown_->firstCell),
          .icons = shown_->icons};
}

}  // namespace lifescope
