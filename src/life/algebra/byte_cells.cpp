#include "life/algebra/byte_cells.h"

#include "life/core/text.h"
#include "life/engine/engine_factory.h"
#include "life/engine/tree_walker.h"

namespace lifescope {
namespace {

static_assert(std::endian::native == std::endian::little);

void packRow(const State* bytes, Coord count, int plane, Word* words) {
  for (; count >= kWordBits; count -= kWordBits, bytes += kWordBits) {
    *words++ = TreeWalker::pack(bytes, plane, kWordBits);
  }
  for (Coord x = 0; x < count; ++x) *words |= (Word{bytes[x]} >> plane & 1) << x;
}

void unpackRow(const Word* words, Coord count, int plane, State* bytes) {
  for (; count >= kWordBits; count -= kWordBits, bytes += kWordBits, ++words) {
    TreeWalker::unpack(*words, plane, bytes, kWordBits);
  }
  for (Coord x = 0; x < count; ++x) bytes[x] |= static_cast<State>((*words >> x & 1) << plane);
}

}  // namespace

std::vector<Rect> ByteCells::pieces() const {
  if (area_.empty()) return {};
  return piecesUnder({&area_, 1}, area_.origin(), area_);
}

Grid ByteCells::read(const Rect& rect) const {
  const Rect part = rect & area_;
  Grid grid(part, planes_);
  for (int plane = 0; plane < planes_; ++plane) {
    for (Coord y = part.y; y < part.bottom(); ++y) {
      packRow(rows_ + (y - area_.y) * area_.width + (part.x - area_.x), part.width, plane,
              grid.row(plane, y));
    }
  }
  if (part != rect) grid = grid.cropped(rect);
  return grid;
}

void checkArraySize(Size size) {
  const std::uint64_t limit = hostBudget()->limit();
  if (static_cast<std::uint64_t>(size.cells()) <= limit) return;
  throw InputError(Cause::PastMemoryBudget, "an array of {} cells is past the memory budget of {}",
                   sizeText(size), bytesText(limit));
}

Task<ByteArray> byteArrayOf(const CellSource& cells, Rect rect) {
  // Reading so few cells costs less than asking a large world which parts of it hold any.
  constexpr Coord kLongestSideReadWhole = 4096;
  checkArraySize(rect.size());
  ByteArray array{rect.size()};
  // The system gives zeros without touching the pages, and most of a large array may stay so.
  array.rows.reset(static_cast<State*>(std::calloc(std::max<Coord>(rect.size().cells(), 1), 1)));
  if (!array.rows) throw std::bad_alloc();
  if (rect.empty()) co_return array;

  const bool isSmall = std::max(rect.width, rect.height) <= kLongestSideReadWhole;
  const std::vector<Rect> pieces = isSmall ? stripsOf(rect) : cells.piecesIn(rect);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    co_await Progress("Reading cells", i, pieces.size());
    const Rect& piece = pieces[i];
    const Grid grid = cells.read(piece);
    for (Coord y = piece.y; y < piece.bottom(); ++y) {
      State* row = array.rows.get() + (y - rect.y) * rect.width + (piece.x - rect.x);
      for (int plane = 0; plane < grid.planes(); ++plane) {
        unpackRow(grid.row(plane, y), piece.width, plane, row);
      }
    }
  }
  co_return array;
}

}  // namespace lifescope
