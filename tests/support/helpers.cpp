#include "support/helpers.h"

#include <fstream>
#include <map>
#include <sstream>

#include "life/analysis/verify.h"
#include "life/core/text.h"
#include "life/formats/library.h"
#include "life/rules/life_like/hensel.h"
#include "support/surroundings.h"

namespace lifescope {
namespace {

/// Holds the factories, and lets go of them before the tests' context is closed.
class EngineEnvironment : public ::testing::Environment {
 public:
  const Engines& engines() {
    if (!engines_) engines_ = makeTestEngines();
    return *engines_;
  }

  const EngineFactory& factory(const EngineType& type) {
    if (!factories_.contains(type.name)) factories_.emplace(type.name, engines().factory(type));
    return factories_.at(type.name);
  }

  void TearDown() override {
    factories_.clear();
    engines_.reset();
    closeTestEngines();
  }

 private:
  std::optional<Engines> engines_;
  std::map<std::string_view, EngineFactory> factories_;
};

EngineEnvironment* const kEngines =
    static_cast<EngineEnvironment*>(::testing::AddGlobalTestEnvironment(new EngineEnvironment));

/// The factories of the rows of the table that `isWanted` selects, with the GPU's first.
std::vector<EngineFactory> factoriesWhere(const std::function<bool(const EngineType&)>& isWanted) {
  std::vector<EngineFactory> factories;
  for (const EngineType& type : kEngines->engines().types()) {
    if (isWanted(type)) {
      factories.insert(type.usesGpu ? factories.begin() : factories.end(), factoryOf(type));
    }
  }
  return factories;
}

class SabotagedEngine final : public Engine {
 public:
  SabotagedEngine(const EngineSetup& setup, std::unique_ptr<Engine> inner,
                  std::function<void(Engine&, Generation)> sabotage, int* writesLeft = nullptr)
      : Engine(setup),
        inner_(std::move(inner)),
        sabotage_(std::move(sabotage)),
        writesLeft_(writesLeft) {}

  std::vector<Rect> pieces() const override { return inner_->pieces(); }
  Grid read(const Rect& rect) const override { return inner_->read(rect); }
  void write(const Grid& cells) override {
    if (writesLeft_ != nullptr && (*writesLeft_)-- == 0) throw std::bad_alloc();
    inner_->write(cells);
  }
  void setRule(const Rule& rule) override { inner_->setRule(rule); }
  void reserve(std::span<const Rect> pieces) override { inner_->reserve(pieces); }
  std::vector<Summary> takeSummaries(Deadline /*deadline*/) override {
    return std::exchange(summaries_, {});
  }
  Summary summary() const override { return inner_->summary(); }
  Generation advance(Generation /*generations*/, Deadline /*deadline*/,
                     Counting counting) override {
    inner_->advance(1, kNoDeadline, Counting::No);
    sabotage_(*inner_, ++done_);
    if (counting == Counting::AtEnd) summaries_.push_back(summary());
    return 1;
  }

 private:
  std::unique_ptr<Engine> inner_;
  std::function<void(Engine&, Generation)> sabotage_;
  int* writesLeft_;
  Generation done_ = 0;
  std::vector<Summary> summaries_;
};

}  // namespace

std::ostream& operator<<(std::ostream& out, Point point) {
  return out << point.x << ',' << point.y;
}

std::ostream& operator<<(std::ostream& out, const Rect& rect) {
  return out << rect.width << 'x' << rect.height << " at " << rect.origin();
}

const EngineFactory& factoryOf(const EngineType& type) { return kEngines->factory(type); }

std::vector<EngineFactory> tiledEngines() {
  return factoriesWhere(
      [](const EngineType& type) { return type.forAuto && type.refusalOf == nullptr; });
}

std::vector<EngineFactory> enginesFor(const Metadata& metadata) {
  const EngineSetup setup{metadata.rule, metadata.topology, metadata.generation};
  return factoriesWhere([&](const EngineType& type) {
    return type != kReferenceEngine && (type.refusalOf == nullptr || !type.refusalOf(setup));
  });
}

EngineFactory withBudget(const EngineType& kind, std::uint64_t bytes) {
  EngineFactory factory = factoryOf(kind);
  factory.memory = std::make_shared<MemoryBudget>(bytes);
  return factory;
}

const TiledEngine& tilesOf(const World& world) {
  return dynamic_cast<const TiledEngine&>(world.cells());
}

EngineFactory sabotaged(EngineFactory factory, std::function<void(Engine&, Generation)> sabotage) {
  factory.construct = [honest = factory.construct, sabotage = std::move(sabotage)](
                          const EngineSetup& setup, MemoryLease lease) {
    return std::make_unique<SabotagedEngine>(setup, honest(setup, std::move(lease)), sabotage);
  };
  return factory;
}

EngineFactory failingWrites(EngineFactory factory, int& writesLeft) {
  factory.construct = [honest = factory.construct, &writesLeft](const EngineSetup& setup,
                                                                MemoryLease lease) {
    return std::make_unique<SabotagedEngine>(
        setup, honest(setup, std::move(lease)), [](Engine&, Generation) {}, &writesLeft);
  };
  return factory;
}

EngineFactory faulty(const EngineFactory& factory, Generation generation, Point cell) {
  return sabotaged(factory, [=](Engine& engine, Generation done) {
    if (done != generation) return;
    Grid grid = engine.read(Rect::cell(cell));
    grid.set(cell, grid.isBlank() ? 1 : 0);
    engine.write(grid);
  });
}

Snapshot startOf(const std::string& pattern, const std::string& rule) {
  WorldOptions options;
  if (!rule.empty()) options.rule = parseRuleAndGrid(rule);
  const LibraryEntry* entry = findInLibrary(pattern);
  return placePattern(entry != nullptr ? entry->pattern : readPatternText(pattern, "test").wait(),
                      options);
}

Snapshot soupOf(const std::string& rule, std::uint64_t seed, double density) {
  return makeSoup({.rule = parseRuleAndGrid(rule)}, density, seed);
}

std::string bodyOf(const CellSource& cells, int states) {
  Metadata metadata;
  metadata.rule = withStates(Rule::life(), states);
  StringSink sink;
  writeRle(sink, metadata, cells, Detail::Bare).wait();
  std::string text = sink.take();
  text.erase(0, text.find('\n'));
  std::erase(text, '\n');
  return text;
}

::testing::AssertionResult sameCells(const World& a, const World& b) {
  if (const auto mismatch = compareWorlds(a, b).wait()) {
    return ::testing::AssertionFailure() << mismatchText(*mismatch);
  }
  const Summary first = a.summary();
  const Summary second = b.summary();
  if (first.population == second.population && first.bounds == second.bounds) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure()
         << "the cells agree, but " << withCommas(first.population) << " in " << first.bounds
         << " is not " << withCommas(second.population) << " in " << second.bounds;
}

std::string nameOf(Family family) {
  constexpr std::array kNames{"Totalistic", "VonNeumann", "Hexagonal",  "WithB0",
                              "Hensel",     "Map",        "Generations"};
  return kNames.at(static_cast<std::size_t>(family));
}

Rule randomRule(Family family, std::mt19937& random) {
  const auto bits = [&] { return static_cast<unsigned>(random() % 512); };
  Neighbourhood neighbourhood = Neighbourhood::Moore;
  if (family == Family::VonNeumann) neighbourhood = Neighbourhood::VonNeumann;
  if (family == Family::Hexagonal) neighbourhood = Neighbourhood::Hexagonal;
  const unsigned birth = bits();
  const unsigned survival = bits();
  // Birth with two or three neighbours keeps a soup from dying out at once.
  RuleTable table =
      LifeLikeRule::fromCounts({(birth & ~1U) | 4U << (birth & 1), survival}, neighbourhood)
          .table();
  int states = 2;
  if (family == Family::Generations) {
    states = std::array{3, 4, 5, 8, 9, 21, 100, 256}.at(random() % 8);
  }
  if (family == Family::Hensel || family == Family::Map) {
    const std::uint64_t salt = random();
    for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
      const unsigned kind = std::popcount(configuration) * 512U +
                            (configuration & kCentreBit) * 16 + henselLetter(configuration);
      table[configuration] = hashIn(salt, family == Family::Map ? configuration : kind) % 5 < 2;
    }
  }
  table[0] = family == Family::WithB0;
  return LifeLikeRule(table, neighbourhood, states);
}

CellMap scatteredSoups(const Metadata& metadata, std::mt19937& random) {
  const Size grid = metadata.topology.size;
  const auto along = [&](Coord side) {
    const auto tile = static_cast<Coord>(random() % 20'000) - 10'000;
    return side > 0 ? side / 2 - 20 : tile * kTileSide - 9;
  };
  CellMap cells;
  for (int i = 0; i < 5; ++i) {
    const Rect place{along(grid.width), along(grid.height), 18, 18};
    cells.add(Soup(place, 0.4, random()).read(place));
  }
  return cells;
}

std::string refusalOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  ADD_FAILURE() << "it was not refused";
  return "";
}

std::filesystem::path sourcePath(std::string_view relative) {
  return std::filesystem::path(LIFESCOPE_SOURCE_DIR) / relative;
}

std::string readFile(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

std::string gzipped(std::string_view bytes) {
  StringSink sink;
  const auto packer = gzipSink(sink, 1);
  packer->write(bytes);
  packer->commit();
  return sink.take();
}

}  // namespace lifescope
