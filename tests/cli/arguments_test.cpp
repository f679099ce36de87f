// An output is what its name says, and an argument is used or refused.
#include <fmt/format.h>

#include "cli/command_line.h"
#include "support/helpers.h"
#include "support/shell.h"

namespace lifescope {
namespace {

using Refusals = std::vector<std::pair<std::string, std::string>>;

/// Each command must exit with 2, name its cause, and leave no file.
void expectRefused(const Refusals& refusals) {
  for (const auto& [arguments, cause] : refusals) {
    const Outcome outcome = runShell("lifescope " + arguments + "; s=$?; ls -A; exit $s");
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }
}

std::string printedBy(const std::string& commands) {
  const Outcome outcome = runShell("set -e; " + commands);
  EXPECT_EQ(outcome.status, 0) << commands << "\n" << outcome.err;
  return outcome.out;
}

constexpr std::string_view kSweep = "sweep --size 9 --densities 0 --trials 1 -g 1 --seed 1";

TEST(Arguments, OneThatWouldHaveNoEffectIsRefused) {
  expectRefused({{"glider evolve acorn -g 1", "acorn"},
                 {"--play evolve glider -g 1", "--play"},
                 {"glider patterns", "glider"},
                 {"--size 9 info", "--size"},
                 {"evolve glider census -g 1", "census"},
                 {fmt::format("{} --density 0.3", kSweep), "--density"},
                 {fmt::format("{} --densities 0.3", kSweep), "--densities"},
                 {fmt::format("{} glider", kSweep), "glider"},
                 {"evolve glider -g 1 --density 0.3", "--density is for a soup"},
                 {"identify glider --seed 3", "--seed is for a soup"},
                 {"glider no-such-thing", "no-such-thing"},
                 {"glider --seed 3", "--seed is for a soup"},
                 {"evolve glider -g 1 --edge grow --size 9", "a soup's size"},
                 {"evolve glider -g 1 --bare", "--output"},
                 {"evolve glider -g 1 --stats-every 2", "--stats"},
                 {"evolve glider -g 1 --engine cpu --kernel 16x7", "does not use"},
                 {"evolve glider -g 1 --rules nowhere", "nowhere is no folder"},
                 {"render glider -o a.png --every 2", "--every"},
                 {"render glider -o a.png --fps 2", "--fps"},
                 {"render glider -o a.png --to-view 0,0,9,9", "--to-view"},
                 {"render glider -o a.gif --frames 1 --view 0,0,5,5 --to-view 0,0,9,9", "both"},
                 {"render --size 9 --rule WireWorld --colours age -o a.png", "--colours"},
                 {"bench --frames --full", "--full"},
                 {"bench --size 64x32", "square"}});
}

TEST(Arguments, MayStandOnEitherSideOfTheCommand) {
  EXPECT_EQ(
      printedBy("mkdir patterns; lifescope --rules patterns --size 8 glider evolve -g 4 -o -"),
      printedBy("lifescope evolve glider --size 8 -g 4 -o -"));
}

TEST(Arguments, MemoryTakesUnitsAndFractions) {
  EXPECT_EQ(parseMemory("4G"), 4ULL << 30);
  EXPECT_EQ(parseMemory("1.5 GiB"), 3ULL << 29);
  EXPECT_EQ(parseMemory("512mb"), 512U << 20);
  EXPECT_EQ(parseMemory("1e6"), 1'000'000U);
  for (const char* text : {"", "G", "0", "-1G", "4X", "4G4", "4G!", "1,5G", "9e9E", "nan"}) {
    EXPECT_THAT(refusalOf([&] { parseMemory(text); }), HasSubstr("512M or 4G")) << text;
  }
}

TEST(Arguments, ARefusalNamesTheFlagThatHelpsOnce) {
  for (const auto& [arguments, flag] :
       Refusals{{"--size 8192 --memory 1M", "--memory"},
                {"glider --size 50 --engine hashlife", "--edge grow"},
                {"gosper-glider-gun --size 8", "--clip"}}) {
    const std::string said = runShell("lifescope evolve -g 1 " + arguments).err;
    EXPECT_THAT(said, HasSubstr(flag));
    EXPECT_EQ(said.find(flag), said.rfind(flag)) << said;
  }
}

TEST(Outputs, ANameThatPromisesAnotherFormatIsRefused) {
  Refusals refusals{{fmt::format("{} -o s.png", kSweep), ".csv or .json"},
                    {"render glider -o a.png.gz", ".png"},
                    {"render glider -o -", ".png"}};
  for (const std::string extension : {".json", ".npy", ".JPG", ".bz2", ".tsv"}) {
    refusals.emplace_back("evolve glider -g 1 -o a" + extension, ".rle, .cells");
    refusals.emplace_back("evolve glider -g 1 --stats a" + extension, "use .csv");
  }
  refusals.emplace_back("evolve glider -g 1 -o a.csv.gz", ".rle, .cells");
  refusals.emplace_back("evolve glider -g 1 --stats a.rle", "use .csv");
  expectRefused(refusals);
}

TEST(Outputs, ANameThatPromisesNoFormatGetsTheCommandsOwn) {
  for (const char* name : {"a.bak", "a.part", "a.log", "a.v2", "a.rle.new", "tmp.aB3xYz"}) {
    EXPECT_EQ(printedBy(fmt::format("lifescope evolve block -g 0 -o {0} --stats s{0} >/dev/null; "
                                    "tail -qn1 {0} s{0}",
                                    name)),
              "2o$2o!\n0,4,0,0\n");
  }
  EXPECT_THAT(printedBy("lifescope search --soups 1 -o a.part >/dev/null; cat a.part"),
              HasSubstr("@CENSUS"));
}

TEST(Outputs, HoldWhatTheirNamesSay) {
  EXPECT_EQ(printedBy("lifescope evolve block -g 0 --stats a.csv.gz >/dev/null; zcat a.csv.gz"),
            "generation,population,births,deaths\n0,4,0,0\n");
  EXPECT_EQ(printedBy(fmt::format("lifescope {} -o a.json >/dev/null; cat a.json", kSweep)),
            printedBy(fmt::format("lifescope {} --json", kSweep)));
  EXPECT_EQ(printedBy("f=$(mktemp -p .); lifescope evolve block -g 0 -o $f >/dev/null; tail -1 $f"),
            "2o$2o!\n");
}

TEST(Outputs, TwoThatAreOneFileAreRefused) {
  expectRefused({{"evolve glider -g 1 -o a.rle --stats ./a.rle", "same file"},
                 {"evolve glider -g 1 -o a --stats $PWD/../${PWD##*/}/a", "same file"},
                 {"evolve glider -g 1 -o a.rle -o b.rle", "--output"},
                 {"evolve glider -g 1 -o - --stats /dev/stdout", "standard output"},
                 {"evolve glider -g 1 -o /dev/fd/1 --json", "standard output"}});
  for (const std::string commands :
       {"ln -s a.rle a.csv; lifescope evolve glider -g 1 -o a.rle --stats a.csv",
        "ln -s . here; lifescope evolve glider -g 1 -o new --stats here/new",
        "ln -s a.rle a.csv; lifescope evolve a.rle -g 1 --stats a.csv",
        "lifescope evolve glider -g 1 -o a.rle --json >>a.rle",
        "lifescope evolve glider -g 1 -o a.rle --stats - >>a.rle"}) {
    const Outcome outcome = runShell("echo o! >a.rle; " + commands + "; s=$?; cat a.rle; exit $s");
    EXPECT_EQ(outcome.status, 2) << commands;
    EXPECT_EQ(outcome.out, "o!\n") << commands;
  }
  printedBy("lifescope evolve glider -g 1 -o /dev/null --stats /dev/null >/dev/null");
}

TEST(Outputs, StandardOutputUnderAnotherNameIsAppendedToAndHoldsNoReport) {
  EXPECT_EQ(printedBy("echo old >a; lifescope evolve block -g 0 --stats /dev/stdout >>a; cat a"),
            "old\ngeneration,population,births,deaths\n0,4,0,0\n");
}

TEST(Outputs, AClosedStandardOutputSpoilsNoFile) {
  const Outcome outcome = runShell(
      "lifescope evolve block -g 1 -o a.rle --stats - >&-; s=$?; grep -s births a.rle; exit $s");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.out, "");
}

TEST(Outputs, NoControlCodeInAnEmbeddedRuleReachesTheTerminal) {
  const std::string file =
      R"(printf 'x = 1, y = 1, rule = Own\no!\n@RULE Own\n\e]0;x\a\xc2\x9b2J\n@TABLE\n# \e[2J\n)"
      R"(n_states:2\nneighborhood:Moore\nsymmetries:none\n@NAMES\n1 \e[31m\n' >a; )";
  for (const std::string command :
       {"evolve a -g 1 -o -", "evolve a -g 1", "evolve a -g 1 --json", "identify a", "census a",
        R"(evolve a -g 1 --rule $'\e[2J')", R"(evolve a -g 1 $'--\e[2J')"}) {
    const Outcome outcome = runShell(fmt::format("{}lifescope {} 2>&1", file, command));
    EXPECT_NE(outcome.out, "");
    EXPECT_EQ(outcome.out.find_first_of("\x1B\a\x9B"), std::string::npos) << command;
  }
}

TEST(Defaults, StatsEveryGivesSomeOfTheRowsOfEveryGeneration) {
  const std::string run = "lifescope evolve r-pentomino -g 100 --stats - ";
  const std::string some = printedBy(run + "--engine reference | awk 'NR == 1 || NR % 7 == 2'");
  for (const std::string flags : {"", "--engine hashlife", "--engine gpu", "--until-settled"}) {
    EXPECT_EQ(printedBy(fmt::format("{}--stats-every 7 {}", run, flags)), some) << flags;
  }
  EXPECT_THAT(printedBy("lifescope evolve gosper-glider-gun -g 3e12 --stats - --stats-every 3e11"),
              HasSubstr("\n3000000000000,500000000036,"));
}

TEST(Defaults, PopulationCountsLiveCellsAndMarksTheRest) {
  const std::string run =
      "lifescope evolve - -g 0 --json <<<$'x = 6, y = 1, rule = LifeHistory\\nABCDEF!'";
  const nlohmann::json kept = runShell(run).json();
  EXPECT_EQ(kept["population"], 3);
  EXPECT_EQ(kept["marks"], 3);
  EXPECT_EQ(kept["rule"], "LifeHistory");
  const nlohmann::json dropped = runShell(run + " --keep-marks --drop-marks").json();
  EXPECT_EQ(dropped["population"], 3);
  EXPECT_TRUE(dropped.at("marks").is_null());
  EXPECT_EQ(dropped["rule"], "B3/S23");
}

TEST(Defaults, EveryRunWorksWithNoOpenGl) {
  EXPECT_EQ(printedBy(fmt::format(R"(export __EGL_VENDOR_LIBRARY_FILENAMES=/none
    {{ lifescope evolve --size 300 -g 300; lifescope evolve acorn -g 1e6; lifescope identify glider
    lifescope census block; lifescope {}; lifescope render acorn -o a.png; }} >/dev/null
    lifescope info --json | grep -o '"renderer":null')",
                                  kSweep)),
            "\"renderer\":null\n");
}

TEST(Defaults, AShortRunDoesNotLoadOpenGl) {
  const auto loadsDriver = [](const std::string& arguments) {
    const Outcome outcome = runShell("LD_DEBUG=files lifescope " + arguments);
    EXPECT_EQ(outcome.status, 0) << arguments;
    return outcome.err.find("libEGL") != std::string::npos;
  };
  EXPECT_TRUE(loadsDriver("evolve glider -g 1 --engine gpu"));
  for (const std::string_view arguments : std::vector<std::string_view>{
           "evolve glider -g 1", "census block", kSweep, "render glider --image 20 -o a.png"}) {
    EXPECT_FALSE(loadsDriver(std::string(arguments))) << arguments;
  }
}

}  // namespace
}  // namespace lifescope
