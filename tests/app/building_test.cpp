// Moving, phasing and combining cells.
#include <random>

#include "app/commands/floating.h"
#include "life/formats/library.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

class Building : public AtWork {
 protected:
  const FloatingCells& floating() const { return workspace_->editor().floating.value(); }

  /// Holds a pattern with the top-left of its box on `corner`.
  void hold(const std::string& pattern, Point corner) {
    const LibraryEntry* entry = findInLibrary(pattern);
    send(cmd::PickUp{entry != nullptr ? entry->pattern : readPatternText(pattern, "").wait()});
    send(cmd::Nudge{corner - floating().place().origin()});
  }

  void actOnSelection(std::mt19937& random) {
    const auto upTo = [&](Coord most) { return static_cast<Coord>(random() % (most + 1)); };
    if (upTo(3) == 0) {
      send(cmd::ChoosePasteMode{static_cast<PasteMode>(upTo(3))});
      hold("r-pentomino", {upTo(30) - 15, upTo(30) - 15});
    } else {
      send(cmd::Select{{upTo(30) - 25, upTo(30) - 25, 1 + upTo(20), 1 + upTo(20)}});
    }
    for (Coord left = 1 + upTo(5); left > 0; --left) {
      const std::array<Command, 3> moves{cmd::Nudge{{upTo(8) - 4, upTo(8) - 4}},
                                         cmd::Orient{kOrientations.at(upTo(7))}, cmd::Rephase{1}};
      send(moves.at(upTo(2)));
    }
  }
};

TEST_F(Building, ALiftedSelectionChangesNothingUntilItDropsAndOneUndoTakesItBack) {
  for (const EngineType& kind : {kCpuEngine, kGpuEngine, kHashLifeEngine}) {
    options_.engine = kind;
    start(startOf("bo8b2o$2bo7b2o$3o!"));
    const std::string before = textOf(world());
    send(cmd::SelectObject{{1, 1}});
    ASSERT_EQ(workspace_->editor().selection, (Rect{0, 0, 3, 3}));
    // Over the block and on.
    for (int i = 0; i < 20; ++i) send(cmd::Nudge{{1, 0}});
    for (int i = 0; i < 5; ++i) send(cmd::Rephase{1});
    send(cmd::Rephase{-1});
    send(cmd::Orient{kLeftToRight});
    EXPECT_EQ(textOf(world()), before);
    EXPECT_EQ(floating().phase, 4);
    send(cmd::Drop{});
    EXPECT_EQ(bodyOf(world()), "2o$2o10bo$11bo$11b3o!");
    EXPECT_EQ(workspace_->editor().selection, (Rect{21, 1, 3, 3}));
    send(cmd::Undo{});
    EXPECT_EQ(textOf(world()), before);
    EXPECT_FALSE(workspace_->simulation().canUndo());
  }
}

TEST_F(Building, EscapeAndUndoPutItBackAndRunningDropsIt) {
  start(startOf("block"));
  for (const Command& command : std::vector<Command>{cmd::Escape{}, cmd::Undo{}}) {
    send(cmd::SelectAll{});
    send(cmd::Nudge{{5, 0}});
    send(command);
    EXPECT_FALSE(workspace_->editor().floating);
    EXPECT_EQ(workspace_->editor().selection, (Rect{0, 0, 2, 2}));
    EXPECT_EQ(world().summary().bounds, (Rect{0, 0, 2, 2}));
  }
  send(cmd::Nudge{{5, 0}});
  send(cmd::ToggleRunning{});
  EXPECT_EQ(world().summary().bounds, (Rect{5, 0, 2, 2}));
  hold("block", {20, 0});
  send(cmd::Step{1});
  EXPECT_EQ(world().summary().population, 8U);
}

TEST_F(Building, APasteStaysWhereItIsAtTheFirstArrowAndStopsFollowingThePointer) {
  start(startOf("block"));
  send(cmd::PickUp{findInLibrary("glider")->pattern});
  send(cmd::PointAt{{6, 4}});
  send(cmd::Nudge{{1, 0}});
  send(cmd::PointAt{{0, 0}});
  EXPECT_EQ(floating().place(), (Rect{6, 3, 3, 3}));
  send(cmd::Drop{.goesOn = true});
  send(cmd::Nudge{{10, 0}});
  send(cmd::Drop{});
  EXPECT_EQ(world().summary().population, 14U);
}

TEST_F(Building, OnlyWhatRepeatsGoesBackPastItsFirstPhase) {
  start(startOf("block"));
  hold("glider", {10, 10});
  send(cmd::Rephase{-4});
  EXPECT_EQ(floating().place(), (Rect{9, 9, 3, 3}));
  hold("r-pentomino", {10, 10});
  send(cmd::Rephase{-1});
  EXPECT_THAT(notices(), HasSubstr("first phase"));
  EXPECT_EQ(floating().phase, 0);
}

TEST_F(Building, LiftedCellsStopAtTheEdgeOfTheGrid) {
  start(startOf("5o!", "B3/S23:P10,4"));
  send(cmd::SelectAll{});
  send(cmd::Orient{kClockwise});
  EXPECT_THAT(notices(), HasSubstr("outside the grid"));
  send(cmd::Nudge{{100, -100}});
  send(cmd::Drop{});
  EXPECT_EQ(world().summary().bounds, (Rect{0, -2, 5, 1}));
}

TEST_F(Building, APasteOverTheEdgeLosesNoCellUnasked) {
  for (const bool clips : {false, true}) {
    start(startOf("block", "B3/S23:P20,20"));
    hold("6o!", {6, 5});
    send(cmd::ChooseTool{Tool::Draw});
    EXPECT_EQ(world().summary().population, 4U);
    const Question question = workspace_->question().value();
    send(clips ? question.other.value().command : question.yes.command);
    EXPECT_EQ(world().summary().population, clips ? 8U : 10U);
    EXPECT_EQ(world().metadata().topology.isBounded(), clips);
  }
}

TEST_F(Building, APasteFromAnotherRuleKeepsEveryLiveCell) {
  for (const char* text :
       {"x = 3, y = 1, rule = LifeSuper\nAIC!", "x = 3, y = 1, rule = WireWorld\nABC!"}) {
    for (const char* rule : {"B3/S23", "LifeHistory"}) {
      start(startOf("o!", rule));
      hold(text, {5, 0});
      EXPECT_THAT(floating().states, ::testing::SizeIs(3));
      send(cmd::Drop{});
      EXPECT_EQ(world().summary().population, 4U) << text << rule;
    }
  }
}

TEST_F(Building, SwitchingTheRuleKeepsAPastesMarksBeforeOrAfterItDrops) {
  for (const int stage : {0, 1, 2}) {
    start(startOf("block"));
    hold("x = 4, y = 1, rule = LifeHistory\nCBDF!", {5, 0});
    if (stage > 0) send(cmd::Drop{});
    if (stage > 1) send(cmd::Step{3});
    acceptOffer();
    send(cmd::Drop{});
    EXPECT_EQ(bodyOf(world()), "2A3.CBDF$2A!") << stage;
  }
}

TEST_F(Building, TrianglesHaveTheSameFutureWhereverTheyAreMovedFlippedOrPasted) {
  const std::string rule = "R1,C2,S3-5,B4,NL";
  const std::string cells = "2obo$b3o$ob2o$3o!";
  const std::vector<std::vector<Command>> ways{
      {cmd::Nudge{{1, 0}}},
      {cmd::Nudge{{0, -3}}, cmd::Nudge{{1, 0}}, cmd::Nudge{{1, 0}}},
      {cmd::Orient{kTopToBottom}},
      {cmd::Orient{kLeftToRight}, cmd::Rephase{2}, cmd::Rephase{-2}},
      {cmd::Cut{}, cmd::Paste{}, cmd::PointAt{{2, 1}}},
      {cmd::Nudge{{1, 0}}, cmd::Cut{}, cmd::Paste{}, cmd::PointAt{{2, 2}}}};
  const auto populations = [&] {
    std::vector<Population> counts;
    for (World copy(world().snapshot().wait(), cpu()); counts.size() < 6; copy.run(1).wait()) {
      counts.push_back(copy.summary().population);
    }
    return counts;
  };
  for (const char* grid : {"", ":P40,40", ":P42,40"}) {
    for (std::size_t way = 0; way < ways.size(); ++way) {
      start(startOf(cells, rule + grid));
      const std::vector<Population> expected = populations();
      send(cmd::SelectAll{});
      for (const Command& command : ways[way]) send(command);
      send(cmd::Drop{});
      EXPECT_EQ(populations(), expected) << grid << way;

      send(cmd::SelectAll{});
      send(cmd::Rephase{2});
      send(cmd::Drop{});
      EXPECT_EQ(world().summary().population, expected[2]) << grid << way;
    }
  }
  start(startOf(cells, rule));
  const std::vector<Population> expected = populations();
  start(startOf("b2obo$2b3o$bob2o$b3o!", rule));
  ASSERT_NE(populations(), expected);  // So the checks above could tell.
  for (const char* grid : {":P40,40", ":P42,40"}) {
    start(startOf("o!", rule + grid));
    send(cmd::ImportText{fmt::format("x = 4, y = 4, rule = {}\n{}", rule, cells)});
    EXPECT_EQ(populations(), expected) << grid;
  }
}

TEST_F(Building, PastesInEachMode) {
  for (const EngineType& kind : {kCpuEngine, kHashLifeEngine}) {
    options_.engine = kind;
    for (const auto& [mode, body] : {std::pair{PasteMode::Or, "3obo2bo!"},
                                     {PasteMode::Copy, "2o2bo2bo!"},
                                     {PasteMode::Xor, "obobo2bo!"},
                                     {PasteMode::And, "2o5bo!"}}) {
      start(startOf("3o4bo!"));
      send(cmd::ChoosePasteMode{mode});
      hold("o2bo!", {1, 0});
      send(cmd::Drop{});
      EXPECT_EQ(bodyOf(world()), body);
    }
  }
}

TEST_F(Building, ShrinksClearsOutsideAndExportsTheSelection) {
  start(startOf("2o8b3o$2o!"));
  send(cmd::Select{{5, -5, 20, 20}});
  send(cmd::ShrinkSelection{});
  EXPECT_EQ(workspace_->editor().selection, (Rect{10, 0, 3, 1}));
  send(cmd::ExportFile{folder_ / "part.rle", true});
  EXPECT_THAT(readFile(folder_ / "part.rle"), HasSubstr("\n3o!"));
  send(cmd::ClearOutside{});
  EXPECT_EQ(world().summary().bounds, (Rect{10, 0, 3, 1}));
}

TEST_F(Building, ADoubleClickTakesAllOfAnOscillatorInEveryPhase) {
  start(startOf("pentadecathlon"));
  for (int phase = 0; phase < 15; ++phase) {
    const Rect box = world().summary().bounds;
    send(cmd::SelectObject{shapeOf(world().cells(), box).front()});
    EXPECT_EQ(workspace_->editor().selection, box) << phase;
    send(cmd::Step{1});
  }
}

TEST_F(Building, ThePreviewIsWhatTheDropLeadsTo) {
  std::mt19937 random(3);
  for (const char* rule :
       {"B3/S23:T40,40", "B3/S23:P700,700", "B36/S23:K40*,40", "345/2/4:T700,700"}) {
    start(soupOf(rule));
    Settings settings = workspace_->settings();
    settings.previewGenerations = 30;
    send(cmd::ChangeSettings{settings});
    actOnSelection(random);
    frame();
    std::vector<Point> shown = workspace_->preview().value().cells;
    std::sort(shown.begin(), shown.end());
    const Rect reach = floating().place().grown(30);
    send(cmd::Drop{.clips = true});
    send(cmd::Step{30});
    EXPECT_EQ(shown, placesOf(shapeOf(world().cells(), boundsOf(shown) | reach))) << rule;
    frame();
    EXPECT_FALSE(workspace_->preview());
  }
}

TEST_F(Building, ThePreviewTellsTheLaneOnWhichAnEaterEats) {
  start(startOf("gosper-glider-gun"));
  send(cmd::Step{100});
  std::map<Preview::Fate, std::vector<Coord>> lanes;
  hold("eater", {30, 34});
  while (floating().place().x < 60) {
    frame();
    lanes[workspace_->preview().value().fate].push_back(floating().place().x);
    send(cmd::Nudge{{1, 0}});
  }
  EXPECT_GT(lanes[Preview::Fate::TouchesNothing].size(), 10U);
  EXPECT_GT(lanes[Preview::Fate::IsChanged].size(), 5U);
  ASSERT_EQ(lanes[Preview::Fate::ComesThrough].size(), 1U);
  send(cmd::Escape{});
  hold("eater", {lanes[Preview::Fate::ComesThrough][0], 34});
  send(cmd::Step{3000});
  EXPECT_LT(world().summary().bounds.height, 40);
}

TEST_F(Building, ThePreviewCallsNoEaterWholeThatIsHitAtItsLastMoment) {
  int whole = 0;
  forEachPoint({26, 26, 10, 6}, [&](Point corner) {
    start(startOf("glider"));
    hold("eater", corner);
    frame();
    if (workspace_->preview().value().fate != Preview::Fate::ComesThrough) return;
    ++whole;
    send(cmd::Step{300});
    EXPECT_EQ(world().cells().boundsIn(Rect::at(corner, {4, 4})), Rect::at(corner, {4, 4}))
        << corner;
  });
  EXPECT_GT(whole, 0);
}

TEST_F(Building, CutTakesOnlyTheLiftedCellsAndAHeldPasteIsNotThrownAway) {
  start(startOf("2o8b2o$2o8b2o2$2o!"));
  send(cmd::Select{{0, 0, 2, 4}});
  send(cmd::Nudge{{9, 0}});
  send(cmd::Cut{});
  EXPECT_EQ(world().summary().bounds, (Rect{10, 0, 2, 2}));
  EXPECT_THAT(workspace_->session().clipboard.read().wait(), HasSubstr("\n2o$2o2$2o!"));
  hold("block", {20, 0});
  hold("block", {30, 0});
  send(cmd::ChooseTool{Tool::Draw});
  EXPECT_EQ(world().summary().population, 12U);
}

TEST_F(Building, UndoAndRedoPassThroughEveryDrop) {
  for (int seed = 0; seed < 4; ++seed) {
    std::mt19937 random(seed);
    options_.engine = seed == 0 ? kGpuEngine : kCpuEngine;
    start(soupOf("B3/S23:T60,60"));
    std::vector<std::string> states{textOf(world())};
    for (int i = 0; i < 25; ++i) {
      const Timeline::Position before = workspace_->simulation().present();
      actOnSelection(random);
      ASSERT_EQ(textOf(world()), states.back());
      const std::array<Command, 3> ends{cmd::Drop{.clips = true}, cmd::Drop{.clips = true},
                                        cmd::Escape{}};
      send(ends.at(random() % 3));
      if (workspace_->simulation().present() != before) states.push_back(textOf(world()));
      send(cmd::Step{1 + random() % 3});
      states.push_back(textOf(world()));
    }
    for (std::size_t i = states.size() - 1; i-- > 0;) {
      send(cmd::Undo{});
      ASSERT_EQ(textOf(world()), states[i]) << "undoing to " << i;
    }
    for (std::size_t i = 1; i < states.size(); ++i) {
      send(cmd::Redo{});
      ASSERT_EQ(textOf(world()), states[i]) << "redoing to " << i;
    }
  }
}

TEST_F(Building, UndoingANamedRuleTakesBackItsDensity) {
  start(startOf("glider"));
  const NamedRule* seeds = findNamedRule("seeds");
  ASSERT_NE(seeds->density, kDefaultDensity);
  send(cmd::ChooseNamedRule{seeds});
  send(cmd::Step{1});
  send(cmd::Undo{});
  EXPECT_EQ(workspace_->settings().density, seeds->density);
  send(cmd::Undo{});
  EXPECT_EQ(workspace_->settings().density, kDefaultDensity);
  send(cmd::Redo{});
  EXPECT_EQ(workspace_->settings().density, seeds->density);
}

}  // namespace
}  // namespace lifescope
