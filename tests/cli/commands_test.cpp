#include <fmt/format.h>

#include <csignal>

#include "support/helpers.h"
#include "support/shell.h"

namespace lifescope {
namespace {

using nlohmann::json;

json resultOf(const std::string& arguments) {
  const Outcome outcome = runShell("lifescope " + arguments + " --json");
  EXPECT_EQ(outcome.status, 0) << arguments << "\n" << outcome.err;
  return outcome.json();
}

TEST(Commands, JsonHasThePromisedKeys) {
  const json evolved = resultOf("evolve block -g 1 --until-settled");
  expectKeys(evolved,
             "generation population marks rule edge grid width height bounds seed engine renderer "
             "step_seconds settled");
  expectKeys(evolved["bounds"], "x y width height");
  expectKeys(evolved["settled"], "generation period");
  expectKeys(resultOf("verify --size 40 -g 5"),
             "match generations engine against renderer seed mismatch");
  expectKeys(resultOf("identify glider"),
             "kind period dx dy speed apgcode growth_code name generation heat box emits products");
  const json census = resultOf("census block");
  expectKeys(census, "generation population objects active seed");
  expectKeys(census["objects"][0], "apgcode name count example");
  expectKeys(census["active"], "places cells");
  const json sweep = resultOf("sweep --size 20 --densities 0.1,30% --trials 3 -g 9");
  expectKeys(sweep, "rows seed");
  expectKeys(sweep["rows"][1], "density trials mean_population stddev median_lifespan lifespans");
  expectKeys(resultOf("render glider --image 8 -o a.png"), "frames period seed");
  expectKeys(resultOf("patterns")["patterns"][0],
             "name title category rule population description");
  expectKeys(resultOf("info"),
             "version renderer vendor opengl software max_texture_size kernel memory_budget "
             "largest_grid cpu state_folder");
}

TEST(Commands, TheGridFollowsTheFlagsThenTheFileThenTheDefaults) {
  const auto grid = [](const std::string& arguments) {
    const json result = resultOf("evolve -g 0 --engine cpu " + arguments);
    return fmt::format("{} {}", result["edge"].get<std::string>(),
                       result["grid"].is_null() ? "" : result["grid"].get<std::string>());
  };
  EXPECT_EQ(grid(""), "torus :T1024,1024");
  EXPECT_EQ(grid("glider"), "grow ");
  EXPECT_EQ(grid("glider --size 30x20"), "torus :T30,20");
  EXPECT_EQ(grid("glider --edge dead"), "dead :P1024,1024");
  EXPECT_EQ(grid("glider --rule 23/3:K8*,9"), "klein :K8*,9");
  EXPECT_EQ(grid("glider --rule 23/3:P8,9 --size 12"), "dead :P12,12");
  EXPECT_EQ(grid("- --edge torus <<<'2000o!'"), "torus :T2176,1024");
  EXPECT_EQ(grid("- --edge sphere --size 7 <<<'x = 1, y = 1, rule = B3/S23:T5,5 o!'"),
            "sphere :S7");
}

TEST(Commands, ASeedGivesTheSameSoupOnEveryEngineAndARandomOneIsReported) {
  const json first = resultOf("evolve --size 90x70 --density 30% -g 25");
  for (const char* engine : {"cpu", "reference"}) {
    const json again =
        resultOf(fmt::format("evolve --size 90x70 --density 0.3 -g 25 --engine {} --seed {}",
                             engine, first["seed"].dump()));
    EXPECT_EQ(again["population"], first["population"]);
    EXPECT_EQ(again["engine"], engine);
  }
}

TEST(Commands, AnExportRunsOnToTheSameFuture) {
  const std::string soup = "lifescope evolve --size 61x47 --seed 3 --edge klein --rule B013/S2";
  const Outcome straight = runShell(soup + " -g 20 -o -");
  EXPECT_THAT(straight.out, HasSubstr("Gen=20"));
  EXPECT_EQ(runShell(soup + " -g 7 -o - | lifescope evolve - -g 13 -o -").out, straight.out);
  EXPECT_EQ(runShell(soup + " -g 7 -o a.mc.gz >/dev/null; lifescope evolve a.mc.gz -g 13 -o -").out,
            straight.out);
}

TEST(Commands, StatsListEachGenerationUntilItSettles) {
  EXPECT_EQ(runShell("lifescope evolve - -g 50 --until-settled --stats - <<<'4o!'").out,
            "generation,population,births,deaths\n0,4,0,0\n1,6,4,2\n2,6,2,2\n3,6,0,0\n");
  EXPECT_EQ(resultOf("evolve diehard -g 500 --until-settled")["settled"],
            (json{{"generation", 130}, {"period", 1}}));
}

TEST(Commands, BadArgumentsExitWith2AndSayWhy) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"evolve glider", "--generations"},
      {"evolve glider -g -1", "a whole number from 0"},
      {"evolve -g 1 --size 0", "--size"},
      {"evolve -g 1 --size 2000000", "1,048,576"},
      {"evolve -g 1 --density 1.5", "0% to 100%"},
      {"evolve -g 1 --density nan", "0% to 100%"},
      {"evolve -g 1 --edge round", "torus, dead, grow"},
      {"evolve -g 1 --engine fast", "auto, cpu, gpu, hashlife, list or reference"},
      {"evolve -g 1 --rule B9", "cannot have 9"},
      {"evolve -g 1 --size 8192 --memory 1M", "1.0 MiB"},
      {"evolve no-such-thing -g 1", "no file, apgcode or library pattern"},
      {"evolve missing.rle -g 1", "No such file"},
      {"evolve . -g 1", "directory"},
      {"evolve -g 1 --size 3x4 --edge sphere", "square"},
      {"evolve glider -g 1 -o - --json", "standard output"},
      {"render glider -o a.jpg", ".png"},
      {"render glider -o a.png --frames 2", "one picture"},
      {"render glider -o a.png --image 100000", "too large"},
      {"census --size 40 --seed 1 --rule Bosco", "range"},
      {"--frobnicate", "--frobnicate"},
      {"missing.rle", "missing.rle"}};
  for (const auto& [arguments, cause] : refusals) {
    const Outcome outcome = runShell("lifescope " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(Commands, HelpHasExamplesAndVersionWorks) {
  for (const std::string command : {"", "evolve", "verify", "identify", "census", "sweep", "render",
                                    "search", "merge", "bench", "patterns", "info"}) {
    const Outcome outcome = runShell("lifescope " + command + " --help");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("Examples:\n  lifescope " + command));
  }
  EXPECT_EQ(runShell("lifescope --version").out, "lifescope " LIFESCOPE_VERSION "\n");
}

TEST(Commands, OpenGl33IsEnough) {
  const Outcome outcome = runShell(
      "export MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330; lifescope info | grep "
      "OpenGL && "
      "lifescope verify --size 200x70 -g 80 && lifescope render glider -g 9 --colours activity "
      "--engine gpu -o a.png");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("3.3 (Core Profile)"));
}

TEST(Commands, LongWorkShowsAProgressBarOnATerminalOnly) {
  const std::string run = "lifescope evolve --engine cpu --rule 345/2/4 -g 1e12";
  const ScratchFolder folder;
  const auto rowsWritten = [&] { return runShell("cat .lifescope-*.tmp", folder).out.size(); };
  Shell piped("exec " + run + " --stats a.csv", folder);
  ASSERT_TRUE(eventually([&] { return rowsWritten() > 0; }));
  // It begins later, so when its bar shows, the first run has lasted long enough for one too.
  Shell onTerminal("exec script -qfc 'exec " + run + "' screen", folder);
  EXPECT_TRUE(
      eventually([&] { return runShell("grep -F 'Running [' screen", folder).status == 0; }));
  onTerminal.signal(SIGTERM);
  onTerminal.wait();
  piped.signal(SIGTERM);
  EXPECT_THAT(piped.wait().err,
              ::testing::AllOf(HasSubstr("interrupted"), ::testing::Not(HasSubstr("Running"))));
}

TEST(Commands, ALongReportVerifiesAndTimesTheDriver) {
  const json result = resultOf("bench --report --size 128");
  expectKeys(result,
             "version renderer vendor opengl max_texture_size targets timestamps memory_budget "
             "match checks failed_shaders bench frames");
  EXPECT_EQ(result["match"], true);
  EXPECT_EQ(result["checks"].size(), 7U);
  for (const json& check : result["checks"]) EXPECT_EQ(check["result"], "exact") << check;
  EXPECT_GT(result["bench"]["rows"][1]["ratio"], 0);
  EXPECT_GT(result["frames"]["frames"], 0);
}

TEST(Commands, ALongScriptMeasuresTheManualsTables) {
  const Outcome outcome = runShell("'" + sourcePath("scripts/performance").string() +
                                   "' --quick --program lifescope sparse census collection");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("`acorn` . gpu . [0-9.]+ . [0-9.]+×"));
  EXPECT_THAT(outcome.out, HasSubstr("| block |"));
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex(". All . [1-9] . [0-9.]+× . [0-9] ."));
}

TEST(Commands, ALongBenchComparesWithTheTextbookShaderAndGolly) {
  std::vector<std::string> baselines;
  const json result = resultOf("bench --size 128");
  expectKeys(result, "renderer kernel cpu rows");
  for (const json& row : result["rows"]) {
    expectKeys(row, "work engine size generations seconds cells_per_second baseline ratio");
    EXPECT_GT(row["seconds"], 0);
    if (!row["baseline"].is_null()) baselines.push_back(row["baseline"]);
  }
  EXPECT_THAT(baselines,
              ::testing::IsSupersetOf({"textbook", "Golly", "young soup", "Life", "hashlife"}));
  EXPECT_THAT(result.dump(),
              ::testing::AllOf(HasSubstr("LifeHistory"), HasSubstr("Golly Larger than Life"),
                               HasSubstr("Golly RuleLoader")));
}

}  // namespace
}  // namespace lifescope
