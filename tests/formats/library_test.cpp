#include "formats/library.h"

#include <fmt/format.h>

#include "analysis/identify.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

TEST(Library, HasThePromisedPatternsUnderAnySpelling) {
  EXPECT_GE(patternLibrary().size(), 40U);
  for (const char* name : {"block", "blinker", "glider", "lightweight-spaceship", "pulsar",
                           "pentadecathlon", "gosper-glider-gun", "r-pentomino", "acorn", "diehard",
                           "replicator", "Gosper Glider Gun", "RPENTOMINO"}) {
    EXPECT_NE(findInLibrary(name), nullptr) << name;
  }
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath("patterns"))) {
    files += entry.path().extension() == ".rle" ? 1 : 0;
  }
  EXPECT_EQ(patternLibrary().size(), files);
}

/// What is true of the pattern, in the words that its sentence must use.
std::string truthAbout(const LibraryEntry& entry) {
  const Snapshot start = placePattern(entry.pattern);
  World world(start, cpu());
  const Population first = world.summary().population;
  if (entry.id.ends_with("replicator")) {
    const bool diamond = entry.id != "replicator";
    world.run(diamond ? 8 : 12).wait();
    if (world.summary().population != (diamond ? 4 : 2) * first) return "no copies";
    return diamond ? "four copies of itself in 8 generations"
                   : "two copies of itself in 12 generations";
  }
  if (entry.id == "langtons-ant") return "every 104 steps";  // ManyStates has its test.
  if (entry.category == "Puffers") {
    world.run(3000).wait();
    const Population early = world.summary().population;
    world.run(3000).wait();
    return 2 * world.summary().population > 3 * early ? "grows for ever" : "stops growing";
  }
  const Identity identity = identify(start, cpu()).wait();
  switch (identity.kind) {
    case Identity::Kind::StillLife:
      return entry.category == "Still lifes" ? "" : "still life";
    case Identity::Kind::Oscillator:
      return fmt::format("period {}.", identity.period.value());
    case Identity::Kind::Gun:
      return fmt::format("gun with period {}.", identity.period.value());
    case Identity::Kind::Spaceship:
      return fmt::format("at {}.", identity.speed());
    default:
      return fmt::format("{} at generation {}.", identity.kindName(),
                         identity.generation.value_or(0));
  }
}

TEST(Library, EachStatedPeriodSpeedAndLongLifespanIsTrue) {
  for (const LibraryEntry& entry : patternLibrary()) {
    std::string sentence = entry.sentence();
    std::ranges::replace(sentence, ',', '.');
    EXPECT_THAT(sentence, HasSubstr(truthAbout(entry))) << entry.id;
  }
}

}  // namespace
}  // namespace lifescope
