#include "life/engine/cpu/cpu_copy.h"

#include "life/engine/cpu/workers.h"

namespace lifescope {

CpuCopy::CpuCopy(TilePool& pool, const TileDirectory& directory, int buffer,
                 std::span<const Slot> slots)
    : pool_(&pool), directory_(&directory), buffer_(buffer) {
  std::vector<Point> tiles;
  for (const Slot slot : slots) {
    if (pool.occupied(buffer, slot).rows.empty()) continue;
    const Point tile = directory.tileOf(slot);
    if (!hasSpareCells(tile) || !withoutSpareCells(tile).isBlank()) tiles.push_back(tile);
  }
  // The slots of a bounded grid are in reading order already.
  if (directory.layout().isSparse()) std::sort(tiles.begin(), tiles.end());
  frozen_ = std::make_shared<FrozenTiles>(directory.layout(), std::move(tiles));
}

Grid CpuCopy::withoutSpareCells(Point tile) const {
  Grid whole(cellsOfTile(tile), pool_->planes());
  std::copy_n(pool_->words(buffer_, directory_->find(tile)), whole.words().size(),
              whole.words().begin());
  return whole.cropped(whole.area() & directory_->layout().area).cropped(whole.area());
}

void CpuCopy::copyTile(std::size_t index) {
  const Point tile = frozen_->tiles()[index];
  if (hasSpareCells(tile)) {
    std::ranges::copy(withoutSpareCells(tile).words(), frozen_->words(index));
  } else {
    std::copy_n(pool_->words(buffer_, directory_->find(tile)), frozen_->wordsPerTile(),
                frozen_->words(index));
  }
}

std::optional<FrozenCells> CpuCopy::work(Deadline deadline) {
  const std::size_t total = frozen_->tiles().size();
  while (done_ < total) {
    const std::size_t count = std::min(total - done_, frozen_->tilesPerSlice());
    forEachInParallel(count, [&](std::size_t i) { copyTile(done_ + i); });
    done_ += count;
    if (done_ < total && Clock::now() >= deadline) return std::nullopt;
  }
  return FrozenCells{frozen_, frozen_->bytes()};
}

}  // namespace lifescope
