#include <fmt/format.h>

#include <array>
#include <map>
#include <unordered_map>

#include "formats/writers/writers.h"
#include "rules/rule_text.h"

namespace lifescope {
namespace {

constexpr int kTileLevel = 7;
static_assert(Coord{1} << kTileLevel == kTileSide);

/// Writes each distinct square once, and gives it its number.
class QuadWriter {
 public:
  QuadWriter(ByteSink& sink, bool multiState) : sink_(&sink), multiState_(multiState) {}

  std::uint64_t writeSquare(const Grid& grid, Point corner, int level) {
    if (level == 0) return grid.get(corner);
    if (level == 3 && !multiState_) return writeLeaf(grid, corner);
    std::array<std::uint64_t, 4> parts{};
    forEachPoint({0, 0, 2, 2}, [&](Point quarter) {
      parts[2 * quarter.y + quarter.x] =
          writeSquare(grid, corner + quarter * (Coord{1} << (level - 1)), level - 1);
    });
    return writeBranch(level, parts);
  }

  std::uint64_t writeBranch(int level, const std::array<std::uint64_t, 4>& parts) {
    if (parts == std::array<std::uint64_t, 4>{}) return 0;
    return numberOf(fmt::format("{} {} {} {} {}\n", level, parts[0], parts[1], parts[2], parts[3]));
  }

 private:
  std::uint64_t writeLeaf(const Grid& grid, Point corner) {
    std::string line;
    for (Coord y = corner.y; y < corner.y + 8; ++y) {
      for (Word bits = takeBits(grid.row(0, y), corner.x - grid.area().x, 8); bits != 0;
           bits >>= 1) {
        line += (bits & 1) != 0 ? '*' : '.';
      }
      line += '$';
    }
    const std::size_t last = line.rfind('*');
    return last == std::string::npos ? 0 : numberOf(line.substr(0, last + 2) + '\n');
  }

  std::uint64_t numberOf(std::string line) {
    const auto [entry, isNew] = numbers_.try_emplace(std::move(line), numbers_.size() + 1);
    if (isNew) sink_->write(entry->first);
    return entry->second;
  }

  ByteSink* sink_;
  bool multiState_;
  std::unordered_map<std::string, std::uint64_t> numbers_;
};

}  // namespace

Task<> writeMacrocell(ByteSink& sink, const Metadata& metadata, const CellSource& cells,
                      Detail detail) {
  const bool bare = detail == Detail::Bare;
  std::string head = fmt::format("[M2] (lifescope)\n#R {}{}\n", ruleText(metadata.rule),
                                 bare ? "" : topologySuffix(metadata.topology));
  if (!bare && metadata.generation != 0) head += fmt::format("#G {}\n", metadata.generation);
  sink.write(head + descriptionLines(metadata.description, "#N ", "#O ", "#C "));

  // The four quarters of the root meet at this cell.
  const Point centre = bare ? cells.bounds().centre() : Point{0, 1};
  std::map<Point, std::uint64_t> squares;
  for (const Rect& piece : cells.pieces()) {
    forEachPoint(piece.moved(-centre).inSquares(kTileSide), [&](Point key) { squares[key] = 0; });
  }
  QuadWriter writer(sink, metadata.rule.states > 2);
  std::size_t done = 0;
  for (auto& [key, number] : squares) {
    co_await Progress("Writing", done++, squares.size());
    const Grid tile = cells.read(Rect::cell(key).scaled(kTileSide).moved(centre));
    if (!tile.isBlank()) number = writer.writeSquare(tile, tile.area().origin(), kTileLevel);
  }

  // Joins squares four at a time until those around the centre are all that is left.
  for (int level = kTileLevel + 1;; ++level) {
    const bool isRoot = std::ranges::all_of(squares, [](const auto& square) {
      return Rect{-1, -1, 2, 2}.contains(square.first);
    });
    std::map<Point, std::array<std::uint64_t, 4>> parents;
    for (const auto& [key, number] : squares) {
      const Point at = isRoot ? key + Point{1, 1} : key;
      parents[{floorDiv(at.x, 2), floorDiv(at.y, 2)}][2 * floorMod(at.y, 2) + floorMod(at.x, 2)] =
          number;
    }
    squares.clear();
    for (const auto& [key, parts] : parents) squares[key] = writer.writeBranch(level, parts);
    if (isRoot) co_return;
  }
}

}  // namespace lifescope
