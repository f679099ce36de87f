// Splits a world into still lifes, oscillators and spaceships, and counts them.
#pragma once

#include <string>
#include <vector>

#include "life/analysis/objects/sighting.h"
#include "life/world/snapshot.h"

namespace lifescope {

struct CensusEntry {
  std::string apgcode;  ///< Empty for the entry that counts the active places.
  std::string name;     ///< Empty if the object has none.
  std::uint64_t count = 0;
  /// The cells of the one such object that is nearest the middle. Its first cell is on the grid,
  /// and the others may run on past a joined edge. Of a large active place, it is only a part.
  Shape example;
  Sighting sighting;  ///< Where `example` lies, and its period and speed.

  std::string_view kindName() const;
};

struct Census {
  std::vector<CensusEntry> objects;  ///< Commonest first.
  CensusEntry active;                ///< The clusters of cells that are part of no object.
  std::uint64_t activeCells = 0;
};

struct CensusOptions {
  int maxPeriod = 120;
  /// If set, receives every object, wall and active place.
  std::vector<Sighting>* sightings = nullptr;
  /// Only what has a cell in here is counted. What lies outside still disturbs it.
  Rect area = kPlane;
  /// The census holds the cells twice, as tiles. It refuses to if that takes more than both this
  /// many bytes and the default memory budget.
  std::uint64_t memoryBudget = 0;
};

/// Such as "2 blocks, a loaf and a glider", for objects that come commonest first. Past a few kinds
/// it only counts the rest.
std::string objectsText(std::span<const CensusEntry> objects, std::uint64_t activePlaces = 0);

/// A line for each kind of object, and one for the active places if there are any. Each also says
/// what was counted: the rule, the generation, and the `area` or with none "all".
std::string censusCsv(const Census& census, std::string_view rule, Generation generation,
                      const Rect& area = {});

/// Throws an `InputError` unless the rule `hasObjects`.
void checkCensusRule(const Rule& rule);

/// Cells count as an object if they repeat by themselves, and do just the same where they lie,
/// among their neighbours, walls and edges, for a whole period and for at least four generations.
Task<Census> takeCensus(Snapshot snapshot, CensusOptions options = CensusOptions());

}  // namespace lifescope
