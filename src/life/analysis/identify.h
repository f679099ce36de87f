// Tells what a pattern is, by running it on its own grid and with its walls.
#pragma once

#include <optional>
#include <string>

#include "life/analysis/census.h"
#include "life/analysis/settling.h"

namespace lifescope {

struct Identity {
  enum class Kind { Empty, StillLife, Oscillator, Spaceship, Gun, Puffer, Dies, Settles, Unknown };

  Kind kind = Kind::Unknown;
  std::optional<Generation> period = {};
  std::optional<Point> displacement = {};  ///< How far it moves in one period.
  std::string apgcode = {};                ///< Of a still life, an oscillator or a spaceship.
  std::string growthCode = {};             ///< Catagolue's `yl` code of a gun or a puffer.
  std::string name = {};
  std::optional<Generation> generation = {};  ///< When it dies or settles.
  /// Of a pattern that repeats: how many cells change in a generation, on average.
  std::optional<double> heat = {};
  std::optional<Rect> box = {};  ///< Around all phases of a still life or an oscillator.
  /// The ships that a gun or a puffer sends out in each period.
  std::optional<std::vector<CensusEntry>> emits = {};
  /// What a reaction ends in, ships included, or what a puffer leaves in each period.
  std::optional<std::vector<CensusEntry>> products = {};

  std::string_view kindName() const;
  /// The speed, such as "c/4" or "(2,1)c/6". Empty unless the pattern moves.
  std::string speed() const;
  /// A sentence for people.
  std::string text() const;
};

struct IdentifyOptions {
  Generation maxPeriod = kDefaultMaxPeriod;
  /// How long to wait for a pattern to die or settle.
  Generation maxGenerations = 30'000;
  /// Whether to find `Identity::growthCode` and what a reaction ends in.
  bool listsProducts = true;
};

/// Runs `start` until it can tell what kind of pattern that is. Marks other than walls are ignored.
Task<Identity> identify(Snapshot start, EngineFactory factory,
                        IdentifyOptions options = IdentifyOptions());

}  // namespace lifescope
