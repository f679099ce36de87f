#include "engine/tiled/activity.h"

namespace lifescope {
namespace {

/// While nearly everything is busy, probes come less and less often, down to one in this many.
constexpr int kLongestBusyEpoch = 8 * Activity::kEpoch;

}  // namespace

Activity::Activity(const TileLayout& layout)
    : layout_(&layout), active_(layout.tileCount()), listed_(layout.tileCount()) {}

void Activity::activate(const Rect& cells) {
  forEachPoint((cells & layout_->area()).inSquares(kTileSide), [&](Point tile) {
    active_.insert(layout_->indexOf(tile));
    listed_.insert(layout_->indexOf(tile));
  });
}

bool Activity::activateAround(const Rect& cells, Coord reach) {
  const Rect reached = cells.grown(reach);
  activate(reached);
  if (layout_->deadEdges || layout_->area().contains(reached)) return false;
  if (!layout_->canProbeEdges) return true;
  forEachPoint(kAround, [&](Point lap) {
    activate(reached.moved({lap.x * layout_->size.width, lap.y * layout_->size.height}));
  });
  return false;
}

void Activity::activateEdges() {
  const auto [width, height] = layout_->size;
  for (const Rect& edge : {Rect{0, 0, width, 0}, Rect{0, height, width, 0}, Rect{0, 0, 0, height},
                           Rect{width, 0, 0, height}}) {
    activate(edge.grown(kEpoch + 4));
  }
}

// A changed cell can make cells up to two away restless.
void Activity::wake(const Rect& cells) {
  if (active_.isFull()) return;
  if (active_.empty()) generationsLeft_ = kEpoch;
  if (activateAround(cells, kEpoch + 2)) activateEdges();
}

void Activity::takeProbe(std::span<const SquareMask> restless) {
  const std::vector<TileIndex> probed(tiles().begin(), tiles().end());
  active_.clear();
  restlessPlaces_.clear();
  const auto busyLimit = static_cast<std::size_t>(layout_->tileCount()) * 7 / 8;
  bool edgesAreRestless = false;
  for (std::size_t i = 0; i < probed.size() && active_.size() <= busyLimit; ++i) {
    if (!layout_->canProbeEdges && layout_->needsGhosts(probed[i])) edgesAreRestless = true;
    Rect squares;
    for (unsigned mask = restless[i]; mask != 0; mask &= mask - 1) {
      const int square = std::countr_zero(mask);
      squares = squares | Rect::cell({square % 4, square / 4});
    }
    if (squares.empty()) continue;
    const Point corner = layout_->cellsOf(probed[i]).origin();
    restlessPlaces_.push_back(squares.scaled(kSquareSide).moved(corner) & layout_->area());
    if (activateAround(restlessPlaces_.back(), kEpoch)) edgesAreRestless = true;
  }
  if (edgesAreRestless) activateEdges();

  if (active_.size() > busyLimit) {
    for (TileIndex tile = 0; tile < layout_->tileCount(); ++tile) active_.insert(tile);
    listed_.insert(active_.sorted());
    busyEpoch_ = std::min(2 * busyEpoch_, kLongestBusyEpoch);
  } else {
    busyEpoch_ = kEpoch;
  }
  generationsLeft_ = busyEpoch_;
}

void Activity::finishPass(int generations) {
  generationsLeft_ -= generations;
  if (listed_.size() == active_.size()) return;
  listed_.clear();
  listed_.insert(active_.sorted());
}

}  // namespace lifescope
