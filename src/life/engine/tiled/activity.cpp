#include "life/engine/tiled/activity.h"

namespace lifescope {
namespace {

/// While nearly everything is busy, probes come less and less often, down to one in this many.
constexpr int kLongestBusyInterval = 8 * Activity::kReach;

}  // namespace

void Activity::Claim::clear() {
  slots.clear();
  missing.clear();
  hasEdges = false;
}

Activity::Activity(TileBackend& backend, std::function<void()> onCountsLost)
    : backend_(&backend),
      directory_(&backend.directory()),
      layout_(&backend.layout()),
      onCountsLost_(std::move(onCountsLost)),
      mayHoldCells_(directory_->slotCount()) {}

const SlotList& Activity::tiles() {
  if (!std::exchange(listIsStale_, false)) return list_;
  if (std::vector<Slot> slots = active_.sorted(); slots != *list_) list_ = listOf(std::move(slots));
  return list_;
}

const SlotList& Activity::haloTiles() {
  if (haloList_) return haloList_;
  SlotSet halo;
  for (Slot slot = 0; layout_->reachesFar() && slot < directory_->slotCount(); ++slot) {
    if (layout_->holdsHalo(directory_->tileOf(slot))) halo.insert(slot);
  }
  for (const Slot slot : layout_->halo.empty() ? std::span<const Slot>() : active_.members()) {
    if (!layout_->needsHalo(directory_->tileOf(slot))) continue;
    for (const Slot near : directory_->around(slot)) {
      if (directory_->isInUse(near) && layout_->holdsHalo(directory_->tileOf(near))) {
        halo.insert(near);
      }
    }
  }
  return haloList_ = listOf(halo.sorted());
}

std::vector<Slot> Activity::occupiedTiles() const {
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < std::ssize(mayHoldCells_); ++slot) {
    if (mayHoldCells_[slot] != 0) slots.push_back(slot);
  }
  return slots;
}

std::vector<Rect> Activity::restlessPlaces() const {
  std::vector<Rect> places;
  if (!lastProbe_ || !lastProbe_->findings) return places;
  for (std::size_t i = 0; i < lastProbe_->tiles->size(); ++i) {
    const TileFinding finding = (*lastProbe_->findings)[i];
    if (!finding.isRestless()) continue;
    const Point corner = directory_->tileOf((*lastProbe_->tiles)[i]) * kTileSide;
    places.push_back(finding.restlessCells().moved(corner) & layout_->area);
  }
  return places;
}

bool Activity::isNearlyAll(std::size_t tiles) const {
  return !layout_->isSparse() && tiles > static_cast<std::size_t>(directory_->slotCount()) * 7 / 8;
}

void Activity::claimTile(Point tile) {
  if (const Slot slot = directory_->find(tile); slot != kNoSlot) {
    claim_.slots.insert(slot);
  } else {
    claim_.missing.push_back(tile);
  }
}

void Activity::claimCells(const Rect& cells) {
  forEachPoint((cells & layout_->area).inSquares(kTileSide), [&](Point tile) {
    claimTile(tile);
    for (const Point other : layout_->seamOf(tile)) claimTile(other);
  });
}

void Activity::claimAround(const Rect& cells, Coord reach) {
  const Rect reached = cells.grown(reach);
  claimCells(reached);
  const Topology& topology = layout_->topology;
  if (!topology.joinsEdges() || layout_->area.contains(reached)) return;
  const Coord width = topology.size.width;
  const Coord height = topology.size.height;
  if (topology.isPlainTorus()) {
    forEachPoint(kAround, [&](Point lap) {
      claimCells(reached.moved({lap.x * width, lap.y * height}));
    });
  } else if (!std::exchange(claim_.hasEdges, true)) {
    // Where a mirrored or shifted edge leads is not worth working out, so all edges are claimed.
    for (const Rect& edge : {Rect{0, 0, width, 0}, Rect{0, height, width, 0}, Rect{0, 0, 0, height},
                             Rect{width, 0, 0, height}}) {
      claimCells(edge.grown(wakingReach_ + 2));
    }
  }
}

void Activity::claimAroundQuarters(Slot slot, TileFinding finding) {
  const Point tile = directory_->tileOf(slot);
  // Edges and seams are within three tiles. Further in, the directory knows the neighbours.
  if (reach_ > kReach || !layout_->area.contains(cellsOfTile(tile).grown(3 * kTileSide))) {
    claimAround(finding.restlessCells().moved(tile * kTileSide) & layout_->area, reach_);
    return;
  }
  // A quarter reaches just the four tiles that meet at its outer corner.
  static_assert(kReach == TileFinding::kQuarterSide);
  unsigned reached = 0;
  finding.forEachRestlessQuarter(
      [&](Point quarter) { reached |= 0b011'011U << (3 * quarter.y + quarter.x); });
  const TileDirectory::Around around = directory_->around(slot);
  for (int i = 0; i < 9; ++i) {
    if ((reached >> i & 1) == 0) continue;
    if (directory_->isInUse(around[i])) {
      claim_.slots.insert(around[i]);
    } else {
      claim_.missing.push_back(tile + Point{i % 3 - 1, i / 3 - 1});
    }
  }
}

void Activity::reserveSlots(std::uint64_t more) {
  if (more > 0 && backend_->reserve(directory_->slotCountWith(more))) onCountsLost_();
}

void Activity::reserveClaim() {
  std::vector<Point>& missing = claim_.missing;
  std::sort(missing.begin(), missing.end());
  missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
  reserveSlots(missing.size());
}

void Activity::takeMissing() {
  for (const Point tile : claim_.missing) claim_.slots.insert(directory_->take(tile));
  mayHoldCells_.resize(directory_->slotCount());
}

void Activity::reserveAround(std::span<const Rect> places) {
  if (!layout_->isSparse()) return;
  // What can never fit is refused before its tiles are listed.
  backend_->checkBudgetFor(areaOf(places) / (kTileSide * kTileSide));
  claim_.clear();
  for (const Rect& place : places) claimAround(place, wakingReach_);
  reserveClaim();
}

void Activity::wake(std::span<const Rect> places) {
  if (places.empty()) return;
  claim_.clear();
  for (const Rect& place : places) claimAround(place, wakingReach_);
  reserveClaim();
  takeMissing();
  backend_->updateDirectory(directory_->takeChanges());

  const std::size_t before = active_.size();
  active_.insert(claim_.slots.members());
  if (probe_) wokenSinceProbe_.insert(claim_.slots.members());
  if (before == 0) generationsLeft_ = interval_;
  if (active_.size() == before) return;
  // With every tile active, a probe can only save work, and a short run is spared its shader.
  const bool isAll =
      !layout_->isSparse() && std::ssize(active_.members()) == directory_->slotCount();
  if (isAll && !probe_) generationsLeft_ = 2 * interval_;
  listIsStale_ = true;
  listHasRun_ = false;
  haloList_.reset();
}

bool Activity::needsProbeBefore(int generations) const {
  return !probe_ &&
         generationsLeft_ - generations <= std::min(backend_->probeLead(), interval_ / 4);
}

void Activity::beginPass() {
  if (std::exchange(listHasRun_, true)) return;
  for (const Slot slot : active_.members()) noteCellsIn(slot);
}

void Activity::finishPass(int generations, bool probed) {
  generationsLeft_ -= generations;
  if (probe_) probe_->age += generations;
  if (probed) probe_ = Probe{tiles()};
}

void Activity::takeFindings(Deadline deadline) {
  if (!probe_) return;
  if (!probe_->findings) probe_->findings = backend_->takeFindings(deadline);
  if (!probe_->findings) return;
  // Under a range wider than a tile, the shader reaches a far tile through the neighbours of those
  // between. So every tile with cells counts as restless, which keeps all tiles near it in slots.
  for (TileFinding& finding :
       layout_->reachesFar() ? *probe_->findings : std::span<TileFinding>()) {
    if (!finding.isEmpty()) finding.bits = TileFinding::kAllRestless;
  }
  apply(*probe_, *probe_->findings);
  lastProbe_ = std::exchange(probe_, std::nullopt);
  wokenSinceProbe_.clear();
  if (layout_->isSparse() && backend_->wouldShrinkTo(directory_->slotsInUse())) compactSlots();
}

void Activity::compactSlots() {
  TileDirectory directory(*layout_);
  std::vector<Slot> kept{TileDirectory::kEmptySlot};
  std::vector<Slot> renumbered(directory_->slotCount(), kNoSlot);
  std::vector<std::uint8_t> mayHoldCells{0};
  SlotSet active;
  for (Slot slot = 0; slot < directory_->slotCount(); ++slot) {
    if (!directory_->isInUse(slot)) continue;
    kept.push_back(slot);
    renumbered[slot] = directory.take(directory_->tileOf(slot));
    mayHoldCells.push_back(mayHoldCells_[slot]);
    if (active_.contains(slot)) active.insert(renumbered[slot]);
  }
  std::vector<Slot> probed;
  std::vector<TileFinding> findings;
  for (std::size_t i = 0; lastProbe_ && lastProbe_->findings && i < lastProbe_->tiles->size();
       ++i) {
    const Slot slot = renumbered[(*lastProbe_->tiles)[i]];
    if (slot == kNoSlot) continue;
    probed.push_back(slot);
    findings.push_back((*lastProbe_->findings)[i]);
  }
  Probe probe{listOf(std::move(probed)), 0, std::move(findings)};
  const std::vector<Slot> changes = directory.takeChanges();
  if (!backend_->shrink(listOf(std::move(kept)))) return;

  *directory_ = std::move(directory);
  mayHoldCells_ = std::move(mayHoldCells);
  active_ = std::move(active);
  lastProbe_ = std::move(probe);
  claim_ = {};
  listIsStale_ = true;
  haloList_.reset();
  try {
    backend_->updateDirectory(changes);
    onCountsLost_();
  } catch (const std::bad_alloc&) {
    throw CellsLost("memory ran out while tiles were moved");
  }
}

void Activity::apply(const Probe& probe, std::span<const TileFinding> findings) {
  const std::vector<Slot>& probed = *probe.tiles;
  const auto restless = std::ranges::count_if(findings, &TileFinding::isRestless);
  claim_.clear();
  if (!isNearlyAll(restless)) {
    for (std::size_t i = 0; i < probed.size(); ++i) {
      if (findings[i].isRestless()) claimAroundQuarters(probed[i], findings[i]);
    }
    claim_.slots.insert(wokenSinceProbe_.members());
  }
  const bool isBusy = isNearlyAll(std::max<std::size_t>(restless, claim_.slots.size()));
  busyInterval_ = isBusy ? std::min(2 * busyInterval_, kLongestBusyInterval) : interval_;
  if (!isBusy || std::ssize(active_.members()) < directory_->slotCount()) {
    for (Slot slot = 0; isBusy && slot < directory_->slotCount(); ++slot) claim_.slots.insert(slot);
    reserveClaim();
    takeMissing();
    std::swap(active_, claim_.slots);
    std::vector<Slot> empty;
    for (std::size_t i = 0; i < probed.size(); ++i) {
      if (findings[i].isEmpty() && !active_.contains(probed[i])) empty.push_back(probed[i]);
    }
    releaseEmpty(empty);
    listIsStale_ = true;
    listHasRun_ = false;
    haloList_.reset();
  }
  generationsLeft_ = busyInterval_ - probe.age;
}

void Activity::releaseEmpty(std::span<const Slot> settled) {
  for (const Slot slot : settled) occupiedCount_ -= std::exchange(mayHoldCells_[slot], 0);
  if (!layout_->isSparse()) return;
  const auto isNeeded = [&](Point tile) {
    const Slot slot = directory_->find(tile);
    return slot != kNoSlot && (mayHoldCells(slot) || active_.contains(slot));
  };
  for (const Slot slot : settled) {
    const std::vector<Point> seam = layout_->seamOf(directory_->tileOf(slot));
    if (std::ranges::any_of(seam, isNeeded)) continue;
    // A tile of a seam has halo cells left over, which would come alive in the slot's next tile.
    for (int buffer = 0; buffer < 2 && !seam.empty(); ++buffer) {
      backend_->store(buffer, {&slot, 1}, Grid(cellsOfTile({}), layout_->planes));
    }
    directory_->release(slot);
  }
  backend_->updateDirectory(directory_->takeChanges());
}

}  // namespace lifescope
