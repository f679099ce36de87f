#include "life/world/agreement.h"

#include <set>

#include "life/quadtree/tree_editing.h"

namespace lifescope {
namespace {

/// Walks two trees side by side, and remembers the pairs of squares that it has found equal.
class TreeComparer {
 public:
  TreeComparer(const TreeView& a, const TreeView& b)
      : a_(a), b_(b), partners_(a.store->nodeCount()) {}

  bool areEqual() {
    const int level = std::max(a_.level, b_.level);
    for (std::size_t i = 0; i < 4; ++i) {
      const Point corner = cornerOfRoot(level) + quarterOffset(level, i);
      if (!areEqual({a_.store->quartersOf(a_.root)[i], a_.level - 1},
                    {b_.store->quartersOf(b_.root)[i], b_.level - 1}, a_.clip.moved(-corner),
                    3 - i)) {
        return false;
      }
    }
    return true;
  }

 private:
  /// `area` counts from the corner of the larger square. If the roots differ in level, the smaller
  /// square lies in the corner `inward` of the larger, which is the one at the trees' centre.
  bool areEqual(Quad a, Quad b, const Rect& area, std::size_t inward) {
    const int level = std::max(a.level, b.level);
    const Rect inside = area & squareAt({}, level);
    if (inside.empty() || (a.id == 0 && b.id == 0)) return true;
    if (level == kLeafLevel) return areEqualLeaves(a.id, b.id, inside);
    const bool isWhole = a.level == b.level && inside == squareAt({}, level);
    if (isWhole && (a.id == 0 || b.id == 0)) return false;
    // A store holds each square once, so a square has at most one equal in the other.
    if (isWhole && partners_[a.id] != 0) return partners_[a.id] == b.id;
    const Part part{a.id, b.id, level, inside.x, inside.y, inside.width, inside.height};
    if (!isWhole && a.level == b.level && !partsSeen_.insert(part).second) return true;

    for (std::size_t i = 0; i < 4; ++i) {
      const auto quarterOf = [&](const TreeView& tree, Quad quad) {
        if (quad.level == level) return Quad{tree.store->quartersOf(quad.id)[i], level - 1};
        return i == inward ? quad : Quad{0, level - 1};
      };
      if (!areEqual(quarterOf(a_, a), quarterOf(b_, b), inside.moved(-quarterOffset(level, i)),
                    inward)) {
        return false;
      }
    }
    if (isWhole) partners_[a.id] = b.id;
    return true;
  }

  bool areEqualLeaves(QuadId a, QuadId b, const Rect& inside) const {
    const int planes = a_.store->planes();
    if (planes == b_.store->planes() && inside == squareAt({}, kLeafLevel)) {
      const Word* words = a_.store->leaf(a);
      return std::equal(words, words + planes * kLeafPlaneWords, b_.store->leaf(b));
    }
    return difference(gridOfLeaf(*a_.store, a), gridOfLeaf(*b_.store, b)).cropped(inside).isBlank();
  }

  /// Two squares, their level, and the rectangle of them that counts.
  using Part = std::array<Coord, 7>;

  TreeView a_;
  TreeView b_;
  LargeArray<QuadId> partners_;  ///< For each node of `a_`, its equal in `b_`; 0 if none is known.
  std::set<Part> partsSeen_;     ///< All were equal, since a difference ends the walk.
};

}  // namespace

std::optional<bool> treesAgreeIn(const CellSource& a, const CellSource& b, const Rect& area) {
  const std::optional<TreeView> first = treeOf(ClippedCells(a, area));
  const std::optional<TreeView> second = treeOf(ClippedCells(b, area));
  if (!first || !second || first->clip != second->clip) return std::nullopt;
  return TreeComparer(*first, *second).areEqual();
}

Task<bool> findAgreement(const CellSource& a, const CellSource& b, Rect area, Point shift) {
  if (const std::optional<bool> agree =
          shift == Point{} ? treesAgreeIn(a, b, area) : std::nullopt) {
    co_return *agree;
  }
  std::vector<Rect> pieces = a.piecesIn(area);
  for (const Rect& piece : b.piecesIn(area.moved(shift))) pieces.push_back(piece.moved(-shift));
  if (!pieces.empty()) pieces = piecesUnder(pieces, pieces[0].origin(), area);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    co_await Progress("Comparing cells", i, pieces.size());
    Grid cells = b.read(pieces[i].moved(shift));
    cells.moveTo(pieces[i].origin());
    if (!difference(a.read(pieces[i]), cells).isBlank()) co_return false;
  }
  co_return true;
}

}  // namespace lifescope
