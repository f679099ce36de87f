#pragma once

#include <string>
#include <unordered_map>

#include "life/analysis/objects/names.h"

namespace lifescope {

/// The number that a `ClusterCatalogue` gives an apgcode.
using ObjectNumber = int;

/// What a cluster of cells does when it is alone. Its box has its top-left corner at (0, 0).
struct KnownCluster {
  int period = 0;  ///< 0 if it does not come back within `triedUpTo` generations.
  int triedUpTo = 0;
  Point displacement;
  std::vector<ObjectNumber> objects;
  std::vector<int> populations;  ///< Of each phase.
  /// These two are set only for a ship. Generation g of it lies inside the `hull` moved by
  /// `displacement * g / period`.
  std::vector<Shape> phases;
  Rect hull;

  bool isShip() const { return displacement != Point{}; }
  /// `generations` is counted from the first phase, and may be negative.
  int populationAfter(std::int64_t generations) const {
    return period == 1 ? populations[0] : populations[floorMod(generations, period)];
  }
};

/// Says which cells a cluster has, but not where it lies.
struct ClusterKey {
  /// `cells` may be in any order, and must not be empty.
  explicit ClusterKey(const Shape& cells);

  Point corner;  ///< The top-left corner of its box.
  std::uint64_t hash = 0;
};

/// Remembers what the clusters met under one rule are made of, so that each is analysed once.
class ClusterCatalogue {
 public:
  explicit ClusterCatalogue(const LifeLikeRule& rule) : stepper_(rule), codes_(rule) {}

  /// Null unless the cells come back within `maxPeriod` generations. The answer does not depend on
  /// what was asked before, and is valid until `forgetIfLarge` forgets it.
  const KnownCluster* find(const Shape& cells, const ClusterKey& key, int maxPeriod);
  /// Keeps memory level over a long search. Returns whether it forgot the clusters.
  bool forgetIfLarge();

  ObjectNumber numberOf(const std::string& apgcode);
  const std::string& apgcodeOf(ObjectNumber object) const { return apgcodes_[object]; }
  const ShapeStepper& stepper() const { return stepper_; }

 private:
  KnownCluster analyse(const Shape& cells, int maxPeriod);

  ShapeStepper stepper_;
  ApgcodeMaker codes_;
  std::unordered_map<std::uint64_t, KnownCluster> clusters_;
  /// The clusters that were last looked up, by the low bits of their hashes.
  std::array<std::pair<std::uint64_t, KnownCluster*>, 512> recent_{};
  std::unordered_map<std::uint64_t, ObjectNumber> parts_;  ///< Single objects, by their hashes.
  std::size_t bytes_ = 0;                                  ///< Roughly, of `clusters_`.
  std::unordered_map<std::string, ObjectNumber> numbers_;
  std::vector<std::string> apgcodes_;
};

}  // namespace lifescope
