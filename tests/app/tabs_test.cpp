// Several worlds open at once.
#include "app/commands/tabs.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

class Tabs : public AtWork {
 protected:
  std::size_t count() const { return workspace_->session().documents.size(); }
  std::size_t shown() const { return workspace_->session().shown; }
};

TEST_F(Tabs, EachHasItsOwnRuleHistoryCameraAndSpeedAndAHiddenOneDoesNotRun) {
  startWith({.world = startOf("glider"), .play = true, .speed = 120});
  pass(0.2);
  const Camera camera = workspace_->camera();
  send(cmd::NewTab{});
  const Generation left = workspace_->session().documents[0]->world().generation();
  EXPECT_FALSE(workspace_->simulation().canUndo());
  send(cmd::ChangeRule{parseRule("B2/S")});
  send(cmd::Pan{{300, 0}});
  pass(2);
  EXPECT_EQ(workspace_->settings().speed, 60);
  send(cmd::NextTab{});
  EXPECT_EQ(world().generation(), left);
  EXPECT_EQ(world().metadata().rule, Rule::life());
  EXPECT_EQ(workspace_->camera(), camera);
  pass(0.5);
  EXPECT_NEAR(static_cast<double>(world().generation() - left), 60, 3);
}

TEST_F(Tabs, FilesDroppedTogetherEachGetOneUpToALimitAndABadOneIsNamed) {
  start(startOf("glider"));
  cmd::OpenInNewTabs open{{folder_ / "absent.rle"}};
  for (std::size_t i = 0; i <= cmd::OpenInNewTabs::kMostTabs; ++i) {
    open.paths.push_back(folder_ / fmt::format("{}.rle", i));
    writeFile(open.paths.back(), fmt::format("x = 0, y = 0\n{}o!", i + 1));
  }
  send(open);
  EXPECT_EQ(count(), 21U);
  EXPECT_EQ(bodyOf(world()), "20o!");
  EXPECT_THAT(notices(), HasSubstr("absent.rle"));
  acceptOffer();
  EXPECT_EQ(bodyOf(world()), "21o!");
}

TEST_F(Tabs, AnErrorGoesWhenAnotherIsShown) {
  start(startOf("glider"));
  send(cmd::NewTab{});
  send(cmd::ImportText{"x = 1, y = 1\n5o?!"});
  send(cmd::ShowTab{shown()});
  EXPECT_THAT(notices(), HasSubstr("ine 2"));
  send(cmd::NextTab{});
  EXPECT_THAT(notices(), ::testing::Not(HasSubstr("ine 2")));
}

TEST_F(Tabs, ANewOneIsVerifiedIfTheCommandLineAskedForThat) {
  startWith({.world = startOf("glider"), .verifyWhileRunning = true});
  send(cmd::NewTab{});
  send(cmd::ToggleRunning{});
  EXPECT_TRUE(workspace_->study().liveVerifier);
}

TEST_F(Tabs, APasteGoesFromOneToAnotherEvenWhileItFloats) {
  start(startOf("glider"));
  send(cmd::Copy{});
  send(cmd::Paste{});
  send(cmd::NewTab{});
  send(cmd::Drop{});
  EXPECT_EQ(bodyOf(world()), "bo$2bo$3o!");
  send(cmd::ShowTab{0});
  EXPECT_FALSE(workspace_->simulation().canUndo());
}

TEST_F(Tabs, AMovedSelectionDropsInItsOwnWhenOneIsOpenedAmongOtherCommands) {
  start(startOf("block"));
  const Rect before = world().summary().bounds;
  send(cmd::SelectAll{});
  send(cmd::Nudge{{5, 0}});
  send(cmd::InTurn{{cmd::NewTab{}, cmd::ClearGrid{}}});
  send(cmd::ShowTab{0});
  EXPECT_EQ(world().summary().bounds, before.moved({5, 0}));
}

TEST_F(Tabs, AllComeBackAfterARestartWithTheOneThatWasShownAndItsSettings) {
  startWith({.world = startOf("glider"), .moreWorlds = {startOf("block"), startOf("blinker")}});
  send(cmd::Step{4});
  send(cmd::ShowTab{1});
  draw({{5, 0}});
  Settings settings = workspace_->settings();
  settings.rulers = true;
  send(cmd::ChangeSettings{settings});
  // The second restart finds tabs that the first never read.
  for (int restarts = 0; restarts < 2; ++restarts) start(std::nullopt);
  ASSERT_EQ(count(), 3U);
  EXPECT_EQ(bodyOf(world()), "2o3bo$2o!");
  EXPECT_TRUE(workspace_->settings().rulers);
  EXPECT_EQ(workspace_->session().documents[2]->name(), "blinker");
  send(cmd::NextTab{-1});
  EXPECT_EQ(world().generation(), 4U);
  start(std::nullopt);
  EXPECT_EQ(shown(), 0U);
  start(startOf("acorn"));
  EXPECT_EQ(count(), 4U);
  send(cmd::NextTab{-1});
  EXPECT_EQ(bodyOf(world()), "3o!");
  EXPECT_EQ(notices(), "");
}

TEST_F(Tabs, AClosedOnesWorkIsKeptAndItDoesNotComeBack) {
  startWith({.world = startOf("block"), .moreWorlds = {startOf("blinker")}});
  draw({{5, 0}});
  send(cmd::CloseTab{});
  EXPECT_THAT(earlierWork(), ::testing::ElementsAre("2o3bo$2o!"));
  start(std::nullopt);
  EXPECT_EQ(count(), 1U);
  EXPECT_EQ(bodyOf(world()), "3o!");
  send(cmd::CloseTab{});
  start(std::nullopt);
  EXPECT_EQ(count(), 1U);
  EXPECT_EQ(bodyOf(world()), "!");
}

TEST_F(Tabs, AWindowThatSavesNothingAsksBeforeClosingWork) {
  options_.stateFolder.reset();
  start(startOf("block"));
  draw({{5, 0}});
  send(cmd::CloseTab{});
  EXPECT_EQ(bodyOf(world()), "2o3bo$2o!");
  send(workspace_->question().value().yes.command);
  EXPECT_EQ(bodyOf(world()), "!");
}

TEST_F(Tabs, AFileThatHasNoNameInItGivesItsOwn) {
  writeFile(folder_ / "my ship.rle.gz", gzipped("bo$2bo$3o!"));
  writeFile(folder_ / "named.rle", "#N Row\n3o!");
  start(startOf("block"));
  send(cmd::OpenInNewTab{folder_ / "my ship.rle.gz"});
  EXPECT_EQ(workspace_->document().name(), "my ship");
  send(cmd::OpenInNewTab{folder_ / "named.rle"});
  EXPECT_EQ(workspace_->document().name(), "Row");
  EXPECT_FALSE(workspace_->document().canUndo());
}

TEST_F(Tabs, ShareTheDefaultBudgetWhateverTheirEngines) {
  options_.makeFactory = nullptr;
  start(startOf("block"));
  const std::shared_ptr<MemoryBudget> first = world().factory().memory;
  send(cmd::NewTab{});
  EXPECT_EQ(world().factory().memory, first);
  send(cmd::ChangeEngine{kHashLifeEngine});
  EXPECT_EQ(world().factory().memory, first);
}

TEST_F(Tabs, ASavedOneWithNoRoomStaysUntilAnotherIsClosed) {
  options_.makeFactory = nullptr;
  const auto large = [](const char* name) { return startOf(name, "B3/S23:T4000,4000"); };
  startWith({.world = large("glider"), .moreWorlds = {large("block"), large("blinker")}});
  options_.memory = std::make_shared<MemoryBudget>(6 << 20);
  start(std::nullopt);
  send(cmd::ShowTab{2});
  EXPECT_EQ(shown(), 0U);
  EXPECT_THAT(notices(), HasSubstr("Tab 3 does not fit"));
  acceptOffer();
  EXPECT_EQ(count(), 2U);
  EXPECT_THAT(earlierWork(), ::testing::ElementsAre("3o!"));
  send(cmd::CloseTab{});
  send(cmd::ShowTab{0});
  EXPECT_EQ(bodyOf(world()), "2o$2o!");
}

TEST_F(Tabs, ShareOneBudgetAndAFileThatFailsLeavesNoTab) {
  options_.makeFactory = nullptr;
  options_.memory = std::make_shared<MemoryBudget>(6 << 20);
  writeFile(folder_ / "large.rle", "x = 3, y = 1, rule = B3/S23:T4000,4000\n3o!");
  start(startOf("block"));
  send(cmd::OpenInNewTab{folder_ / "large.rle"});
  ASSERT_EQ(count(), 2U) << notices();
  send(cmd::OpenInNewTab{folder_ / "large.rle"});
  EXPECT_THAT(notices(), HasSubstr("memory budget"));
  EXPECT_EQ(count(), 2U);
  send(cmd::CloseTab{});
  send(cmd::OpenInNewTab{folder_ / "large.rle"});
  EXPECT_EQ(bodyOf(world()), "3o!");
}

}  // namespace
}  // namespace lifescope
