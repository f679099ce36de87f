// The workspace with a world that only a tree can hold.
#include "support/workspace.h"

namespace lifescope {
namespace {

TEST_F(AtWork, ATreeStaysOneThroughEditsUndoTheTimelineAndSaving) {
  options_.engine = kAutoEngine;
  start(startOf("gosper-glider-gun"));
  send(cmd::GoTo{Generation{1} << 40});
  ASSERT_EQ(world().engineAtWork(), kHashLifeEngine);
  const Summary far = world().summary();

  send(cmd::SelectAll{});
  send(cmd::Orient{kLeftToRight});
  send(cmd::Drop{});
  EXPECT_NE(world().summary().hash, far.hash);
  EXPECT_EQ(world().summary().bounds, far.bounds);
  send(cmd::Wipe{far.bounds.moved({0, far.bounds.height / 2})});
  EXPECT_NEAR(static_cast<double>(world().summary().population),
              static_cast<double>(far.population) / 2, 100);
  send(cmd::Undo{});
  send(cmd::Undo{});
  send(cmd::StepBack{});
  send(cmd::Step{1});
  EXPECT_EQ(world().summary().hash, far.hash);
  EXPECT_EQ(notices(), "");

  send(cmd::ExportFile{folder_ / "far.rle"});
  EXPECT_THAT(notices(), HasSubstr("macrocell"));
  send(cmd::Copy{});
  EXPECT_TRUE(workspace_->session().clipboard.read().wait().starts_with("[M2]"));
  send(cmd::ExportFile{folder_ / "far.mc"});
  start(std::nullopt);
  EXPECT_EQ(world().summary().hash, far.hash);
  send(cmd::ClearGrid{});
  send(cmd::OpenFile{folder_ / "far.mc"});
  EXPECT_EQ(world().summary().hash, far.hash);
  EXPECT_EQ(world().generation(), far.generation);
}

TEST_F(AtWork, VerifyTakesThePartInViewOfAPatternThatOnlyATreeHolds) {
  options_.engine = kAutoEngine;
  start(startOf("gosper-glider-gun"));
  send(cmd::GoTo{Generation{1} << 40});
  send(cmd::Verify{5});
  while (workspace_->study().analysis.progress()) frame();
  EXPECT_THAT(notices(), HasSubstr("the middle of the view"));
  EXPECT_THAT(notices(),
              ::testing::ContainsRegex("The GPU and .* match.*The HashLife and .* match"));
}

TEST_F(AtWork, SpeedGoesOnPastUnlimitedInLeapsThatCanKeepDoubling) {
  options_.engine = kHashLifeEngine;
  startWith({.world = startOf("gosper-glider-gun"), .speed = 10'000});
  Settings settings = workspace_->settings();
  for (int i = 0; i < 11; ++i) settings.changeSpeed(true);
  send(cmd::ChangeSettings{settings});
  send(cmd::ToggleRunning{});
  for (int i = 0; i < 3; ++i) frame();
  EXPECT_EQ(world().generation(), 3U << 10);

  settings.keepsDoubling = true;
  send(cmd::ChangeSettings{settings});
  pass(5.1);
  EXPECT_NEAR(workspace_->settings().leapExponent, 20, 1);
  EXPECT_GT(world().generation(), 1U << 22);
}

TEST_F(AtWork, HashLifePausesAtTheVeryGenerationThatAllDies) {
  options_.engine = kHashLifeEngine;
  startWith({.world = startOf("diehard"), .play = true, .speed = Pacer::kUnlimited});
  pass(0.2);
  EXPECT_EQ(world().generation(), 130U);
}

}  // namespace
}  // namespace lifescope
