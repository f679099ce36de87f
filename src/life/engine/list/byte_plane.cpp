#include "life/engine/list/byte_plane.h"

#include <limits>

#include "life/engine/engine.h"
#include "life/engine/tree_walker.h"

namespace lifescope {

BytePlane::Address BytePlane::addressIn(std::uint32_t chunk, Point cell) const {
  const Point at = cell - chunks_[chunk].corner + Point{kMargin, kMargin};
  return chunk * kChunkBytes + static_cast<Address>(at.y * kPitch + at.x);
}

Point BytePlane::cellAt(Address address) const {
  const Coord at = address % kChunkBytes;
  return chunks_[address / kChunkBytes].corner +
         Point{at % kPitch - kMargin, at / kPitch - kMargin};
}

template <typename Visit>
void BytePlane::forEachChunkIn(const Rect& rect, Visit visit) const {
  forEachPoint(rect.inSquares(kSide), [&](Point key) {
    if (const auto found = numbers_.find(key); found != numbers_.end()) visit(found->second);
  });
}

void BytePlane::grow() {
  constexpr std::size_t kMostChunks = std::numeric_limits<Address>::max() / kChunkBytes;
  // With its entry in `numbers_`.
  constexpr std::uint64_t kBytesEach = 2 * kChunkBytes + sizeof(Chunk) + 64;
  const std::size_t had = chunks_.size();
  const std::size_t count = had + had / 2 + 4;
  if (count > kMostChunks) {
    throw pastBudget(kPatternSubject, count * kBytesEach, kMostChunks * kBytesEach);
  }
  // An array is copied as it grows.
  lease_.resize(count * kBytesEach + had * std::uint64_t{kChunkBytes}, kPatternSubject);
  states_.reserve(count * kChunkBytes);
  flags_.reserve(count * kChunkBytes);
  chunks_.reserve(count);
  free_.reserve(count);
  awake_.reserve(count);
  lease_.tryResize(count * kBytesEach);

  std::array<std::uint8_t, kChunkBytes> flags;
  const Rect own{kMargin, kMargin, kSide, kSide};
  forEachPoint(own.grown(kMargin), [&](Point at) {
    const int inside = own.grown(-1).contains(at) ? 0 : kHasCopies;
    flags[at.y * kPitch + at.x] = static_cast<std::uint8_t>(own.contains(at) ? inside : kIsTaken);
  });
  states_.resize(count * kChunkBytes);
  chunks_.resize(count);
  for (std::size_t chunk = count; chunk-- > had;) {
    flags_.insert(flags_.end(), flags.begin(), flags.end());
    free_.push_back(static_cast<std::uint32_t>(chunk));
  }
}

void BytePlane::reserve(const Rect& rect) {
  forEachPoint(rect.grown(1).inSquares(kSide), [&](Point key) {
    if (numbers_.contains(key)) return;
    if (free_.empty()) grow();
    numbers_.emplace(key, free_.back());
    chunks_[free_.back()] = {.corner = key * kSide};
    free_.pop_back();
  });
}

void BytePlane::releaseEmpty() {
  std::erase_if(numbers_, [&](const auto& entry) {
    static constexpr std::array<State, kChunkBytes> kDead{};
    const std::uint32_t chunk = entry.second;
    const bool isEmpty = !chunks_[chunk].isAwake &&
                         std::equal(kDead.begin(), kDead.end(), &states_[chunk * kChunkBytes]);
    if (isEmpty) free_.push_back(chunk);
    return isEmpty;
  });
  tidyFrom_ = chunkCount() + chunkCount() / 2 + kLeastTidiedChunks;
}

BytePlane::Address* BytePlane::updateCopiesOf(Address address, Address* out) {
  const Point cell = cellAt(address);
  forEachChunkIn(Rect::cell(cell).grown(1), [&](std::uint32_t chunk) {
    if (chunk != address / kChunkBytes) states_[*out++ = addressIn(chunk, cell)] = states_[address];
  });
  return out;
}

std::vector<Rect> BytePlane::pieces() const {
  std::vector<Point> tiles;
  for (const auto& [key, chunk] : numbers_) {
    count(chunk);
    if (chunks_[chunk].population > 0) {
      tiles.push_back(chunks_[chunk].bounds.inSquares(kTileSide).origin());
    }
  }
  return piecesOfTiles(std::move(tiles), {}, kPlane);
}

Grid BytePlane::read(const Rect& rect) const {
  Grid grid(rect, planes_);
  Grid whole({0, 0, kSide, kSide}, planes_);
  forEachChunkIn(rect, [&](std::uint32_t chunk) {
    whole.moveTo(chunks_[chunk].corner);
    const Rect part = whole.area() & rect;
    for (Coord y = part.y; y < part.bottom(); ++y) {
      const State* row = &states_[addressIn(chunk, {whole.area().x, y})];
      for (int plane = 0; plane < planes_; ++plane) {
        *whole.row(plane, y) = TreeWalker::pack(row, plane, kSide);
      }
    }
    grid.copy(whole, part, part.origin());
  });
  return grid;
}

void BytePlane::write(const Grid& cells) {
  reserve(cells.area());
  forEachChunkIn(cells.area().grown(1), [&](std::uint32_t chunk) {
    const Rect part = Rect::at(chunks_[chunk].corner, {kSide, kSide}).grown(1) & cells.area();
    const Grid own = cells.cropped(part);
    for (Coord y = part.y; y < part.bottom(); ++y) {
      std::array<State, 2 * kWordBits> row{};
      for (int plane = 0; plane < own.planes(); ++plane) {
        for (Coord word = 0; word < own.wordsPerRow(); ++word) {
          TreeWalker::unpack(own.row(plane, y)[word], plane, &row[word * kWordBits], kWordBits);
        }
      }
      std::copy_n(row.begin(), part.width, &states_[addressIn(chunk, {part.x, y})]);
    }
    chunks_[chunk].isCounted = false;
    wake(chunk);
  });
}

void BytePlane::wake(std::uint32_t chunk) {
  if (!std::exchange(chunks_[chunk].isAwake, true)) awake_.push_back(chunk);
}

void BytePlane::wakeAll() {
  for (const auto& [key, chunk] : numbers_) wake(chunk);
}

void BytePlane::noteSeen() {
  chunks_[awake_.back()].isAwake = false;
  awake_.pop_back();
}

void BytePlane::count(std::uint32_t chunk) const {
  const Chunk& own = chunks_[chunk];
  if (std::exchange(own.isCounted, true)) return;
  own.population = 0;
  own.bounds = {};
  own.hash = hashIn(mixBits(own.corner.x), own.corner.y);
  for (Coord y = own.corner.y; y < own.corner.y + kSide; ++y) {
    const State* row = &states_[addressIn(chunk, {own.corner.x, y})];
    const Word cells = TreeWalker::occupied(row);
    if (cells == 0) continue;
    own.population += std::popcount(cells);
    const Coord left = std::countr_zero(cells);
    own.bounds =
        own.bounds | Rect{own.corner.x + left, y, kSide - std::countl_zero(cells) - left, 1};
    own.hash = hashIn(own.hash, y);
    for (int plane = 0; plane < planes_; ++plane) {
      own.hash = hashIn(own.hash, TreeWalker::pack(row, plane, kSide));
    }
  }
}

Summary BytePlane::summary() const {
  Summary summary;
  for (const auto& [key, chunk] : numbers_) {
    count(chunk);
    const Chunk& own = chunks_[chunk];
    if (own.population == 0) continue;
    summary.population += own.population;
    summary.bounds = summary.bounds | own.bounds;
    summary.hash += own.hash;
  }
  return summary;
}

}  // namespace lifescope
