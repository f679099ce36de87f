#include "life/quadtree/tree_editing.h"
#include "life/quadtree/tree_reading.h"

#include <unordered_map>

namespace lifescope {
namespace {

struct TimeIsUp : std::exception {};

/// Remembers what a recursive function gave for a few numbers.
template <std::size_t kCount>
class Memo {
 public:
  using Key = std::array<Coord, kCount>;

  template <typename Make>
  QuadId get(const Key& key, Make make) {
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const QuadId made = make();
    known_.emplace(key, made);
    if (known_.size() % 1024 == 0 && Clock::now() >= deadline_) throw TimeIsUp();
    return made;
  }

  /// Calls `recurse`, which uses this memo, in slices of time. Each slice starts from the top, and
  /// finds here what the earlier ones did.
  Task<QuadId> inSlices(const QuadStore& store, MemoryLease& lease,
                        const std::function<QuadId()>& recurse) {
    constexpr double kLongestSlice = 0.02;
    constexpr std::uint64_t kBytesPerEntry = sizeof(Key) + 40;
    for (;;) {
      lease.resize(store.bytes() + known_.size() * kBytesPerEntry, "the quadtree");
      const Deadline deadline = co_await Progress("Moving cells");
      deadline_ = std::min(deadline, deadlineIn(kLongestSlice));
      try {
        co_return recurse();
      } catch (const TimeIsUp&) {
        continue;
      }
    }
  }

 private:
  struct Hash {
    std::size_t operator()(const Key& key) const {
      std::uint64_t hash = 0;
      for (const Coord part : key) hash = hashIn(hash, part);
      return static_cast<std::size_t>(hash);
    }
  };

  std::unordered_map<Key, QuadId, Hash> known_;
  Deadline deadline_ = kNoDeadline;
};

/// The node whose quarter i is `make(i)`.
template <typename Make>
QuadId joinEach(QuadStore& store, int level, Make make) {
  const Quarters quarters{make(0), make(1), make(2), make(3)};
  return store.join(level, quarters);
}

/// The level of a square that is a word wide.
constexpr int kWordLevel = 6;

bool isBlankSquare(const Grid& grid, Point corner) {
  for (int plane = 0; plane < grid.planes(); ++plane) {
    for (Coord y = corner.y; y < corner.y + kWordBits; ++y) {
      if (takeBits(grid.row(plane, y), corner.x - grid.area().x, kWordBits) != 0) return false;
    }
  }
  return true;
}

/// Copies squares, or their cells on one side of a rectangle's border. The two stores may be one.
class Copier {
 public:
  enum class Keep { Inside, Outside };

  Copier(QuadStore& to, const QuadStore& from)
      : to_(&to),
        from_(&from),
        nodes_(&to == &from ? 1 : from.nodeCount()),
        leaves_(&to == &from ? 1 : from.leafCount()) {}

  /// `area` counts from the square's corner.
  QuadId part(Quad quad, const Rect& area, Keep keep) {
    const Rect square = squareAt({}, quad.level);
    const Rect inside = area & square;
    if (quad.id == 0 || inside.empty() || inside == square) {
      return inside.empty() == (keep == Keep::Outside) ? whole(quad) : 0;
    }
    return parts_.get({quad.id, quad.level, inside.x, inside.y, inside.width, inside.height}, [&] {
      if (quad.level == kLeafLevel) return partOfLeaf(quad.id, inside, keep);
      const Quarters quarters = from_->quartersOf(quad.id);
      return joinEach(*to_, quad.level, [&](std::size_t i) {
        return part({quarters[i], quad.level - 1}, inside.moved(-quarterOffset(quad.level, i)),
                    keep);
      });
    });
  }

 private:
  QuadId whole(Quad quad) {
    if (quad.id == 0 || to_ == from_) return quad.id;
    QuadId& copy = (quad.level == kLeafLevel ? leaves_ : nodes_)[quad.id];
    if (copy != 0) return copy - 1;
    QuadId made = 0;
    if (quad.level > kLeafLevel) {
      const Quarters quarters = from_->quartersOf(quad.id);
      made = joinEach(*to_, quad.level, [&](std::size_t i) {
        return whole({quarters[i], quad.level - 1});
      });
    } else if (from_->states() == to_->states()) {
      made = to_->addLeaf(from_->leaf(quad.id));
    } else {
      made = partOfLeaf(quad.id, {}, Keep::Outside);
    }
    copy = made + 1;
    return made;
  }

  QuadId partOfLeaf(QuadId id, const Rect& area, Keep keep) {
    Grid cells = gridOfLeaf(*from_, id);
    if (keep == Keep::Inside) cells = cells.cropped(area).cropped(cells.area());
    if (keep == Keep::Outside) cells.fill(area, 0);
    cells.limitStates(to_->states());
    return squareOf(*to_, cells, {}, kLeafLevel);
  }

  QuadStore* to_;
  const QuadStore* from_;
  /// For each square that was copied whole, one more than its copy.
  LargeArray<QuadId> nodes_;
  LargeArray<QuadId> leaves_;
  Memo<6> parts_;
};

QuadId blendSquares(QuadStore& store, Memo<3>& memo, Quad lower, QuadId upper, bool erases) {
  if (upper == 0) return lower.id;
  if (lower.id == 0 || lower.id == upper) return erases ? 0 : upper;
  return memo.get({lower.id, upper, lower.level}, [&] {
    if (lower.level == kLeafLevel) {
      const auto covered = occupiedIn(store.leaf(upper), store.planes());
      LeafWords words{};
      for (int i = 0; i < store.planes() * kLeafPlaneWords; ++i) {
        words[i] = (store.leaf(lower.id)[i] & ~covered[i % kLeafPlaneWords]) |
                   (erases ? 0 : store.leaf(upper)[i]);
      }
      return store.addLeaf(words.data());
    }
    const Quarters below = store.quartersOf(lower.id);
    const Quarters above = store.quartersOf(upper);
    return joinEach(store, lower.level, [&](std::size_t i) {
      return blendSquares(store, memo, {below[i], lower.level - 1}, above[i], erases);
    });
  });
}

/// The square of `level` whose corner lies `offset`, taken modulo its side, into four others. At
/// each level the offset is the same for all, so the four alone decide the answer.
QuadId squareAcross(QuadStore& store, Memo<5>& memo, const Quarters& four, int level,
                    Point offset) {
  const Coord side = Coord{1} << level;
  offset = {offset.x & (side - 1), offset.y & (side - 1)};
  if (offset == Point{} || four == Quarters{}) return four[0];
  return memo.get({four[0], four[1], four[2], four[3], level}, [&] {
    if (level == kLeafLevel) {
      LeafWords words{};
      for (int plane = 0; plane < store.planes(); ++plane) {
        for (Coord y = offset.y; y < offset.y + kLeafSide; ++y) {
          const auto rowOf = [&](Coord column) {
            return leafRow(store.leaf(four[y / kLeafSide * 2 + column]), plane, y % kLeafSide);
          };
          addToLeafRow(words, plane, y - offset.y, (rowOf(0) | rowOf(1) << kLeafSide) >> offset.x);
        }
      }
      return store.addLeaf(words.data());
    }
    // The four make 4 x 4 squares of the level below.
    const auto at = [&](std::size_t x, std::size_t y) {
      return store.quartersOf(four[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2];
    };
    return joinEach(store, level, [&](std::size_t i) {
      const std::size_t x = i % 2 + offset.x / (side / 2);
      const std::size_t y = i / 2 + offset.y / (side / 2);
      return squareAcross(store, memo, {at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)},
                          level - 1, offset);
    });
  });
}

/// Turns a square within its own place.
QuadId turnSquare(QuadStore& store, Memo<2>& memo, Quad quad, Orientation orientation) {
  if (quad.id == 0) return 0;
  return memo.get({quad.id, quad.level}, [&] {
    if (quad.level == kLeafLevel) {
      Grid turned(orientation.of(squareAt({}, kLeafLevel)), store.planes());
      gridOfLeaf(store, quad.id).forEachCell([&](Point cell, State state) {
        turned.set(orientation(cell), state);
      });
      return squareOf(store, turned, turned.area().origin(), kLeafLevel);
    }
    const Point first = orientation.of({0, 0, 2, 2}).origin();
    Quarters quarters{};
    for (std::size_t i = 0; i < 4; ++i) {
      const Point place = orientation(quarterOffset(1, i)) - first;
      quarters[2 * place.y + place.x] =
          turnSquare(store, memo, {store.quartersOf(quad.id)[i], quad.level - 1}, orientation);
    }
    return store.join(quad.level, quarters);
  });
}

/// `squares` gives each tile's place, counted from the tree's centre.
Quad rootOfTiles(QuadStore& store, std::vector<std::pair<Point, QuadId>> squares) {
  for (int level = kQuadTileLevel + 1;; ++level) {
    const bool isRoot = std::ranges::all_of(squares, [](const auto& square) {
      return Rect{-1, -1, 2, 2}.contains(square.first);
    });
    std::unordered_map<Point, Quarters, PointHash> parents;
    for (const auto& [place, id] : squares) {
      const Point at = isRoot ? place + Point{1, 1} : place;
      parents[{at.x >> 1, at.y >> 1}][2 * (at.y & 1) + (at.x & 1)] = id;
    }
    if (isRoot) return trimmed(store, {store.join(level, parents[{}]), level});
    squares.clear();
    for (const auto& [place, quarters] : parents) {
      squares.emplace_back(place, store.join(level, quarters));
    }
  }
}

}  // namespace

Quad widened(QuadStore& store, Quad root) {
  const Quarters old = store.quartersOf(root.id);
  const QuadId id = joinEach(store, root.level + 1, [&](std::size_t i) {
    Quarters quarters{};
    quarters[3 - i] = old[i];  // The quarter that touches the centre.
    return store.join(root.level, quarters);
  });
  return {id, root.level + 1};
}

Quad trimmed(QuadStore& store, Quad root) {
  for (; root.level > kLeastRootLevel; --root.level) {
    Quarters middle{};
    for (std::size_t i = 0; i < 4; ++i) {
      Quarters quarters = store.quartersOf(store.quartersOf(root.id)[i]);
      middle[i] = std::exchange(quarters[3 - i], 0);
      if (quarters != Quarters{}) return root;
    }
    root.id = store.join(root.level - 1, middle);
  }
  return root;
}

QuadId squareOf(QuadStore& store, const Grid& grid, Point corner, int level) {
  if (level == kWordLevel && isBlankSquare(grid, corner)) return 0;
  if (level > kLeafLevel) {
    return joinEach(store, level, [&](std::size_t i) {
      return squareOf(store, grid, corner + quarterOffset(level, i), level - 1);
    });
  }
  LeafWords words;
  std::fill_n(words.begin(), store.planes() * kLeafPlaneWords, 0);
  for (int plane = 0; plane < store.planes(); ++plane) {
    for (Coord y = 0; y < kLeafSide; ++y) {
      addToLeafRow(words, plane, y,
                   takeBits(grid.row(plane, corner.y + y), corner.x - grid.area().x, kLeafSide));
    }
  }
  return store.addLeaf(words.data());
}

Grid gridOfLeaf(const QuadStore& store, QuadId leaf) {
  Grid grid(squareAt({}, kLeafLevel), store.planes());
  for (int plane = 0; plane < store.planes(); ++plane) {
    for (Coord y = 0; y < kLeafSide; ++y) *grid.row(plane, y) = leafRow(store.leaf(leaf), plane, y);
  }
  return grid;
}

Quad copyTree(QuadStore& store, const TreeView& tree) {
  const Rect area = tree.clip.moved(-cornerOfRoot(tree.level));
  const QuadId id =
      Copier(store, *tree.store).part({tree.root, tree.level}, area, Copier::Keep::Inside);
  return trimmed(store, {id, tree.level});
}

Task<Quad> copyCells(QuadStore& store, const CellSource& cells, MemoryLease& lease) {
  if (const std::optional<TreeView> tree = treeOf(cells)) {
    const Quad root = copyTree(store, *tree);
    lease.resize(store.bytes(), "the quadtree");
    co_return root;
  }
  const std::vector<Rect> pieces =
      piecesUnder(cells.pieces(), kTreeCentre, kPlane.grown(kTileSide));
  if (areaOf(pieces) / (kTileSide * kTileSide) > kMostListedTiles) throw tooManyTiles();
  std::vector<std::pair<Point, QuadId>> tiles;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    co_await Progress("Building the quadtree", i, pieces.size());
    Grid grid = cells.read(pieces[i]);
    grid.limitStates(store.states());
    forEachPoint(pieces[i].moved(-kTreeCentre).inSquares(kTileSide), [&](Point place) {
      const QuadId id = squareOf(store, grid, place * kTileSide + kTreeCentre, kQuadTileLevel);
      if (id != 0) tiles.emplace_back(place, id);
      lease.resize(store.bytes(), "the quadtree");
    });
  }
  co_return rootOfTiles(store, std::move(tiles));
}

Quad cleared(QuadStore& store, Quad root, const Rect& area) {
  root.id =
      Copier(store, store).part(root, area.moved(-cornerOfRoot(root.level)), Copier::Keep::Outside);
  return trimmed(store, root);
}

Quad blended(QuadStore& store, Quad lower, Quad upper, Blend blend) {
  while (lower.level < upper.level) lower = widened(store, lower);
  while (upper.level < lower.level) upper = widened(store, upper);
  Memo<3> memo;
  return trimmed(store,
                 {blendSquares(store, memo, lower, upper.id, blend == Blend::Erase), lower.level});
}

Task<Quad> turnedAndMoved(QuadStore& store, Quad root, Orientation orientation, Point by,
                          MemoryLease& lease) {
  if (orientation != Orientation{}) {
    Memo<2> turns;
    const std::function<QuadId()> turn = [&] {
      return turnSquare(store, turns, root, orientation);
    };
    root.id = co_await turns.inSlices(store, lease, turn);
    // That was about the root's own middle, which is not the middle of the cell (0, 0).
    const Rect place = squareAt(cornerOfRoot(root.level), root.level);
    by = by + orientation.of(place).origin() - place.origin();
  }
  while (root.level < kMostRootLevel) root = widened(store, root);
  // Seen from the old root, the new one has its corner at -by. That is inside the root if positive,
  // and else inside the empty square before it.
  Quarters four{};
  four[(by.x > 0 ? 1 : 0) + (by.y > 0 ? 2 : 0)] = root.id;
  Memo<5> moves;
  const std::function<QuadId()> move = [&] {
    return squareAcross(store, moves, four, root.level, -by);
  };
  root.id = co_await moves.inSlices(store, lease, move);
  co_return trimmed(store, root);
}

}  // namespace lifescope
