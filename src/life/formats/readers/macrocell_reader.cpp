#include <array>
#include <deque>
#include <vector>

#include "life/core/error.h"
#include "life/core/text.h"
#include "life/formats/format.h"
#include "life/formats/readers/line_kinds.h"
#include "life/formats/readers/pattern_builder.h"
#include "life/formats/writers/writers.h"
#include "life/quadtree/tree_editing.h"

namespace lifescope {
namespace {

/// The file's leaves are smaller than a `QuadStore`'s.
constexpr int kFileLeafLevel = 3;
/// Far more than the plane needs. Golly writes such trees after a long step, with the cells in the
/// middle.
constexpr int kMaxLevel = 250;
constexpr std::size_t kMaxRepeats = 1 << 20;
constexpr std::size_t kMaxNodes = std::size_t{1} << 30;

/// A square of 2^level cells. Level 1 holds four states, an 8x8 leaf holds its rows in `bits`, and
/// any other holds four earlier nodes.
struct FileNode {
  int level = 0;
  bool isLeaf = false;
  std::array<std::uint32_t, 4> parts{};
  Word bits = 0;
};

class MacrocellReader {
 public:
  explicit MacrocellReader(PatternBuilder& builder) : builder_(&builder) {}

  Task<Pattern> read() {
    bool begun = false;
    co_await builder_->forEachLine([&](std::string_view line) {
      if (line.empty() || builder_->lines().raw().lineWasBegun()) return;
      if (!begun) {
        begun = startsWithNoCase(line, "[M2]");
        if (!begun) builder_->addRemark(line);
      } else if (line[0] == '#') {
        readNote(line);
      } else if (isProse(line)) {
        builder_->addProse(line);
      } else {
        builder_->beginCells();
        addNode(isDigit(line[0]) ? parseBranch(line) : parseLeaf(line));
      }
    });
    builder_->readToEnd();
    CellTree tree = co_await buildTree();
    co_await builder_->addTree(std::move(tree));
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
      isTimeline_ = true;
      builder_->warn("the file holds a timeline; only its last tree was read");
    } else {
      builder_->addComment(rest);
    }
  }

  void addNode(const FileNode& node) {
    if (nodes_.size() > kMaxNodes) {
      throw InputError("a macrocell file may have at most {} nodes", withCommas(kMaxNodes));
    }
    // A writer gives each square once, so a flood of repeats is no pattern.
    const Word hash = hashIn(hashIn(node.bits, Word{node.parts[0]} << 32 | node.parts[1]),
                             Word{node.parts[2]} << 32 | node.parts[3]);
    if (std::exchange(recentHashes_[hash % recentHashes_.size()], hash) != hash) {
      builder_->lines().raw().noteItem();
    } else if (++repeats_ > kMaxRepeats) {
      throw InputError("more than {} nodes only repeat earlier ones", withCommas(kMaxRepeats));
    }
    builder_->checkBytes(nodes_.size() * sizeof(FileNode));
    nodes_.push_back(node);
  }

  static FileNode parseLeaf(std::string_view line) {
    FileNode leaf{.level = kFileLeafLevel, .isLeaf = true};
    Point at;
    for (const char c : line) {
      if (c == '$') {
        at = {0, at.y + 1};
        continue;
      }
      if (c != '.' && c != '*') throw InputError("expected a node, not \"{}\"", excerpt(line));
      if (at.x >= 8 || at.y >= 8) throw InputError("a leaf is larger than 8x8");
      if (c == '*') leaf.bits |= Word{1} << (8 * at.y + at.x);
      ++at.x;
    }
    return leaf;
  }

  FileNode parseBranch(std::string_view line) const {
    const std::vector<std::string_view> fields = split(line.substr(0, 200));
    const auto level = parseNumber<int>(fields[0]);
    if (fields.size() != 5 || !level) {
      throw InputError(R"(expected "level nw ne sw se", not "{}")", excerpt(line));
    }
    if (*level < 1 || *level > kMaxLevel) {
      throw InputError("a node has level {}, but levels are 1 to {}", *level, kMaxLevel);
    }
    FileNode node{.level = *level};
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const auto part = parseNumber<std::uint32_t>(fields[quarter + 1]);
      if (!part) throw InputError("\"{}\" is no node number", excerpt(fields[quarter + 1]));
      node.parts[quarter] = *part;
      if (*part != 0) checkPart(*level, *part);
    }
    return node;
  }

  void checkPart(int level, std::uint32_t part) const {
    if (level == 1) {
      if (part >= kMaxStates) throw InputError("state {} is past the last, 255", part);
      return;
    }
    if (part >= nodes_.size()) {
      throw InputError("node {} refers to node {}, which does not come before it", nodes_.size(),
                       part);
    }
    if (nodes_[part].level != level - 1) {
      throw InputError("a node of level {} cannot hold one of level {}", level, nodes_[part].level);
    }
  }

  /// For a node no larger than a store's leaf.
  void paint(const FileNode& node, Point corner, Grid& grid) {
    if (node.isLeaf) {
      for (Coord row = 0; row < 8; ++row) {
        *grid.row(0, corner.y + row) |= (node.bits >> (8 * row) & 0xFF)
                                        << (corner.x - grid.area().x);
      }
      return;
    }
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const std::uint32_t part = node.parts[quarter];
      if (part == 0) continue;
      const Point at = corner + quarterOffset(node.level, quarter);
      if (node.level == 1) {
        grid.set(at, builder_->stateFor(static_cast<int>(part)));
      } else {
        paint(nodes_[part], at, grid);
      }
    }
  }

  /// The square of `level` with the node in its middle.
  QuadId paintedSquare(QuadStore& store, const FileNode& node, int level) {
    Grid grid(squareAt(cornerOfRoot(level), level), store.planes());
    if (node.level > 0) paint(node, cornerOfRoot(node.level), grid);
    return squareOf(store, grid, grid.area().origin(), level);
  }

  Task<CellTree> buildTree() {
    QuadStore store(builder_->rule().states());
    std::vector<QuadId> ids(nodes_.size());
    for (std::size_t i = 1; i < nodes_.size(); ++i) {
      const FileNode& node = nodes_[i];
      if (i % 4096 == 0) {
        co_await Progress("Building the quadtree", i, nodes_.size());
      }
      if (node.level == kLeafLevel) ids[i] = paintedSquare(store, node, kLeafLevel);
      if (node.level <= kLeafLevel) continue;
      ids[i] = store.join(node.level, {ids[node.parts[0]], ids[node.parts[1]], ids[node.parts[2]],
                                       ids[node.parts[3]]});
      builder_->checkBytes(store.bytes() + nodes_.size() * sizeof(FileNode));
    }
    if (!isTimeline_ &&
        std::ranges::max(nodes_, {}, &FileNode::level).level > nodes_.back().level) {
      builder_->warn("the last node is not the largest, so the file seems cut short");
    }
    Quad root{ids.back(), nodes_.back().level};
    if (root.level < kLeastRootLevel) root = {paintedSquare(store, nodes_.back(), kLeastRootLevel)};
    root = trimmed(store, root);
    if (root.level > kMostRootLevel) {
      throw InputError("cells lie more than {} from the origin", withCommas(kMaxCoordinate));
    }
    co_return CellTree(std::move(store), root);
  }

  PatternBuilder* builder_;
  std::vector<Word> recentHashes_ = std::vector<Word>(4096);
  std::size_t repeats_ = 0;
  bool isTimeline_ = false;
  std::deque<FileNode> nodes_{1};  ///< Node 0 is empty space of any level.
};

Task<Pattern> readMacrocell(PatternBuilder& builder) {
  MacrocellReader reader(builder);
  co_return co_await reader.read();
}

bool provesMacrocell(std::string_view line) { return startsWithNoCase(line, "[M2]"); }

void checkMacrocellRule(const Rule& rule) {
  if (rule.isRanged()) {
    throw InputError("Golly cannot open a macrocell file of a range rule; use .rle or .rle.gz");
  }
}

std::vector<std::string> macrocellWarnings(const Metadata& metadata, Detail detail) {
  std::vector<std::string> warnings = lostParityWarnings(metadata, detail);
  if (metadata.rule.alternates()) {
    warnings.emplace_back("Golly opens a rule with B0 and without S8 only from RLE");
  }
  return warnings;
}

}  // namespace

extern const Format kMacrocellFormat{.name = "macrocell",
                                     .extensions = ".mc",
                                     .isProvedBy = provesMacrocell,
                                     .read = readMacrocell,
                                     .write = writeMacrocell,
                                     .checkRule = checkMacrocellRule,
                                     .warningsFor = macrocellWarnings};

}  // namespace lifescope
