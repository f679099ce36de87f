// What each command does.
#include "app/commands/links.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

using ::testing::Not;

TEST_F(AtWork, StartsOnARunningSoupOrOnAPausedPattern) {
  start(std::nullopt);
  pass(0.1);
  EXPECT_GT(world().generation(), 0U);
  EXPECT_EQ(world().metadata().topology.size, kDefaultGridSize);
  start(startOf("glider"));
  pass(0.1);
  EXPECT_EQ(world().generation(), 0U);
  EXPECT_TRUE(workspace_->camera().visibleCells().contains(world().summary().bounds));
}

TEST_F(AtWork, PausesItselfWhenAllHasDied) {
  startWith({.world = startOf("diehard"), .play = true});
  pass(4);
  EXPECT_EQ(world().summary().population, 0U);
  EXPECT_EQ(world().generation(), 130U);
  EXPECT_THAT(notices(), HasSubstr("everything has died"));
  pass(10);
  EXPECT_EQ(notices(), "");
}

TEST_F(AtWork, OffersToGrowAtAnEdgeAndThenMatchesThePlane) {
  startWith({.world = startOf("glider", "B3/S23:P12,12"), .play = true});
  pass(1);
  ASSERT_THAT(notices(), HasSubstr("[Let it grow]"));
  send(workspace_->notices().front().offer.value().command);
  send(cmd::Step{100});
  EXPECT_THAT(textOf(world()), HasSubstr("x = 3, y = 3, rule = B3/S23\n"));
  EXPECT_EQ(world().summary().population, 5U);
}

TEST_F(AtWork, AnOfferEndsWithItsWorld) {
  startWith({.world = startOf("glider", "B3/S23:P12,12"), .play = true});
  pass(1);
  ASSERT_THAT(notices(), HasSubstr("[Let it grow]"));
  send(cmd::ClearGrid{});
  EXPECT_EQ(bodyOf(world()), "!");
  EXPECT_THAT(notices(), Not(HasSubstr("[")));
}

TEST_F(AtWork, AsksBeforeCuttingCellsOff) {
  start(startOf("20o!"));
  send(cmd::Resize{{10, 10}});
  EXPECT_EQ(bodyOf(world()), "20o!");
  send(workspace_->question().value().yes.command);
  EXPECT_EQ(bodyOf(world()), "5o!");
}

TEST_F(AtWork, AsksBeforeLeavingOutCellsBeyondAPatternsOwnGrid) {
  const std::string text = "x = 12, y = 1, rule = B3/S23:T8,8\n12o!";
  writeFile(folder_ / "wide.rle", text);
  for (const Command& open :
       std::vector<Command>{cmd::OpenFile{folder_ / "wide.rle"}, cmd::ImportText{text},
                            cmd::OpenLink{"rle=12o!&rule=B3/S23:T8,8"}}) {
    start(startOf("block"));
    send(open);
    EXPECT_EQ(bodyOf(world()), "2o$2o!");
    const Question question = workspace_->question().value();
    send(question.other.value().command);
    EXPECT_EQ(bodyOf(world()), "8o!");
    send(question.yes.command);
    EXPECT_EQ(bodyOf(world()), "12o!");
  }
}

TEST_F(AtWork, ImportRefusesATextWithTwoPatterns) {
  start(startOf("block"));
  send(cmd::ImportText{"x = 3, y = 1\n3o!\nx = 4, y = 1\n4o!\n"});
  EXPECT_THAT(notices(), HasSubstr("more than one pattern"));
  EXPECT_EQ(bodyOf(world()), "2o$2o!");
}

TEST_F(AtWork, TheSeedShownIsTheSoupsAfterAnUndoOrARestart) {
  start(soupOf("B3/S23:T30,30", 77));
  send(cmd::FillWithSoup{});
  send(cmd::Undo{});
  EXPECT_EQ(workspace_->editor().soup.seed, 77U);
  start(std::nullopt);
  EXPECT_EQ(workspace_->editor().soup.seed, 77U);
}

TEST_F(AtWork, AfterARestartTheSeedMakesTheSameSoupOnThePlane) {
  start(startOf("block"));
  send(cmd::SetSoupOptions{{.size = {32, 20}}});
  send(cmd::FillWithSoup{});
  const std::string soup = bodyOf(world());
  start(std::nullopt);
  SoupOptions options = workspace_->editor().soup;
  options.keepsSeed = true;
  send(cmd::SetSoupOptions{options});
  send(cmd::FillWithSoup{});
  EXPECT_EQ(bodyOf(world()), soup);
}

TEST_F(AtWork, CutsTurnsAndPastesWithNoSystemClipboard) {
  start(startOf("glider"));
  send(cmd::Paste{});
  EXPECT_THAT(notices(), HasSubstr("holds no text"));
  send(cmd::SelectAll{});
  send(cmd::Cut{});
  EXPECT_EQ(bodyOf(world()), "!");
  send(cmd::Paste{});
  send(cmd::Orient{kClockwise});
  send(cmd::Drop{Point{50, 50}});
  EXPECT_EQ(bodyOf(world()), "o$obo$2o!");
  EXPECT_EQ(world().summary().bounds, (Rect{49, 49, 3, 3}));
}

TEST_F(AtWork, AnEditThatARunLeavesBehindIsNamedAndCanBeHadBack) {
  start(startOf("blinker"));
  send(cmd::Step{100});
  draw({{20, 0}, {21, 0}, {20, 1}, {21, 1}});
  const std::string edited = textOf(world());
  send(cmd::Step{10});
  send(cmd::GoToStart{});
  EXPECT_EQ(notices(), "");
  send(cmd::ToggleRunning{});
  pass(2);
  EXPECT_EQ(notices(),
            "This run goes on without your edit at generation 100. [Back to my last edit]\n");
  acceptOffer();
  EXPECT_EQ(textOf(world()), edited);
}

TEST_F(AtWork, MakesThePresentGenerationZero) {
  start(startOf("glider"));
  send(cmd::Step{5});
  const std::string cells = bodyOf(world());
  send(cmd::MakeGenerationZero{});
  send(cmd::Step{2});
  send(cmd::GoToStart{});
  EXPECT_EQ(world().generation(), 0U);
  EXPECT_EQ(bodyOf(world()), cells);
  for (int i = 0; i < 3; ++i) send(cmd::Undo{});
  EXPECT_EQ(world().generation(), 5U);

  send(cmd::ChangeRule{parseRule("B013/S2")});
  send(cmd::MakeGenerationZero{});
  EXPECT_THAT(notices(), HasSubstr("step once more"));
  EXPECT_EQ(world().generation(), 5U);
}

TEST_F(AtWork, AnalysesGoOnWithNoThreadsAndEscapeCancelsThem) {
  start(startOf("glider"));
  send(cmd::Identify{});
  pass(0.1);
  EXPECT_THAT(workspace_->study().findings.identity, HasSubstr("Glider"));
  send(cmd::TakeCensus{});
  pass(0.1);
  EXPECT_EQ(workspace_->study().findings.census.value().census.objects.at(0).name, "glider");

  workspace_->send(cmd::Sweep{.trials = 1'000'000});
  for (int i = 0; i < 3; ++i) frame(0.001);
  EXPECT_EQ(workspace_->study().analysis.progress().value().activity, "Sweeping");
  send(cmd::Escape{});
  frame();
  EXPECT_FALSE(workspace_->study().analysis.progress());
  EXPECT_TRUE(workspace_->study().findings.sweep.rows.empty());
}

TEST_F(AtWork, AnAnalysisOfAReplacedWorldIsDropped) {
  options_.threads = Threads::Allowed;
  start(startOf("glider"));
  workspace_->send(cmd::Identify{});
  send(cmd::ClearGrid{});
  while (workspace_->study().analysis.progress()) frame();
  EXPECT_EQ(workspace_->study().findings.identity, "");
}

TEST_F(AtWork, VerifyChecksTheShaderWhenAutoIsOnAnotherEngine) {
  Rect spoilt;
  options_.engine = kAutoEngine;
  options_.makeFactory = [&](const EngineType& type, const GpuSettings&) {
    if (type != kGpuEngine) return factoryOf(type);
    return sabotaged(gpu(), [&](Engine& engine, Generation /*done*/) {
      if (!spoilt.empty()) engine.write(Grid(spoilt));
    });
  };
  start(startOf("2o$2o4$6bo$7bo$5b3o!"));
  send(cmd::GoTo{Generation{1} << 40});  // Only HashLife gets that far.
  ASSERT_EQ(world().engineAtWork(), kHashLifeEngine);
  send(cmd::Verify{10});
  frame();
  EXPECT_THAT(notices(),
              ::testing::ContainsRegex("The GPU and .* match.*The HashLife and .* match"));
  spoilt = Rect::at(world().summary().bounds.origin(), {2, 2});
  send(cmd::Verify{10});
  frame();
  EXPECT_THAT(notices(), HasSubstr("The engines differ"));
  workspace_.reset();
}

TEST_F(AtWork, AnErrorOffersItsCureAndThenDoesWhatWasAsked) {
  start(startOf("glider", "B3/S23:T20,20"));
  send(cmd::ChangeEngine{kHashLifeEngine});
  EXPECT_THAT(notices(), HasSubstr("[Remove the edges]"));
  acceptOffer();
  EXPECT_EQ(world().factory().type, kHashLifeEngine);
  send(cmd::Resize{{30, 30}});
  EXPECT_THAT(notices(), HasSubstr("Auto runs any grid. [Switch to Auto]"));
  acceptOffer();
  EXPECT_EQ(world().metadata().topology.size, (Size{30, 30}));
  EXPECT_EQ(bodyOf(world()), "bo$2bo$3o!");
  send(cmd::Resize{{kMaxSide, kMaxSide}});
  EXPECT_THAT(notices(), ::testing::EndsWith("or close another tab.\n"));
  EXPECT_THAT(notices(), Not(HasSubstr("--")));
}

TEST_F(AtWork, EnterChangesNoCellUntilTheCursorShows) {
  start(startOf("block"));
  send(cmd::ActAtCursor{});
  EXPECT_FALSE(workspace_->simulation().canUndo());
  send(cmd::ActAtCursor{});
  EXPECT_EQ(world().summary().population, 3U);
}

TEST_F(AtWork, CellsThatWerePutInPlaceAreDroppedOnClosing) {
  start(startOf("block"));
  send(cmd::SelectAll{});
  send(cmd::Nudge{{5, 0}});
  start(std::nullopt);
  EXPECT_EQ(world().summary().bounds, (Rect{5, 0, 2, 2}));
}

TEST_F(AtWork, VerifyWhileRunningPausesAndFliesToADifference) {
  options_.engine = kGpuEngine;
  options_.makeFactory = [](const EngineType& type, const GpuSettings&) {
    if (type != kGpuEngine) return cpu();
    return sabotaged(gpu(), [](Engine& engine, Generation done) {
      if (done >= 10) engine.write(Grid({40, 40, 20, 20}));
    });
  };
  startWith({.world = soupOf("B3/S23:T200,200"), .play = true, .verifyWhileRunning = true});
  pass(3);
  EXPECT_TRUE(workspace_->study().findings.foundMismatch);
  EXPECT_LT(world().generation(), 100U);
  const Camera& camera = workspace_->camera();
  EXPECT_TRUE((Rect{40, 40, 20, 20}.grown(30).contains(camera.cellAt(camera.middlePixel()))));
  EXPECT_GT(camera.scale, 10);
}

TEST_F(AtWork, TheCursorDoesNotOutliveItsWorld) {
  start(startOf("block"));
  send(cmd::MoveCursor{});
  send(cmd::ClearGrid{});
  send(cmd::ActAtCursor{});
  EXPECT_EQ(bodyOf(world()), "!");
}

}  // namespace
}  // namespace lifescope
