// The program when its terminal or one of its standard streams is closed.
#include <csignal>

#include "life/saving/saved_state.h"
#include "support/window.h"

namespace lifescope {
namespace {

constexpr std::string_view kEndlessRun =
    "lifescope evolve --size 200 --seed 1 --rule 345/2/4 --engine cpu -g 999999999999 -o a.rle "
    "--stats a.csv";

/// Waits until the run has added to its draft of the statistics.
bool isStillWriting(const ScratchFolder& folder) {
  const auto bytes = [&] { return runShell("cat .lifescope-*.tmp", folder).out.size(); };
  const std::size_t before = bytes();
  return eventually([&] { return bytes() > before + 20'000; });
}

TEST(Terminal, AHangupWritesTheGenerationReachedAndLeavesNoDraft) {
  const ScratchFolder folder;
  Shell running(fmt::format("exec env --default-signal=HUP {}", kEndlessRun), folder);
  ASSERT_TRUE(isStillWriting(folder));
  running.signal(SIGHUP);
  EXPECT_EQ(running.wait().status, 130);
  EXPECT_EQ(runShell("ls -A | grep -v '^lifescope$'", folder).out, "a.csv\na.rle\n");
  EXPECT_GT(readPatternFile(folder / "a.rle").wait().metadata.generation, 0U);
}

TEST(Terminal, UnderNohupTheRunGoesOn) {
  const ScratchFolder folder;
  const Shell running(fmt::format("exec nohup {}", kEndlessRun), folder);
  ASSERT_TRUE(isStillWriting(folder));
  const std::string status = readFile(fmt::format("/proc/{}/status", running.id()));
  const std::size_t mask = status.find("SigIgn:") + 7;
  EXPECT_EQ(std::stoull(status.substr(mask), nullptr, 16) >> (SIGHUP - 1) & 1U, 1U);
}

TEST_F(Window, AHangupLosesNoChange) {
  open("glider");
  keys("n n n");
  ASSERT_TRUE(copies("Gen=3"));
  program_->signal(SIGHUP);
  EXPECT_EQ(program_->wait().status, 130);
  const SavedState saved = readSavedState(openFile(folder_ / "lifescope/state.lifescope")).wait();
  EXPECT_EQ(saved.snapshot.metadata.generation, 3U);
  EXPECT_EQ(runShell("find . -name '*.tmp'", folder_).out, "");
}

TEST(Terminal, NoFileTakesThePlaceOfAClosedStream) {
  const std::string evolve = "lifescope evolve glider -g 4 --engine cpu ";
  for (const std::string stats : {"-", "/dev/stdout"}) {
    const Outcome outcome = runShell(fmt::format(
        "echo old >a.rle; {} -o a.rle --stats {} >&-; s=$?; cat a.rle; exit $s", evolve, stats));
    EXPECT_NE(outcome.status, 0) << stats;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write"));
    EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr("population")));
  }
  EXPECT_EQ(runShell(evolve + "-o a.rle <&- 2>&- >/dev/null && cat a.rle").out,
            runShell(evolve + "-o -").out);
  EXPECT_EQ(runShell("lifescope evolve - -g 0 --engine cpu <&-").status, 2);
}

}  // namespace
}  // namespace lifescope
