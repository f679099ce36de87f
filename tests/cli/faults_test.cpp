#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "support/helpers.h"
#include "support/shell.h"

namespace lifescope {
namespace {

void expectFailure(const Outcome& outcome, int status, const std::string& cause) {
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(cause));
}

TEST(Faults, AFullDiskIsReportedAndTheOldFileStays) {
  expectFailure(runShell("lifescope evolve -g 0 --engine cpu -o /dev/full"), 3, "No space left");
  expectFailure(runShell("lifescope patterns >/dev/full"), 3, "No space left");
  const Outcome capped = runShell(
      "echo old >a.rle; (ulimit -f 8; lifescope evolve -g 0 --engine cpu -o a.rle); s=$?; ls -A; "
      "cat a.rle; exit $s");
  expectFailure(capped, 3, "cannot write a.rle");
  EXPECT_EQ(capped.out, "a.rle\nold\n");
}

TEST(Faults, AReadOnlyFolderOrFileIsReportedBeforeTheWork) {
  // Root may write anywhere, unless it gives up that right.
  const std::string user =
      geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override " : "";
  const std::string evolve =
      user + "lifescope evolve --engine cpu --rule 345/2/4 -g 999999999999 -o ";
  expectFailure(runShell("mkdir -m 555 locked; " + evolve + "locked/a.rle"), 3,
                "Permission denied");
  expectFailure(runShell("echo old >a.rle; chmod 444 a.rle; " + evolve + "a.rle"), 3,
                "Permission denied");
  expectFailure(runShell(evolve + "nowhere/a.rle"), 3, "No such file");
}

TEST(Faults, ACutOffGzipIsRefused) {
  expectFailure(runShell("lifescope evolve -g 0 --engine cpu -o a.rle.gz >/dev/null; head -c -4 "
                         "a.rle.gz | lifescope evolve - -g 0 --engine cpu"),
                2, "cut off");
}

TEST(Faults, CtrlCWritesTheGenerationReached) {
  const ScratchFolder folder;
  const std::string soup = "lifescope evolve --size 200 --seed 1 --rule 345/2/4 --engine cpu";
  Shell running("exec " + soup + " -g 999999999999 -o a.rle --stats a.csv", folder);
  ASSERT_TRUE(
      eventually([&] { return runShell("cat .lifescope-*.tmp", folder).out.size() > 4000; }));
  running.signal(SIGINT);
  running.signal(SIGTERM);  // One request may come as two signals.
  expectFailure(running.wait(), 130, "interrupted at generation");
  const Generation reached = readPatternFile(folder / "a.rle").wait().metadata.generation;
  EXPECT_GT(reached, 0U);
  EXPECT_EQ(runShell(fmt::format("{} -g {} -o -", soup, reached)).out, readFile(folder / "a.rle"));
}

TEST(Faults, AClosedPipeEndsTheProgramWithAMessage) {
  expectFailure(runShell("set -o pipefail; lifescope evolve -g 0 --engine cpu -o - | head -c 1"), 3,
                "Broken pipe");
}

TEST(Faults, WithNoDisplayTheCommandsThatNeedNoneAreNamed) {
  expectFailure(runShell("lifescope"), 3, "need none: evolve, verify");
}

TEST(Faults, WithoutOpenGl33TheShaderIsNeverSilentlyReplaced) {
  for (const std::string broken :
       {"MESA_GL_VERSION_OVERRIDE=3.1", "__EGL_VENDOR_LIBRARY_FILENAMES=/none"}) {
    expectFailure(runShell(broken + " lifescope evolve glider -g 1 --engine gpu"), 3, "OpenGL 3.3");
    expectFailure(runShell(broken + " lifescope verify glider -g 1"), 3, "--engine cpu");
    EXPECT_EQ(runShell(broken + " lifescope evolve glider -g 1 --engine cpu").status, 0);
  }
}

TEST(Faults, WithoutFfmpegMp4SaysWhatToInstall) {
  const Outcome outcome =
      runShell("PATH=${PATH%%:*} lifescope render glider -o a.mp4; s=$?; ls -A; exit $s");
  expectFailure(outcome, 3, "install ffmpeg");
  EXPECT_EQ(outcome.out, "");
}

TEST(Faults, AnFfmpegThatCannotStartIsNotCalledMissing) {
  expectFailure(runShell("touch ffmpeg; PATH=${PATH%%:*}:$PWD lifescope render glider -o a.mp4"), 3,
                "cannot start ffmpeg: Permission denied");
}

TEST(Faults, OddPathsWork) {
  const Outcome outcome = runShell(
      "mkdir 'a b' && lifescope evolve glider -g 0 --engine cpu -o 'a b/глайдер 滑翔机.rle' "
      ">/dev/null && "
      "lifescope evolve 'a b/глайдер 滑翔机.rle' -g 0 --engine cpu --output=-x.rle >/dev/null && "
      "lifescope evolve -g 4 --engine cpu -o - -- -x.rle");
  EXPECT_THAT(outcome.out, HasSubstr("Pos=1,1 Gen=4")) << outcome.err;
}

TEST(Faults, AFileCannotSendEscapeCodesToTheTerminal) {
  for (const char* file :
       {R"(#N \e[2J\n#C \e]0;x\a\x9b\nx = 1, y = 1\no!)", R"(x = 1, y = 1, rule = \e[31m\no!)",
        R"(x = 1, y = 1\n\e[1mo!)", R"(x = 1, y = 1, rule = \e[1mHistory\no!)"}) {
    const Outcome outcome = runShell(fmt::format(
        R"(printf '{}' >$'\e[5m'; lifescope evolve $'\e[5m' -g 0 --engine cpu -o -)", file));
    EXPECT_NE(outcome.out + outcome.err, "");
    EXPECT_EQ((outcome.out + outcome.err).find_first_of("\x1B\a\x9B"), std::string::npos) << file;
  }
}

/// These run with 2 GiB of address space, which the sanitizers cannot.
Outcome runCapped(const std::string& command) {
  return runShell("ulimit -v 2097152; export LP_NUM_THREADS=2; " + command);
}

TEST(Capped, AFailedAllocationIsReported) {
  expectFailure(runCapped("lifescope evolve --size 100000 --memory 100G -g 1 --engine gpu"), 3,
                "memory");
  expectFailure(runCapped("lifescope evolve --size 100000 --memory 100G -g 1 --engine cpu"), 3,
                "out of memory");
}

TEST(Capped, InputPastEachLimitIsRefused) {
  const std::string evolve = " | lifescope evolve - -g 0";
  expectFailure(runCapped("lifescope evolve --size 1048576 -g 1"), 2, "memory budget");
  expectFailure(runCapped("yes '#C more'" + evolve), 2, "adds no cell");
  expectFailure(runCapped("yes ''| gzip -1" + evolve), 2, "adds no cell");
  expectFailure(runCapped("(echo 'x = 1, y = 1'; echo o; tr '\\0' ' ' </dev/zero)" + evolve), 2,
                "adds no cell");
  expectFailure(runCapped("(echo '#Life 1.06'; yes '1 1')" + evolve), 2, "adds no cell");
  expectFailure(runCapped("(echo 'x = 1, y = 1'; yes '1000000o$')" + evolve), 2, "memory budget");
  expectFailure(runCapped("(echo 'x = 1, y = 1'; yes 'ob')" + evolve), 2, "memory budget");
  expectFailure(runCapped("(echo '[M2]'; yes '*$')" + evolve), 2, "only repeat earlier ones");
  expectFailure(runCapped("cat /dev/zero" + evolve), 2, "binary");
  const std::string soup = "lifescope evolve --size 1000000 --edge grow -g 0 --seed 1";
  expectFailure(runCapped(soup + " --engine hashlife"), 2, "more than 8,388,608 tiles");
  expectFailure(runCapped(soup), 2, "memory budget");
  expectFailure(runCapped("lifescope census gosper-glider-gun -g 1e8"), 2, "the census needs");
  expectFailure(runCapped("yes '#xxxxxxxx' | head -c 70M | gzip -1 >Long.rule; "
                          "lifescope evolve glider -g 0 --rules . --rule Long"),
                2, "a rule file may have at most 32 MiB");
  expectFailure(runCapped("yes '# no haul at all' | lifescope merge -"), 2, "adds no object");
}

// Each of these would take minutes or gigabytes if its cost grew with the square of its size.
TEST(Capped, InputBelowTheLimitsTakesNoMoreThanItsSize) {
  const auto repeated = [](const std::string& word) {
    return "yes '" + word + "' | head -300000 | tr -d '\\n'; echo";
  };
  const std::string evolve = ") | lifescope evolve - -g 0 --json";
  const Outcome placed =
      runCapped("(printf '#CXRLE '; " + repeated(";") + "; echo 'o$o!'" + evolve);
  EXPECT_EQ(placed.json()["population"], 2);
  const Outcome dying = runCapped("(printf '#R /2/3\\nxs1_0_'; " + repeated("v") + evolve);
  EXPECT_EQ(dying.json()["population"], 1'500'000);
  for (const char* ending : {"History", "Investigator"}) {
    expectFailure(runCapped("(printf 'x = 1, y = 1, rule = Life'; " + repeated(ending) +
                            "; echo o!" + evolve),
                  2, "no built-in rule has this name");
  }
  const Outcome merged = runCapped(
      "(printf '@ROOT k\\n@RULE b3s23\\n@SYMMETRY C1\\n@NUM_SOUPS 200000\\n@NUM_OBJECTS 0\\n'; "
      "seq -f '@SOUPS k%.0fa 0 1' 100000; seq -f '@SOUPS k %.0f 1' 200000 -2 1; echo @CENSUS) | "
      "lifescope merge -");
  EXPECT_THAT(merged.out, HasSubstr("200,000 soups"));
}

}  // namespace
}  // namespace lifescope
