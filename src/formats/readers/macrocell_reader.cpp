#include <array>
#include <deque>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "formats/readers/line_kinds.h"
#include "formats/readers/readers.h"

namespace lifescope {
namespace {

constexpr int kLeafLevel = 3;
constexpr int kLevelOfTile = 7;
/// The least that holds the whole plane.
constexpr int kMaxLevel = 62;
constexpr std::size_t kMaxRepeats = 1 << 20;
constexpr std::size_t kMaxNodes = std::size_t{1} << 24;

/// A square of 2^level cells. Level 1 holds four states, an 8x8 leaf holds its rows in `bits`, and
/// any other holds four earlier nodes.
struct QuadNode {
  int level = 0;
  bool isLeaf = false;
  std::array<std::uint32_t, 4> parts{};
  Word bits = 0;
  Rect box;                 ///< Around its cells, from its own corner.
  std::uint64_t tiles = 0;  ///< With cells, as far as 2^60. It is 0 below a tile's level.
};

Point quarterCorner(int level, std::size_t quarter) {
  return Point{static_cast<Coord>(quarter % 2), static_cast<Coord>(quarter / 2)} *
         (Coord{1} << (level - 1));
}

class MacrocellReader {
 public:
  explicit MacrocellReader(PatternBuilder& builder) : builder_(&builder) {}

  Task<Pattern> read() {
    bool begun = false;
    while (const auto next = builder_->lines().next()) {
      if (builder_->lines().hasMovedOn()) co_await builder_->lines().progress();
      const std::string_view line = withoutFences(*next);
      if (begun && isFence(*next)) break;
      if (line.empty() || builder_->lines().lineWasBegun()) continue;
      if (!begun) {
        begun = startsWithNoCase(line, "[M2]");
      } else if (line[0] == '#') {
        readNote(line);
      } else if (isProse(line)) {
        builder_->addProse(line);
      } else {
        builder_->checkNoProseBefore();
        addNode(isDigit(line[0]) ? parseBranch(line) : parseLeaf(line));
      }
    }
    const QuadNode& root = nodes_.back();
    if (!root.box.empty()) {
      // Golly's y runs upward inside these files, which moves the centre by one row.
      const Point corner = Point{0, 1} - quarterCorner(root.level, 3);
      builder_->reserve(root.box.moved(corner));
      builder_->checkTiles(root.tiles);
      co_await expandTiles(root, corner);
    }
    builder_->pattern().positioned = true;
    co_return co_await builder_->finish();
  }

 private:
  void readNote(std::string_view line) {
    const std::string_view rest = line.substr(std::min<std::size_t>(2, line.size()));
    if (line.starts_with("#R")) {
      builder_->setRule(rest);
    } else if (line.starts_with("#G")) {
      builder_->setGeneration(rest);
    } else if (line.starts_with("#N")) {
      builder_->setName(rest);
    } else if (line.starts_with("#O")) {
      builder_->setAuthor(rest);
    } else if (line.starts_with("#FRAME")) {
      builder_->warn("the file holds a timeline; only its last tree was read");
    } else {
      builder_->addComment(rest);
    }
  }

  void addNode(const QuadNode& node) {
    if (nodes_.size() > kMaxNodes) {
      throw InputError("a macrocell file may have at most {} nodes", withCommas(kMaxNodes));
    }
    // A writer gives each square once, so a flood of repeats is no pattern.
    const Word hash = hashIn(hashIn(node.bits, Word{node.parts[0]} << 32 | node.parts[1]),
                             Word{node.parts[2]} << 32 | node.parts[3]);
    if (std::exchange(recentHashes_[hash % recentHashes_.size()], hash) != hash) {
      builder_->lines().noteCells();
    } else if (++repeats_ > kMaxRepeats) {
      throw InputError("more than {} nodes only repeat earlier ones", withCommas(kMaxRepeats));
    }
    nodes_.push_back(node);
  }

  static QuadNode parseLeaf(std::string_view line) {
    QuadNode leaf{.level = kLeafLevel, .isLeaf = true, .box = {}};
    Point at;
    for (const char c : line) {
      if (c == '$') {
        at = {0, at.y + 1};
        continue;
      }
      if (c != '.' && c != '*') throw InputError("expected a node, not \"{}\"", excerpt(line));
      if (at.x >= 8 || at.y >= 8) throw InputError("a leaf is larger than 8x8");
      if (c == '*') {
        leaf.bits |= Word{1} << (8 * at.y + at.x);
        leaf.box = leaf.box | Rect::cell(at);
      }
      ++at.x;
    }
    return leaf;
  }

  QuadNode parseBranch(std::string_view line) const {
    const std::vector<std::string_view> fields = split(line.substr(0, 200));
    const auto level = parseNumber<int>(fields[0]);
    if (fields.size() != 5 || !level) {
      throw InputError(R"(expected "level nw ne sw se", not "{}")", excerpt(line));
    }
    if (*level < 1 || *level > kMaxLevel) {
      throw InputError("a node has level {}, but levels are 1 to {}", *level, kMaxLevel);
    }
    QuadNode node{.level = *level, .box = {}};
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const auto part = parseNumber<std::uint32_t>(fields[quarter + 1]);
      if (!part) throw InputError("\"{}\" is no node number", excerpt(fields[quarter + 1]));
      node.parts[quarter] = *part;
      if (*part != 0) {
        node.box = node.box | boxOfPart(*level, *part).moved(quarterCorner(*level, quarter));
      }
      if (*level > kLevelOfTile) node.tiles += nodes_[*part].tiles;
    }
    if (*level == kLevelOfTile && !node.box.empty()) node.tiles = 1;
    node.tiles = std::min<std::uint64_t>(node.tiles, kMaxCoordinate);
    return node;
  }

  Rect boxOfPart(int level, std::uint32_t part) const {
    if (level == 1) {
      if (part >= kMaxStates) throw InputError("state {} is past the last, 255", part);
      return Rect::cell({});
    }
    if (part >= nodes_.size()) {
      throw InputError("node {} refers to node {}, which does not come before it", nodes_.size(),
                       part);
    }
    if (nodes_[part].level != level - 1) {
      throw InputError("a node of level {} cannot hold one of level {}", level, nodes_[part].level);
    }
    return nodes_[part].box;
  }

  Task<> expandTiles(const QuadNode& node, Point corner) {
    if (node.level <= kLevelOfTile) {
      expand(node, corner);
      co_return;
    }
    co_await Progress("Reading");
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      co_await expandTiles(nodes_[node.parts[quarter]],
                           corner + quarterCorner(node.level, quarter));
    }
  }

  void expand(const QuadNode& node, Point corner) {
    if (node.box.empty()) return;
    if (node.isLeaf) {
      expandLeaf(node, corner);
      return;
    }
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const Point at = corner + quarterCorner(node.level, quarter);
      if (node.level == 1) {
        builder_->addRun(at, 1, static_cast<int>(node.parts[quarter]));
      } else {
        expand(nodes_[node.parts[quarter]], at);
      }
    }
  }

  void expandLeaf(const QuadNode& leaf, Point corner) {
    for (Coord row = 0; row < 8; ++row) {
      const Word bits = leaf.bits >> (8 * row) & 0xFF;
      forEachWordPart(corner.x, 8, [&](Coord x, Coord count) {
        const Word part = bits >> (x - corner.x) & lowBits(count);
        builder_->addWord({x & ~Coord{63}, corner.y + row}, part << (x & 63));
      });
    }
  }

  PatternBuilder* builder_;
  std::vector<Word> recentHashes_ = std::vector<Word>(4096);
  std::size_t repeats_ = 0;
  std::deque<QuadNode> nodes_{1};  ///< Node 0 is empty space of any level.
};

}  // namespace

Task<Pattern> readMacrocell(PatternBuilder& builder) {
  MacrocellReader reader(builder);
  co_return co_await reader.read();
}

}  // namespace lifescope
