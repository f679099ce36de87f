// Golly is the judge: its bgolly program, and the patterns that its Debian package installs.
#include <fmt/format.h>

#include <cstdlib>

#include "core/text.h"
#include "support/helpers.h"
#include "support/shell.h"

namespace lifescope {
namespace {

const std::filesystem::path kGollyPatterns = "/usr/share/golly/Patterns";

/// The cells that bgolly has at a generation, as a tight body.
std::string gollyBody(const std::filesystem::path& file, const std::string& algorithm,
                      Generation generation, int states) {
  const ScratchFolder folder;
  const Outcome outcome =
      runShell(fmt::format("bgolly -q -q -s /usr/share/golly/Rules/ -a {} -m {} -o out.rle \"{}\"",
                           algorithm, generation, file.string()),
               folder);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  return bodyOf(
      readPatternFile(folder / "out.rle", {std::nullopt, ~std::uint64_t{0}, {}}).wait().cells,
      states);
}

std::string algorithmFor(const Rule& rule) { return rule.states > 2 ? "Generations" : "QuickLife"; }

class GollyJudges : public ::testing::TestWithParam<Family> {};

// Golly starts from our export after a few generations, so this also shows that exports run on.
TEST_P(GollyJudges, RandomRulesOnEveryTopology) {
  std::mt19937 random(100 + static_cast<unsigned>(GetParam()));
  const ScratchFolder folder;
  const Rule rule = randomRule(GetParam(), random);
  for (const char* grid :
       {":T0,0", ":T37,22", ":P37,22", ":T30+7,20", ":T21,30-4", ":K20*,13", ":K20*+1,13",
        ":K13,20*", ":K13,20*+1", ":C17,22", ":S19", ":T0,9", ":T9,0", ":P0,9"}) {
    SCOPED_TRACE(ruleText(rule) + grid);
    const Snapshot start =
        makeSoup({rule, parseTopology(grid + 1), 0, {}}, {15, 15}, 0.4, random());
    std::optional<std::string> expected;
    for (const EngineFactory& factory : {gpu(), cpu(), reference()}) {
      World world(start, factory);
      world.run(3).wait();
      if (!expected) {
        // Only Golly's hashing algorithms read macrocell files. They do not run B0, and in 3.3 they
        // run a MAP rule wrongly even from a macrocell file of their own.
        const bool macrocell = !rule.table[0] && GetParam() != Family::Map && random() % 3 == 0;
        const std::filesystem::path file = folder / (macrocell ? "in.mc" : "in.rle");
        PatternWriter(file, rule).write(world.metadata(), world.cells()).wait();
        expected = gollyBody(file, macrocell && rule.states == 2 ? "HashLife" : algorithmFor(rule),
                             24, rule.states);
      }
      world.run(21).wait();
      EXPECT_EQ(bodyOf(world), *expected) << engineName(factory.kind);
    }
  }
}

TEST_P(GollyJudges, ScatteredSoupsOnThePlane) {
  std::mt19937 random(200 + static_cast<unsigned>(GetParam()));
  const ScratchFolder folder;
  const Metadata metadata{randomRule(GetParam(), random), {}, 0, {}};
  const Snapshot start = Snapshot::of(metadata, scatteredSoups(metadata, random));
  PatternWriter(folder / "in.rle", metadata.rule).write(metadata, *start.cells).wait();
  const std::string expected =
      gollyBody(folder / "in.rle", algorithmFor(metadata.rule), 140, metadata.rule.states);
  for (const EngineFactory& factory : {gpu(), cpu(), hashLife()}) {
    World world(start, factory);
    world.run(140).wait();
    EXPECT_TRUE(bodyOf(world) == expected) << engineName(factory.kind);
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, GollyJudges, ::testing::ValuesIn(kFamilies),
                         [](const auto& test) { return nameOf(test.param); });

/// Every file with LIFESCOPE_ALL_OF_GOLLY set, and else a fixed sample.
std::vector<std::filesystem::path> gollyFiles(bool supportedFolders) {
  std::vector<std::filesystem::path> all;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kGollyPatterns)) {
    const std::string folder = entry.path().lexically_relative(kGollyPatterns).begin()->string();
    const bool supported = folder == "Life" || folder == "Life-Like" ||
                           folder == "Non-Totalistic" || folder == "Generations";
    const std::string extension = entry.path().extension().string();
    const bool isPattern =
        entry.is_regular_file() && extension != ".lua" && extension != ".py" && extension != ".zip";
    if (isPattern && supported == supportedFolders) all.push_back(entry.path());
  }
  std::ranges::sort(all);
  if (std::getenv("LIFESCOPE_ALL_OF_GOLLY") != nullptr) return all;
  std::vector<std::filesystem::path> sample;
  for (std::size_t i = 0; i < all.size(); i += 7) sample.push_back(all[i]);
  return sample;
}

/// The same everywhere, so that the counts are too.
constexpr std::uint64_t kCollectionBudget = std::uint64_t{2} << 30;

TEST(GollyCollection, PatternsEqualGollyAfter100Generations) {
  const EngineFactory factory = withBudget(EngineKind::Gpu, kCollectionBudget);
  int equal = 0;
  int tooLarge = 0;
  for (const std::filesystem::path& file : gollyFiles(true)) {
    SCOPED_TRACE(file.string());
    try {
      const Pattern pattern = readPatternFile(file, {std::nullopt, kCollectionBudget, {}}).wait();
      const bool marked =
          !pattern.warnings.empty() && pattern.warnings[0].find("markings") != std::string::npos;
      World world(placePattern(pattern), factory);
      world.run(100).wait();
      const Rule& rule = world.metadata().rule;
      const std::string algorithm = marked ? "RuleLoader" : algorithmFor(rule);
      const bool same =
          bodyOf(world) == gollyBody(file, algorithm, world.generation(), rule.states);
      EXPECT_TRUE(same);
      equal += same ? 1 : 0;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(),
                  ::testing::AnyOf(HasSubstr("memory budget"), HasSubstr("a side is at most")));
      fmt::print("{}\n", error.what());
      ++tooLarge;
    }
  }
  fmt::print("{} equal Golly, and {} are too large\n", equal, tooLarge);
  EXPECT_GT(equal, 8 * tooLarge);
}

TEST(GollyCollection, ThePingPongOfSwitchEnginesRuns) {
  const auto file = kGollyPatterns / "Life/Breeders/switch-engine-ping-pong.rle";
  const std::string expected = gollyBody(file, "QuickLife", 2000, 2);
  for (const EngineFactory& factory : {gpu(), cpu()}) {
    World world(placePattern(readPatternFile(file).wait()), factory);
    world.run(2000).wait();
    EXPECT_EQ(bodyOf(world), expected);
  }
}

TEST(GollyCollection, EveryHashLifePatternHasGollysPopulationFarOn) {
  int compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(kGollyPatterns / "HashLife")) {
    if (entry.path().stem() == "wolfram22") continue;  // Its rule has one dimension.
    const std::string file = entry.path().string();
    const Outcome golly =
        runShell(fmt::format("bgolly -a HashLife -M 2000 -i 16384 -m 16384 '{}' | tail -1", file));
    const ReadOptions options{
        .rule = std::nullopt, .memoryBudget = kCollectionBudget, .keepsTree = true};
    World world(placePattern(readPatternFile(file, options).wait()), hashLife());
    world.run(16384 - world.generation()).wait();
    EXPECT_EQ("16,384: " + withCommas(world.summary().population), trim(golly.out)) << file;
    ++compared;
  }
  EXPECT_GE(compared, 25);
}

TEST(GollyCollection, TheBreedersPopulationIsExactPast2To64) {
  const Outcome outcome = runShell(
      fmt::format("lifescope evolve {}/Life/Breeders/breeder.lif -g 2^40 --engine hashlife --json",
                  kGollyPatterns.string()));
  EXPECT_THAT(outcome.out, HasSubstr(R"("population":1574122161887697318401,)"));
}

TEST(GollyCollection, OtherFoldersLoadOrAreRefusedByName) {
  int loaded = 0;
  int refused = 0;
  for (const std::filesystem::path& file : gollyFiles(false)) {
    try {
      readPatternFile(file, {std::nullopt, kCollectionBudget, {}}).wait();
      fmt::print("{} loads\n", file.string());
      ++loaded;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(),
                  ::testing::AnyOf(HasSubstr("not supported"), HasSubstr("memory budget"),
                                   HasSubstr("a side is at most")));
      ++refused;
    }
  }
  fmt::print("{} load, and {} are refused\n", loaded, refused);
  EXPECT_GT(refused, loaded);
}

}  // namespace
}  // namespace lifescope
