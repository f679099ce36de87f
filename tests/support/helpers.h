// What most tests need: the engines, and short ways to write cells.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <ostream>
#include <random>
#include <string>

#include "life/core/error.h"
#include "life/engine/tiled/tiled_engine.h"
#include "life/formats/pattern_io.h"
#include "life/io/scratch_folder.h"
#include "life/world/placement.h"
#include "life/world/world.h"

namespace lifescope {

using ::testing::HasSubstr;

std::ostream& operator<<(std::ostream& out, Point point);
std::ostream& operator<<(std::ostream& out, const Rect& rect);

/// Makes sure of a context, which lasts until the tests end. Any error that the driver reports then
/// fails them.
void requireOpenGl();
/// This and `requireOpenGl` are missing from the library's own tests, where a call does not link.
const EngineFactory& gpu();

const EngineFactory& factoryOf(const EngineType& type);
/// The engines that run on tiles: the GPU, where the tests have OpenGL, and then the CPU engine.
std::vector<EngineFactory> tiledEngines();
/// The first of `tiledEngines`.
inline EngineFactory mainEngine() { return tiledEngines().front(); }
/// Every engine of the table that runs such a world, but for the reference, which judges them.
std::vector<EngineFactory> enginesFor(const Metadata& metadata);
inline const EngineFactory& cpu() { return factoryOf(kCpuEngine); }
inline const EngineFactory& reference() { return factoryOf(kReferenceEngine); }
inline const EngineFactory& hashLife() { return factoryOf(kHashLifeEngine); }
inline std::vector<EngineFactory> withReference(std::vector<EngineFactory> factories) {
  factories.push_back(reference());
  return factories;
}
EngineFactory withBudget(const EngineType& kind, std::uint64_t bytes);
/// The world must be on the GPU or the CPU engine.
const TiledEngine& tilesOf(const World& world);

/// Engines of `factory` that call `sabotage(engine, generationsSoFar)` after each generation.
EngineFactory sabotaged(EngineFactory factory, std::function<void(Engine&, Generation)> sabotage);
/// Engines whose `write` runs out of memory once, when it has counted `writesLeft` down to 0.
EngineFactory failingWrites(EngineFactory factory, int& writesLeft);
/// Engines that flip one cell at one generation.
EngineFactory faulty(const EngineFactory& factory, Generation generation, Point cell);

/// A library name or the text of a pattern, on the grid of `rule` if that names one.
Snapshot startOf(const std::string& pattern, const std::string& rule = "");
/// `rule` must have a grid suffix.
Snapshot soupOf(const std::string& rule, std::uint64_t seed = 1, double density = kDefaultDensity);

/// The tight RLE body on one line, such as "bo$2bo$3o!".
std::string bodyOf(const CellSource& cells, int states = 2);
inline std::string bodyOf(const World& world) {
  return bodyOf(world.cells(), world.metadata().rule.states());
}
/// All that a file would hold.
inline std::string textOf(const World& world) {
  return rleText(world.metadata(), world.cells()).wait();
}

::testing::AssertionResult sameCells(const World& a, const World& b);

enum class Family { Totalistic, VonNeumann, Hexagonal, WithB0, Hensel, Map, Generations };
inline constexpr std::array kFamilies{Family::Totalistic, Family::VonNeumann, Family::Hexagonal,
                                      Family::WithB0,     Family::Hensel,     Family::Map,
                                      Family::Generations};
std::string nameOf(Family family);
Rule randomRule(Family family, std::mt19937& random);
/// Five small soups across the corners of tiles, far apart on the unbounded axes of `metadata`.
CellMap scatteredSoups(const Metadata& metadata, std::mt19937& random);

/// A `ProgressWatcher`.
inline bool cancelOnceBegun(const Progress& progress) { return progress.done <= 0; }

/// The message of the `InputError` that `work` throws; a failure if it throws none.
std::string refusalOf(const std::function<void()>& work);

std::filesystem::path sourcePath(std::string_view relative);
std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view bytes);
std::string gzipped(std::string_view bytes);

}  // namespace lifescope
