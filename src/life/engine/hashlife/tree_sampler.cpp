#include "life/engine/hashlife/tree_sampler.h"

#include <cmath>
#include <unordered_map>

namespace lifescope {
namespace {

static_assert(kTreeCentre == Point{0, 1});

/// A square that is numbered from (0, 0). The tree's own squares start one row lower, so this is
/// the last row of one of them, and all but the last row of the one below that.
struct Straddle {
  QuadId above = 0;
  QuadId below = 0;
  int level = 0;
};

/// The rows of one of the tree's squares that are counted.
enum class Rows { All, AllButLast, Last };

/// What a sample is made from.
struct Tally {
  Population population = 0;
  std::uint64_t hash = 0;
  State lowestState = 0;

  static Tally of(std::initializer_list<Tally> parts) {
    Tally sum;
    for (const Tally& part : parts) {
      sum.population += part.population;
      sum.hash = hashIn(sum.hash, part.hash);
      sum.lowestState = lowerLiveState(sum.lowestState, part.lowestState);
    }
    return sum.population == 0 ? Tally{} : sum;
  }
};

/// The last row of a leaf is the top 16 bits of each plane's last word.
constexpr int kLastRowShift = 3 * kLeafSide;

class TreeSampler {
 public:
  TreeSampler(const QuadStore& store, QuadCounts& counts, const SampleWindow& window)
      : store_(&store),
        counts_(&counts),
        window_(window),
        densityOfOne_(std::ldexp(255.0, -2 * window.level)),
        samples_(window.squares.size().cells()) {}

  /// Adds the left or the right half of a root. `column` is -1 for the left, and 0 for the right.
  void addHalf(Quad top, Quad bottom, Coord column) {
    if (top.level < window_.level) {
      put({column, -1}, Tally::of({{}, tally(top, Rows::AllButLast)}));
      put({column, 0}, Tally::of({tally(top, Rows::Last), tally(bottom, Rows::All)}));
      return;
    }
    const Coord side = Coord{1} << top.level;
    add({0, top.id, top.level}, {column * side, -side});
    add({top.id, bottom.id, top.level}, {column * side, 0});
    add({bottom.id, 0, top.level}, {column * side, side});
  }

  std::vector<Sample> take() { return std::move(samples_); }

 private:
  /// Squares of 16 x 16 samples that come again are copied.
  static constexpr int kRepeatedLevel = 4;

  Sample& at(Point square) {
    const Rect& squares = window_.squares;
    return samples_[(square.y - squares.y) * squares.width + square.x - squares.x];
  }

  Sample sampleOf(double population, std::uint64_t hash, State state = 1) const {
    return {.density = static_cast<std::uint8_t>(std::ceil(population * densityOfOne_)),
            .state = window_.wantsStates ? state : State{1},
            .signature = static_cast<std::uint8_t>(hash >> 56)};
  }

  void put(Point square, const Tally& cells) {
    if (cells.population == 0 || !window_.squares.contains(square)) return;
    at(square) = sampleOf(static_cast<double>(cells.population), cells.hash, cells.lowestState);
  }

  void add(const Straddle& square, Point corner) {
    const auto [above, below, level] = square;
    if (above == 0 && below == 0) return;
    const int shift = window_.level;
    const Rect place = squareAt({corner.x >> shift, corner.y >> shift}, level - shift);
    if ((place & window_.squares).empty()) return;
    if (level == shift) {
      put(place.origin(),
          Tally::of({tally({above, level}, Rows::Last), tally({below, level}, Rows::AllButLast)}));
    } else if (level == shift + kRepeatedLevel && copyRepeat(square, place)) {
      return;
    } else if (level == kLeafLevel) {
      addLeaf(leafOf(square).data(), place);
    } else {
      const Quarters upper = store_->quartersOf(above);
      const Quarters lower = store_->quartersOf(below);
      for (std::size_t i = 0; i < 4; ++i) {
        add({i < 2 ? upper[i + 2] : lower[i - 2], lower[i], level - 1},
            corner + quarterOffset(level, i));
      }
    }
  }

  /// The cells of a square of a leaf's size, laid out as a leaf.
  LeafWords leafOf(const Straddle& square) const {
    const Word* above = store_->leaf(square.above);
    const Word* below = store_->leaf(square.below);
    LeafWords words{};
    for (int first = 0; first < store_->planes() * kLeafPlaneWords; first += kLeafPlaneWords) {
      words[first] = below[first + 3] << kLeafSide | above[first + 3] >> kLastRowShift;
      std::copy_n(below + first, 3, &words[first + 1]);
    }
    return words;
  }

  Tally tally(Quad quad, Rows rows) {
    if (quad.id == 0) return {};
    if (quad.level == kLeafLevel) return tallyOfLeaf(store_->leaf(quad.id), rows);
    // `QuadCounts` does not remember the smallest nodes, and would also find their bounds.
    if (quad.level == kLeafLevel + 1) return tallyOfQuarters(quad, rows);
    const QuadCount count = counts_->of(quad);
    if (rows == Rows::All || count.box.bottom() < Coord{1} << quad.level) {
      return rows == Rows::Last ? Tally{} : Tally{count.population, count.hash, count.lowestState};
    }
    // Subtracting visits only the lowest leaves. The hash then also follows the row that is left
    // out, which at this size does not show.
    if (rows == Rows::AllButLast && !window_.wantsStates) {
      return {count.population - tally(quad, Rows::Last).population, count.hash, 1};
    }
    auto& known = rows == Rows::Last ? lastRows_ : otherRows_;
    if (const auto found = known.find(quad.id); found != known.end()) return found->second;
    const Tally sum = tallyOfQuarters(quad, rows);
    known.emplace(quad.id, sum);
    return sum;
  }

  Tally tallyOfQuarters(Quad quad, Rows rows) {
    const Quarters quarters = store_->quartersOf(quad.id);
    const auto of = [&](std::size_t i) {
      if (i < 2 && rows == Rows::Last) return Tally{};
      return tally({quarters[i], quad.level - 1}, i < 2 ? Rows::All : rows);
    };
    return Tally::of({of(0), of(1), of(2), of(3)});
  }

  Tally tallyOfLeaf(const Word* leaf, Rows rows) const {
    std::array<Word, kLeafPlaneWords> counted = occupiedIn(leaf, store_->planes());
    if (rows == Rows::AllButLast) counted[3] &= lowBits(kLastRowShift);
    if (rows == Rows::Last) counted = {0, 0, 0, counted[3] & ~lowBits(kLastRowShift)};
    Tally sum;
    for (int i = 0; i < kLeafPlaneWords; ++i) {
      if (counted[i] == 0) continue;
      sum.population += std::popcount(counted[i]);
      if (!window_.wantsStates) continue;
      const auto plane = [&](int p) { return leaf[p * kLeafPlaneWords + i]; };
      sum.lowestState =
          lowerLiveState(sum.lowestState, lowestStateOf(counted[i], store_->planes(), plane));
    }
    if (sum.population == 0) return sum;
    for (int i = 0; i < store_->planes() * kLeafPlaneWords; ++i) {
      sum.hash = hashIn(sum.hash, leaf[i] & counted[i % kLeafPlaneWords]);
    }
    return sum;
  }

  bool copyRepeat(const Straddle& square, const Rect& place) {
    if (!window_.squares.contains(place)) return false;
    const auto [first, isNew] =
        firstPlaces_.try_emplace(std::uint64_t{square.above} << 32 | square.below, place.origin());
    for (Coord y = 0; y < place.height && !isNew; ++y) {
      std::copy_n(&at(first->second + Point{0, y}), place.width, &at(place.origin() + Point{0, y}));
    }
    return !isNew;
  }

  void addLeaf(const Word* leaf, const Rect& place) {
    const int level = window_.level;
    const Coord side = Coord{1} << level;
    const auto occupied = occupiedIn(leaf, store_->planes());
    for (Coord row = 0; row < place.height; ++row) {
      Word columns = 0;
      for (Coord y = 0; y < side; ++y) columns |= leafRow(occupied.data(), 0, row * side + y);
      while (columns != 0) {
        const Coord column = std::countr_zero(columns) >> level;
        columns &= ~lowBits((column + 1) * side);
        const Point square = place.origin() + Point{column, row};
        if (!window_.squares.contains(square)) continue;
        at(square) = level == 0
                         ? sampleOfCell(leaf, {column, row})
                         : sampleOfPart(leaf, occupied.data(), {column * side, row * side}, side);
      }
    }
  }

  Sample sampleOfCell(const Word* leaf, Point cell) const {
    Word state = 0;
    for (int plane = 0; plane < store_->planes(); ++plane) {
      state |= (leafRow(leaf, plane, cell.y) >> cell.x & 1) << plane;
    }
    return {
        .density = 255, .state = static_cast<State>(state), .signature = static_cast<State>(state)};
  }

  Sample sampleOfPart(const Word* leaf, const Word* occupied, Point corner, Coord side) const {
    const auto partOf = [&](const Word* words, int plane) {
      Word cells = 0;
      for (Coord y = 0; y < side; ++y) {
        cells = cells << side | (leafRow(words, plane, corner.y + y) >> corner.x & lowBits(side));
      }
      return cells;
    };
    const Word cells = partOf(occupied, 0);
    const int planes = window_.wantsStates ? store_->planes() : 0;
    return sampleOf(std::popcount(cells), mixBits(cells),
                    lowestStateOf(cells, planes, [&](int plane) { return partOf(leaf, plane); }));
  }

  const QuadStore* store_;
  QuadCounts* counts_;
  SampleWindow window_;
  double densityOfOne_;
  std::vector<Sample> samples_;
  std::unordered_map<std::uint64_t, Point> firstPlaces_;
  /// The tallies of nodes that have cells in their last row.
  std::unordered_map<QuadId, Tally> lastRows_;
  std::unordered_map<QuadId, Tally> otherRows_;
};

}  // namespace

std::vector<Sample> sampleTree(const QuadStore& store, Quad root, QuadCounts& counts,
                               const SampleWindow& window) {
  TreeSampler sampler(store, counts, window);
  const Quarters quarters = store.quartersOf(root.id);
  sampler.addHalf({quarters[0], root.level - 1}, {quarters[2], root.level - 1}, -1);
  sampler.addHalf({quarters[1], root.level - 1}, {quarters[3], root.level - 1}, 0);
  return sampler.take();
}

}  // namespace lifescope
