#include "life/engine/cpu/cpu_backend.h"

#include <fmt/format.h>

#include <atomic>

#include "life/core/count_text.h"
#include "life/engine/cpu/cpu_copy.h"
#include "life/engine/cpu/lane_run.h"
#include "life/engine/cpu/workers.h"
#include "life/rules/rule.h"

namespace lifescope {
namespace {

constexpr int kCpuDepth = kHaloColumns - 1;

std::uint64_t hostBytes(const TileLayout& layout, std::uint64_t slots) {
  return TilePool::roundedUp(slots) *
         (TilePool::bytesPerSlot(layout.planes) + HostCounts::kBytesPerSlot +
          (layout.isSparse() ? TileDirectory::kBytesPerSlot : 0));
}

/// Calls `visit(words, plane, y)` for each row of a tile.
template <typename Visit>
void forEachTileRow(Word* words, int planes, Visit visit) {
  for (int plane = 0; plane < planes; ++plane) {
    for (Coord y = 0; y < kTileSide; ++y, words += 2) visit(words, plane, y);
  }
}

}  // namespace

CpuBackend::CpuBackend(const EngineSetup& setup, MemoryLease lease)
    : TileBackend(TileLayout(setup, kCpuDepth), std::move(lease)),
      pool_(layout().planes),
      rule_(setup.rule) {
  pool_.grow(directory().slotCount());
  setRule(setup.rule);
}

std::uint64_t CpuBackend::bytesFor(const EngineSetup& setup) {
  const TileLayout layout(setup, kCpuDepth);
  return hostBytes(layout, layout.isSparse() ? 1 : layout.tiles.cells());
}

std::string CpuBackend::description() {
  return fmt::format("{}, {}", vectorTarget(), countOf(workerCount(), "thread"));
}

bool CpuBackend::reserve(std::uint64_t slots) {
  if (slots <= pool_.capacity()) return false;
  lease().resize(hostBytes(layout(), slots), kPatternSubject);
  pool_.grow(slots);
  return false;
}

// A huge page is taken whole, which would waste memory on a large grid with few cells.
void CpuBackend::expectTiles(std::uint64_t tiles) {
  if (2 * tiles >= pool_.capacity()) pool_.expectFullUse();
}

// The same list of slots may now stand for other tiles, or for tiles with other neighbours.
void CpuBackend::updateDirectory(std::span<const Slot> changed) {
  if (!changed.empty()) orderedList_.reset();
}

void CpuBackend::setRule(const Rule& rule) {
  CpuRule made(rule);
  const RuleTree* tree = made.compiled->tree();
  tree_ = tree != nullptr ? std::optional(CpuTree(*tree)) : std::nullopt;
  rule_ = std::move(made);
  const RangeKernel* kernel = rule_.compiled->range();
  range_ = kernel != nullptr ? std::optional(CpuRange(*kernel)) : std::nullopt;
}

void CpuBackend::store(int buffer, std::span<const Slot> slots, const Grid& row) {
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i] == kNoSlot) continue;
    forEachTileRow(pool_.words(buffer, slots[i]), pool_.planes(),
                   [&](Word* words, int plane, Coord y) {
                     std::copy_n(row.row(plane, row.area().y + y) + 2 * i, 2, words);
                   });
    pool_.findOccupied(buffer, slots[i]);
  }
}

void CpuBackend::load(int buffer, std::span<const Slot> slots, Grid& row) {
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i] == kNoSlot || pool_.occupied(buffer, slots[i]).rows.empty()) continue;
    forEachTileRow(pool_.words(buffer, slots[i]), pool_.planes(),
                   [&](Word* words, int plane, Coord y) {
                     std::copy_n(words, 2, row.row(plane, row.area().y + y) + 2 * i);
                   });
  }
}

void CpuBackend::storeFrozen(int buffer, std::span<const Slot> slots, const FrozenTiles& frozen,
                             std::size_t first) {
  forEachInParallel(slots.size(), [&](std::size_t i) {
    std::copy_n(frozen.words(first + i), frozen.wordsPerTile(), pool_.words(buffer, slots[i]));
    pool_.findOccupied(buffer, slots[i]);
  });
}

std::unique_ptr<CellCopy> CpuBackend::startCopy(int buffer, const SlotList& tiles) {
  return std::make_unique<CpuCopy>(pool_, directory(), buffer, *tiles);
}

void CpuBackend::copyHalo(int buffer, Slot slot, const HaloCopy& copy) {
  const Point tile = directory().tileOf(slot);
  const Point fromModel = tile - layout().inModel(tile);
  const Rect target = copy.target & cellsOfTile(layout().inModel(tile));
  if (target.empty()) return;
  const auto wordAt = [&](Slot holder, int plane, Point cell) {
    return pool_.words(buffer, holder) + plane * TilePool::kPlaneWords + 2 * (cell.y & 127) +
           (cell.x >> 6 & 1);
  };
  // It goes through the target in boxes that are at most a word wide, and come from one tile.
  for (Point to = target.origin(); to.x < target.right();) {
    const Point along = to - copy.target.origin();
    const Point from = copy.source + copy.stepRight * along.x + copy.stepDown * along.y;
    const Slot source = directory().find(Point{from.x >> 7, from.y >> 7} + fromModel);
    const Coord inWords = kWordBits - std::max(to.x & 63, from.x & 63);
    const bool isUpright = copy.stepRight == Point{1, 0};
    const Coord width = isUpright ? std::min(target.right() - to.x, inWords) : 1;
    const Coord inTile = copy.stepDown.y > 0 ? kTileSide - (from.y & 127) : (from.y & 127) + 1;
    const Coord height = copy.stepDown.x == 0 ? std::min(target.bottom() - to.y, inTile) : 1;
    for (int plane = 0; plane < pool_.planes(); ++plane) {
      Word* const words = wordAt(slot, plane, to);
      const Word* const sources = wordAt(source, plane, from);
      for (Coord y = 0; y < height; ++y) {
        putBits(words + 2 * y, to.x & 63, lowBits(width),
                sources[2 * y * copy.stepDown.y] >> (from.x & 63));
      }
    }
    to = to.y + height < target.bottom() ? Point{to.x, to.y + height}
                                         : Point{to.x + width, target.y};
  }
}

void CpuBackend::fillHalo(int buffer, const SlotList& tiles) {
  for (const Slot slot : *tiles) {
    for (const HaloCopy& copy : layout().halo) copyHalo(buffer, slot, copy);
    pool_.findOccupied(buffer, slot);
  }
}

const std::vector<CpuBackend::Listed>& CpuBackend::inReadingOrder(const SlotList& list) {
  if (orderedList_ == list) return ordered_;
  std::vector<std::pair<Point, std::int32_t>> places;
  places.reserve(list->size());
  for (const Slot slot : *list) {
    places.emplace_back(directory().tileOf(slot), static_cast<std::int32_t>(places.size()));
  }
  if (layout().isSparse()) {
    std::sort(places.begin(), places.end(),
              [](const auto& a, const auto& b) { return a.first < b.first; });
  }
  orderedList_.reset();
  ordered_.clear();
  for (const auto& [tile, position] : places) {
    const bool follows = !ordered_.empty() && tile == ordered_.back().tile + Point{1, 0};
    ordered_.push_back({tile, directory().around((*list)[position]), position, follows});
  }
  orderedList_ = list;
  return ordered_;
}

template <typename Work>
void CpuBackend::timed(const Slice& tiles, int generations, Work work) {
  const auto start = Clock::now();
  work();
  const double seconds = secondsSince(start);
  seconds_ += seconds;
  lastSliceSeconds_ = seconds;
  const double amount = WorkRate::workOf(tiles.size(), generations);
  if (rate_.isWorthTiming(amount) || seconds > WorkRate::kSliceSeconds) rate_.note(amount, seconds);
}

template <typename Work>
void CpuBackend::forEachShare(const Slice& tiles, int generations, std::size_t size, Work work) {
  const std::span<const Listed> all =
      std::span(inReadingOrder(tiles.list)).subspan(tiles.first, tiles.size());
  const std::size_t shares = (all.size() + size - 1) / size;
  const auto workOn = [&](std::size_t share) {
    work(all.subspan(share * size, std::min(size, all.size() - share * size)));
  };
  // A slice is much like the last, so after a long one the helpers are woken without a trial.
  constexpr double kSecondsForEachThread = 60e-6;
  const auto threads = static_cast<unsigned>(
      std::min<double>(lastSliceSeconds_ / kSecondsForEachThread,
                       static_cast<double>(std::min<std::size_t>(shares, workerCount()))));
  timed(tiles, generations, [&] {
    if (threads < std::max(workerCount(), 2U)) return forEachInParallel(shares, workOn);
    std::atomic<std::size_t> next = 0;
    forEachAtOnce(threads, [&](std::size_t /*seat*/) {
      for (std::size_t share = next++; share < shares; share = next++) workOn(share);
    });
  });
}

bool CpuBackend::isNearDeadEdge(Point tile) const {
  return layout().deadEdges && !layout().area.contains(cellsOfTile(tile).grown(kHaloColumns));
}

template <typename Take>
void CpuBackend::advanceShare(int buffer, std::span<const Listed> share, int generations,
                              Take take) {
  TileRun run(pool_, directory(), rule_, buffer, generations);
  LaneRun lanes(pool_, rule_, buffer, generations);
  // LifeHistory has a kernel of its own only for whole tiles.
  const bool suitsLanes = rule_.native != NativeRule::LifeHistory;
  const auto finishRunBefore = [&](std::size_t next) {
    const std::size_t size = run.size();
    if (size > 0) run.advance();
    for (std::size_t i = 0; i < size; ++i) take(share[next - size + i], run.rows(), run.result(i));
  };
  for (std::size_t i = 0; i < share.size(); ++i) {
    const TileDirectory::Around& around = share[i].around;
    const NearCells near = pool_.cellsNear(buffer, around, generations);
    if (near.rows.empty()) take(share[i], RowSpan{}, Rows{});
    const bool isTaken = near.rows.empty() || (suitsLanes && !isNearDeadEdge(share[i].tile) &&
                                               lanes.tryToAdd(i, around, near));
    if (isTaken || !share[i].followsWestNeighbour || !run.isWorthAdding(near.rows)) {
      finishRunBefore(i);
    }
    if (!isTaken) run.add(around, near.rows);
  }
  finishRunBefore(share.size());
  lanes.finish(
      [&](std::size_t i, RowSpan rows, const Rows& result) { take(share[i], rows, result); });
}

template <typename Take>
void CpuBackend::advanceTiles(int buffer, const Slice& tiles, int generations, Take take) {
  if (range_ || tree_) {
    // Such a tile is so much work that even a few are worth sharing out.
    forEachShare(tiles, generations, range_ ? 4 : 1, [&](std::span<const Listed> share) {
      thread_local std::array<Word, 8 * TilePool::kPlaneWords> words;
      const Rows next{words.data(), 2, TilePool::kPlaneWords};
      for (const Listed& tile : share) {
        const RowSpan rows =
            range_ ? advanceRangeTile(*range_, pool_, directory(), buffer, tile.slot(), next)
                   : advanceTreeTile(*tree_, pool_, directory(), buffer, tile.slot(), generations,
                                     next);
        take(tile, rows, next);
      }
    });
    return;
  }
  // Small shares spread evenly over threads. Work that is too short for that goes in large ones,
  // whose windows fill the lanes better.
  constexpr double kShortSliceSeconds = 40e-6;
  const std::size_t size =
      lastSliceSeconds_ < kShortSliceSeconds ? LaneRun::kMostTiles : 4 * TileRun::kMostTiles;
  forEachShare(tiles, generations, size, [&](std::span<const Listed> share) {
    advanceShare(buffer, share, generations, take);
  });
}

void CpuBackend::step(int buffer, const Slice& tiles, int generations) {
  advanceTiles(buffer, tiles, generations,
               [&](const Listed& tile, RowSpan rows, const Rows& result) {
                 const RowSpan old = pool_.occupied(1 - buffer, tile.slot()).rows;
                 if (rows.empty() && old.empty()) return;
                 if (rows.empty()) rows = {old.end, old.end};
                 for (int plane = 0; plane < pool_.planes(); ++plane) {
                   Word* to = pool_.words(1 - buffer, tile.slot()) + plane * TilePool::kPlaneWords;
                   for (Coord y = old.first; y < std::min(old.end, rows.first); ++y) {
                     to[2 * y] = to[2 * y + 1] = 0;
                   }
                   for (Coord y = rows.first; y < rows.end; ++y) {
                     std::copy_n(result.at(plane, y), 2, to + 2 * y);
                   }
                   for (Coord y = std::max(old.first, rows.end); y < old.end; ++y) {
                     to[2 * y] = to[2 * y + 1] = 0;
                   }
                 }
                 pool_.findOccupied(1 - buffer, tile.slot(), rows);
               });
}

TileFinding CpuBackend::compare(int buffer, Slot slot, RowSpan rows, const Rows& next) {
  const RowSpan anywhere = rows | pool_.occupied(0, slot).rows | pool_.occupied(1, slot).rows;
  if (anywhere.empty()) return {};
  const Rect cells = cellsOfTile(directory().tileOf(slot));
  const Rect inside = (cells & layout().area).moved(-cells.origin());
  if (inside.empty()) return {};
  const RowSpan looked = anywhere & RowSpan::of(0, inside.bottom());
  const std::array columns{lowBits(inside.right()),
                           lowBits(std::max<Coord>(inside.right() - kWordBits, 0))};
  std::array<Word, 4> changes{};  // In each quarter.
  Word occupied = 0;
  for (int plane = 0; plane < pool_.planes(); ++plane) {
    const Word* now = pool_.words(buffer, slot) + plane * TilePool::kPlaneWords;
    const Word* last = pool_.words(1 - buffer, slot) + plane * TilePool::kPlaneWords;
    for (Coord y = looked.first; y < looked.end; ++y) {
      const bool isComputed = y >= rows.first && y < rows.end;
      for (Coord x = 0; x < 2; ++x) {
        changes[y / TileFinding::kQuarterSide * 2 + x] |=
            (last[2 * y + x] ^ (isComputed ? next.at(plane, y)[x] : 0)) & columns[x];
        occupied |= (now[2 * y + x] | last[2 * y + x]) & columns[x];
      }
    }
  }
  TileFinding finding{occupied != 0 ? TileFinding::kHasCells : std::uint8_t{0}};
  for (Coord quarter = 0; quarter < 4; ++quarter) {
    if (changes[quarter] != 0) finding.bits |= TileFinding::restlessBit(quarter);
  }
  return finding;
}

void CpuBackend::probe(int buffer, const Slice& tiles) {
  findings_.resize(tiles.list->size());
  advanceTiles(buffer, tiles, 1, [&](const Listed& tile, RowSpan rows, const Rows& result) {
    findings_[tile.position] = compare(buffer, tile.slot(), rows, result);
  });
}

void CpuBackend::count(int buffer, const Slice& tiles) {
  timed(tiles, 1, [&] { counts_.count(buffer, tiles); });
}

std::optional<TileTotals> CpuBackend::takeTotals(Deadline /*deadline*/) {
  const TileTotals totals = totals_.front();
  totals_.pop_front();
  return totals;
}

bool CpuBackend::sample(int buffer, const SampleWindow& window, SampleTarget& target) {
  if (window.level < (window.wantsStates ? kTileLevel : kSquareLevel)) return false;
  counts_.sample(buffer, window, target);
  return true;
}

}  // namespace lifescope
