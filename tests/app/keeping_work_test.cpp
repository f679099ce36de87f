// Nothing that the user made is lost without a word.
#include "life/formats/library.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

Snapshot emptyPlane() { return {.metadata = {}, .origin = Origin::Reproducible}; }

TEST_F(AtWork, ADrawingThatHasDiedIsInEarlierWork) {
  start(emptyPlane());
  draw({{0, 0}, {3, 0}, {6, 0}});
  send(cmd::ToggleRunning{});
  pass(6);
  ASSERT_EQ(world().summary().population, 0U);
  draw({{0, 0}, {9, 0}});
  send(cmd::Step{1});
  send(cmd::OpenPattern{findInLibrary("glider")->pattern});
  pass(1);
  EXPECT_THAT(earlierWork(), UnorderedElementsAre("o2bo2bo!", "o8bo!"));
}

TEST_F(AtWork, ADrawingThatRunsOnIsKeptAsItWasFirstAndAsItWasLastEdited) {
  start(emptyPlane());
  draw({{0, 0}, {1, 0}, {2, 0}});
  send(cmd::Step{2});
  pass(3);
  EXPECT_THAT(earlierWork(), ElementsAre("3o!"));
  draw({{3, 0}});
  send(cmd::Step{4});
  pass(3);
  EXPECT_THAT(earlierWork(), UnorderedElementsAre("3o!", "4o!"));
  draw({{9, 0}});
  send(cmd::Step{1});
  pass(3);
  EXPECT_THAT(earlierWork(), UnorderedElementsAre("3o!", "b2o$o2bo5bo$b2o!"));
  send(cmd::ClearGrid{});
  pass(1);
  EXPECT_THAT(earlierWork(), UnorderedElementsAre("3o!", "b2o$o2bo5bo$b2o!", "b2o$o2bo$b2o!"));
}

TEST_F(AtWork, AnEditThatHomeLeavesBehindIsKeptBesideAnyOther) {
  for (const double wait : {0.0, 3.0}) {
    options_.stateFolder = folder_ / fmt::format("waiting {}", wait);
    start(startOf("block"));
    send(cmd::Step{100});
    draw({{10, 0}, {11, 0}, {12, 0}});
    send(cmd::GoToStart{});
    pass(wait);
    draw({{5, 0}});
    send(cmd::Step{2});
    start(std::nullopt);
    EXPECT_THAT(earlierWork(), UnorderedElementsAre("2o8b3o$2o!", "2o3bo$2o!")) << wait;
  }
}

TEST_F(AtWork, ADrawingIsKeptDuringALongRun) {
  start(emptyPlane());
  // With the blinker that it leaves behind, the glider cannot jump ahead.
  draw({{0, -5}, {1, -5}, {2, -5}, {1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}});
  workspace_->send(cmd::GoTo{1'000'000'000'000});
  for (int i = 0; i < 300; ++i) frame(0);
  EXPECT_TRUE(workspace_->hasCommands());
  EXPECT_THAT(earlierWork(), ElementsAre("3o5$bo$2bo$3o!"));
}

TEST_F(AtWork, ADrawingIsKeptIfClearedWhileItIsBeingSaved) {
  start(soupOf("B3/S23:T6000,6000"));
  send(cmd::Wipe{{0, 0, 20, 20}});
  send(cmd::Step{1});
  for (int i = 0; i < 122; ++i) frame(0);
  workspace_->send(cmd::StepBack{});
  send(cmd::ClearGrid{});
  pass(1);
  EXPECT_EQ(workspace_->store()->earlierWork().size(), 1U);
}

TEST_F(AtWork, ADrawingIsKeptOnClosingAtOnce) {
  start(emptyPlane());
  draw({{0, 0}, {1, 0}, {2, 0}});
  send(cmd::Step{1});
  start(std::nullopt);
  EXPECT_EQ(bodyOf(world()), "o$o$o!");
  send(cmd::Step{1});
  pass(3);
  EXPECT_THAT(earlierWork(), ElementsAre("3o!"));
}

TEST_F(AtWork, WhatWasOnlyLookedAtIsNotKept) {
  start(emptyPlane());
  send(cmd::OpenPattern{findInLibrary("glider")->pattern});
  send(cmd::OpenPattern{findInLibrary("block")->pattern});
  send(cmd::FillWithSoup{});
  send(cmd::Step{5});
  pass(3);
  EXPECT_THAT(earlierWork(), ElementsAre());
}

TEST_F(AtWork, LookingAtEarlierWorkStoresNothingTwiceAndDeletesNothing) {
  start(emptyPlane());
  for (Coord x = 1; x <= 31; ++x) {
    send(cmd::ClearGrid{});
    draw({{0, 0}, {0, 1}, {1, 0}, {x + 5, 0}});
  }
  pass(3);
  const std::vector<StateStore::EarlierWork> rows = workspace_->store()->earlierWork();
  ASSERT_EQ(rows.size(), 30U);
  std::vector<std::string> expected = earlierWork();
  expected.push_back(bodyOf(world()));
  for (std::size_t click = 0; click < 40; ++click) {
    send(cmd::RestoreEarlierWork{rows[click % rows.size()].path});
    if (click % 3 == 1) send(cmd::Step{2});
    if (click % 10 == 0) pass(3);
    if (click == 20) start(std::nullopt);
  }
  pass(3);
  EXPECT_THAT(earlierWork(), ::testing::UnorderedElementsAreArray(expected));
}

TEST_F(AtWork, EarlierWorkThatIsEditedIsKeptBesideItsOriginal) {
  start(startOf("2o$2o!"));
  send(cmd::ClearGrid{});
  pass(1);
  const std::filesystem::path original = workspace_->store()->earlierWork().at(0).path;
  send(cmd::RestoreEarlierWork{original});
  draw({{world().summary().bounds.x + 4, world().summary().bounds.y}});
  send(cmd::RestoreEarlierWork{original});
  pass(1);
  EXPECT_THAT(earlierWork(), UnorderedElementsAre("2o$2o!", "2o2bo$2o!"));
}

TEST(WorkKeeper, AClosedTabBecomesEarlierWorkWhetherOrNotItWasLoaded) {
  const ScratchFolder folder;
  const StateStore first(folder.path());
  StateStore(first, 1).save({startOf("4o!")});
  for (const bool isLoaded : {false, true}) {
    Simulation simulation(startOf("5o!"), cpu());
    WorkKeeper keeper(simulation, [] { return "{}"; });
    keeper.openTab(first, 1);
    if (isLoaded) keeper.startSaving(false);
    keeper.saveNow();
    ASSERT_TRUE(exists(folder / "state-1.lifescope"));
    keeper.closeTab().wait();
    keeper.saveNow();
    EXPECT_FALSE(exists(folder / "state-1.lifescope"));
    EXPECT_EQ(first.earlierWork().size(), isLoaded ? 2U : 1U);
  }
}

TEST_F(AtWork, WallsAloneAreWork) {
  start(startOf("x = 3, y = 1, rule = LifeHistory\n3F!"));
  send(cmd::OpenPattern{findInLibrary("glider")->pattern});
  pass(1);
  EXPECT_EQ(workspace_->store()->earlierWork().size(), 1U);
}

TEST_F(AtWork, AnEditIsSavedDuringTheLongWorkThatFollowsIt) {
  for (const bool isPageClosing : {true, false}) {
    options_.stateFolder = folder_ / fmt::format("closing {}", isPageClosing);
    start(startOf("glider"));
    pass(3);
    draw({{-9, -9}, {-8, -9}, {-9, -8}, {-8, -8}});
    workspace_->send(cmd::GoTo{1'000'000'000'000});
    frame(0);
    if (isPageClosing) workspace_->saveNow();
    for (int i = 0; i < 300 && !isPageClosing; ++i) frame(0);
    EXPECT_TRUE(workspace_->hasCommands());
    const World saved(
        readSavedState(openFile(*options_.stateFolder / "state.lifescope")).wait().snapshot, cpu());
    EXPECT_EQ(saved.summary().population, 9U) << isPageClosing;
  }
}

TEST_F(AtWork, ResumedWorkIsKeptWhenClearedEvenAfterAStepBack) {
  start(startOf("block"));
  draw({{-3, 0}});
  EXPECT_EQ(world().summary().population, 5U);
  start(std::nullopt);
  send(cmd::Step{1});
  send(cmd::StepBack{});
  send(cmd::ClearGrid{});
  EXPECT_EQ(world().summary().population, 0U);
  pass(1);
  EXPECT_THAT(earlierWork(), ElementsAre("o2b2o$3b2o!"));
}

TEST_F(AtWork, HistoryKeepsToItsBudgetAndSaysWhatThatCost) {
  constexpr std::uint64_t kBudget = 16 << 20;
  options_.makeFactory = [](const EngineType&, const GpuSettings&) {
    return withBudget(kCpuEngine, kBudget);
  };
  start(soupOf("B3/S23:T1024,1024"));
  send(cmd::SelectAll{});
  const std::string unflipped = textOf(world());
  const MemoryBudget& memory = *world().factory().memory;
  for (int i = 0; i < 30; ++i) {
    send(cmd::Orient{kLeftToRight});
    send(cmd::Drop{});
    Timeline timeline = workspace_->simulation().timeline();
    ASSERT_LE(timeline.bytes(), memory.limit() / 8) << i;
  }
  EXPECT_THAT(notices(), HasSubstr("the oldest undo steps are gone"));
  send(cmd::Undo{});
  EXPECT_NE(textOf(world()), unflipped);
  send(cmd::Undo{});
  EXPECT_EQ(textOf(world()), unflipped);
}

}  // namespace
}  // namespace lifescope
