// A pattern as a value with an algebra, for building larger patterns out of smaller ones.
#pragma once

#include "life/algebra/cell_list.h"
#include "life/engine/engine_factory.h"
#include "life/world/snapshot.h"

namespace lifescope {

/// How two patterns are put together. A cell counts as present in any state but 0.
enum class Combination {
  Either,     ///< Where both have a cell, it takes the second one's state.
  Both,       ///< The cells keep the first one's states.
  OneOnly,    ///< The cells that just one of the two has.
  FirstOnly,  ///< The cells that the second one lacks.
};

/// Cells on the plane, with their rule. It never changes, so copies share the cells and any thread
/// may use it.
///
/// Up to `kMostListed` cells are held as a list, and more as a quadtree, whose cost follows how
/// regular they are and not their number. Equal patterns therefore have the same form.
class PatternValue {
 public:
  static constexpr std::uint64_t kMostListed = 1 << 14;

  /// Copies `cells`, all of whose states the rule must have.
  static Task<PatternValue> of(Rule rule, const CellSource& cells);
  /// The cells of a world, without its grid and generation. Throws an `InputError` at an odd
  /// generation of a rule that alternates, since those cells would run on differently.
  static Task<PatternValue> of(const Metadata& metadata, const CellSource& cells);

  const Rule& rule() const { return rule_; }
  const CellSource& cells() const { return *cells_; }
  /// The pattern as generation 0 of a world on the plane.
  Snapshot snapshot() const;
  /// Counted as in `Summary::population`.
  Population population() const;
  /// Equal patterns have equal hashes, in every process.
  std::uint64_t hash() const;

  /// Turns the cells about (0, 0), and then moves them. Throws an `InputError` if one would leave
  /// the plane. `by` is at most twice `kMaxCoordinate` each way.
  Task<PatternValue> transformed(Orientation orientation, Point by) const;
  /// This pattern and `other` put together. Throws an `InputError` if their rules differ.
  Task<PatternValue> combined(PatternValue other, Combination combination) const;
  /// The pattern so many generations later. Throws an `InputError` for an odd number under a rule
  /// that alternates, and whatever `World::advance` throws.
  Task<PatternValue> advanced(Generation generations, EngineFactory factory) const;
  /// What `advanced` gives, but with no engine and so at a fraction of the cost. Empty unless the
  /// pattern is small and the run short.
  std::optional<PatternValue> advancedAtOnce(Generation generations) const;
  /// The same cells under another rule, with their states converted as by `conversionOf`. Marks may
  /// be dropped. If the rule lacks any other of their states, it throws an `InputError`.
  Task<PatternValue> under(Rule rule) const;

  friend bool operator==(const PatternValue& a, const PatternValue& b);

 private:
  PatternValue(Rule rule, std::shared_ptr<const CellSource> cells)
      : rule_(std::move(rule)), cells_(std::move(cells)) {}
  PatternValue(Rule rule, Shape cells)
      : PatternValue(std::move(rule), std::make_shared<CellList>(std::move(cells))) {}

  /// Null if the cells are a tree.
  const Shape* list() const;
  /// The cells must be a tree.
  const CellTree& tree() const { return static_cast<const CellTree&>(*cells_); }
  /// The cells in any state but 0.
  Population cellCount() const;

  Rule rule_;
  std::shared_ptr<const CellSource> cells_;
};

}  // namespace lifescope
