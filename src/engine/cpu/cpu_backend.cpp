#include "engine/cpu/cpu_backend.h"

#include <fmt/format.h>
#include <omp.h>

namespace lifescope {
namespace {

constexpr int kCpuDepth = 15;
constexpr Coord kTileWords = 2 * kTileSide;
/// With one more word on either side, so many tiles fill the widest rows.
constexpr Coord kLongestRun = kWidestRows / 2 - 1;

Coord bufferWords(const TileLayout& layout) {
  return layout.tiles.cells() * layout.planes * kTileWords;
}

}  // namespace

CpuBackend::CpuBackend(const EngineSetup& setup) : layout_(setup, kCpuDepth) {
  for (std::vector<Word>& buffer : buffers_) buffer.resize(bufferWords(layout_));
  setRule(setup.rule);
}

std::uint64_t CpuBackend::bytesFor(const EngineSetup& setup) {
  return 2 * sizeof(Word) * bufferWords(TileLayout(setup, kCpuDepth));
}

std::string CpuBackend::description() {
  const int threads = omp_get_max_threads();
  return fmt::format("{}, {} thread{}", vectorTarget(), threads, threads == 1 ? "" : "s");
}

void CpuBackend::setRule(const Rule& rule) {
  isLife_ = rule == Rule::life();
  circuit_ = compileRule(rule);
}

Word* CpuBackend::wordAt(int buffer, int plane, Point cell) {
  const Coord tile = layout_.indexOf({cell.x >> 7, cell.y >> 7});
  return &buffers_[buffer][(tile * layout_.planes + plane) * kTileWords + 2 * (cell.y & 127) +
                           (cell.x >> 6 & 1)];
}

/// Calls `visit(words, plane, y, column)` for each row of each tile in `area`.
template <typename Visit>
void CpuBackend::forEachTileRow(int buffer, const Rect& area, Visit visit) {
  for (Coord x = 0; x < area.width; x += kTileSide) {
    for (int plane = 0; plane < layout_.planes; ++plane) {
      Word* words = wordAt(buffer, plane, {area.x + x, area.y});
      for (Coord y = area.y; y < area.bottom(); ++y, words += 2) {
        visit(words, plane, y, x / kWordBits);
      }
    }
  }
}

void CpuBackend::store(int buffer, const Grid& tiles) {
  forEachTileRow(buffer, tiles.area(), [&](Word* words, int plane, Coord y, Coord column) {
    std::copy_n(tiles.row(plane, y) + column, 2, words);
  });
}

void CpuBackend::load(int buffer, Grid& tiles) {
  forEachTileRow(buffer, tiles.area(), [&](const Word* words, int plane, Coord y, Coord column) {
    std::copy_n(words, 2, tiles.row(plane, y) + column);
  });
}

void CpuBackend::fillGhosts(int buffer) {
  for (const GhostCopy& copy : layout_.ghosts) {
    const Rect& target = copy.target;
    for (Point at; at.y < target.height;) {
      const Point to = target.origin() + at;
      const Point from = copy.source + copy.stepRight * at.x + copy.stepDown * at.y;
      const Coord inWords = kWordBits - std::max(to.x & 63, from.x & 63);
      const Coord count =
          copy.stepRight == Point{1, 0} ? std::min(target.width - at.x, inWords) : 1;
      for (int plane = 0; plane < layout_.planes; ++plane) {
        putBits(wordAt(buffer, plane, to), to.x & 63, lowBits(count),
                *wordAt(buffer, plane, from) >> (from.x & 63));
      }
      at = at.x + count < target.width ? Point{at.x + count, at.y} : Point{0, at.y + 1};
    }
  }
}

/// Row `halo` of `rows` is the run's first, and word 1 holds its first cells.
void CpuBackend::copyIn(int buffer, const Rect& run, Coord halo, const Rows& rows) {
  const Size stored{layout_.tiles.width * kTileSide, layout_.tiles.height * kTileSide};
  const Coord stride = rows.stride;
  for (const Rect& band : {Rect{run.x, run.y - halo, run.width, halo}, run,
                           Rect{run.x, run.bottom(), run.width, halo}}) {
    const Coord top = floorMod(band.y, stored.height);
    for (int plane = 0; plane < layout_.planes; ++plane) {
      Word* const first = rows.at(plane, band.y - run.y + halo);
      const Word* left = wordAt(buffer, plane, {floorMod(run.x - 1, stored.width), top});
      const Word* right = wordAt(buffer, plane, {run.right() % stored.width, top});
      for (Coord y = 0; y < band.height; ++y) {
        first[y * stride] = left[2 * y];
        first[y * stride + 1 + run.width / kWordBits] = right[2 * y];
      }
      for (Coord x = 0; x < run.width; x += kTileSide) {
        const Word* from = wordAt(buffer, plane, {run.x + x, top});
        Word* to = first + 1 + x / kWordBits;
        for (Coord y = 0; y < band.height; ++y) std::copy_n(from + 2 * y, 2, to + y * stride);
      }
    }
  }
}

void CpuBackend::clipToGrid(const Rect& run, Coord halo, const Rows& rows) const {
  if (!layout_.deadEdges || layout_.area().contains(run.grown(halo))) return;
  std::array<Word, kWidestRows> columns{};
  for (Coord i = 0; i < rows.stride; ++i) {
    const Coord x = run.x + (i - 1) * kWordBits;
    columns[i] = x < 0 ? 0 : lowBits(std::max<Coord>(layout_.size.width - x, 0));
  }
  for (int plane = 0; plane < layout_.planes; ++plane) {
    for (Coord y = run.y - halo; y < run.bottom() + halo; ++y) {
      const Word inside = y >= 0 && y < layout_.size.height ? ~Word{0} : 0;
      Word* words = rows.at(plane, y - run.y + halo);
      for (Coord i = 0; i < rows.stride; ++i) words[i] &= columns[i] & inside;
    }
  }
}

Rows CpuBackend::advanceRun(int buffer, const Rect& run, int generations) {
  thread_local WordBuffer scratch;
  const Coord height = kTileSide + Coord{2} * generations;
  const Coord stride = ceilDiv(run.width / kWordBits + 2, vectorWords()) * vectorWords();
  const Coord planeStride = height * stride;
  Rows from{scratch.reserve(2 * planeStride * layout_.planes), stride, planeStride};
  Rows to{from.at(layout_.planes, 0), stride, planeStride};
  copyIn(buffer, run, generations, from);
  for (int done = 0; done < generations; ++done) {
    clipToGrid(run, generations, from);
    if (isLife_) {
      advanceLife(from, to, done + 1, height - done - 1);
    } else {
      advanceByCircuit(circuit_, (buffer + done) % 2 != 0, from, to, done + 1, height - done - 1);
    }
    std::swap(from, to);
  }
  return {from.at(0, generations) + 1, stride, planeStride};
}

template <typename Take>
void CpuBackend::advanceRuns(int buffer, Tiles tiles, int generations, Take take) {
  std::vector<Coord> starts;
  for (Coord i = 0; i < std::ssize(tiles); ++i) {
    const bool continues = i > 0 && tiles[i] == tiles[i - 1] + 1 &&
                           i - starts.back() < kLongestRun && layout_.tileAt(tiles[i]).x != 0;
    if (!continues) starts.push_back(i);
  }
  const Coord runs = std::ssize(starts);
  starts.push_back(std::ssize(tiles));
#pragma omp parallel for schedule(dynamic, 2) if (runs >= 8)
  for (Coord run = 0; run < runs; ++run) {
    const Coord first = starts[run];
    const Coord end = starts[run + 1];
    Rows rows = advanceRun(buffer, layout_.cellsOf(tiles[first]) | layout_.cellsOf(tiles[end - 1]),
                           generations);
    for (Coord i = first; i < end; ++i, rows.words += 2) take(i, rows);
  }
}

void CpuBackend::step(int buffer, Tiles tiles, int generations) {
  advanceRuns(buffer, tiles, generations, [&](Coord i, const Rows rows) {
    Word* to = wordAt(1 - buffer, 0, layout_.cellsOf(tiles[i]).origin());
    for (int plane = 0; plane < layout_.planes; ++plane) {
      for (Coord y = 0; y < kTileSide; ++y, to += 2) std::copy_n(rows.at(plane, y), 2, to);
    }
  });
}

void CpuBackend::probe(int buffer, Tiles tiles, std::span<SquareMask> restless) {
  advanceRuns(buffer, tiles, 2, [&](Coord i, const Rows rows) {
    const Rect inside = layout_.cellsOf(tiles[i]) & layout_.area();
    std::array<Word, 8> changes{};  // Two words for each row of squares.
    for (int plane = 0; plane < layout_.planes; ++plane) {
      const Word* now = wordAt(buffer, plane, inside.origin());
      for (Coord y = 0; y < inside.height; ++y) {
        for (Coord x = 0; x < 2; ++x) {
          changes[2 * (y >> kSquareLevel) + x] |= now[2 * y + x] ^ rows.at(plane, y)[x];
        }
      }
    }
    restless[i] = 0;
    for (Coord square = 0; square < kSquaresPerTile; ++square) {
      const Coord columns =
          std::clamp<Coord>(inside.width - square % 4 * kSquareSide, 0, kSquareSide);
      if ((changes[square / 2] >> (square % 2 * kSquareSide) & lowBits(columns)) != 0) {
        restless[i] |= static_cast<SquareMask>(1U << square);
      }
    }
  });
}

void CpuBackend::summarise(int buffer, Tiles tiles, std::span<SquareReport> reports) {
  const Coord count = std::ssize(tiles);
#pragma omp parallel for if (count >= 64)
  for (Coord i = 0; i < count; ++i) {
    const Rect cells = layout_.cellsOf(tiles[i]);
    summariseTile(wordAt(buffer, 0, cells.origin()), wordAt(1 - buffer, 0, cells.origin()),
                  layout_.planes, (cells & layout_.area()).size(), &reports[i * kSquaresPerTile]);
  }
}

}  // namespace lifescope
