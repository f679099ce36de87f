// The rule explorer, with no threads, as in a browser.
#include "app/commands/exploring.h"

#include "app/commands/tabs.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

class Exploring : public AtWork {
 protected:
  using Pick = cmd::TryAnotherRule::Pick;

  const RuleExplorer& explorer() const { return workspace_->session().explorer; }
  std::string rule() const { return world().metadata().rule.text(); }
  void open(const Snapshot& first) {
    start(first);
    send(cmd::ToggleExplorer{});
  }
};

TEST_F(Exploring, ThumbnailsInViewRunTheSameCellsEachUnderItsOwnRule) {
  open(startOf("r-pentomino"));
  send(cmd::ThumbnailsOfCells{});
  send(cmd::ViewThumbnails{0, 2});
  pass(2);
  send(cmd::ViewThumbnails{1, 6});
  frame();
  const std::vector<Thumbnail>& thumbnails = explorer().sheet.thumbnails();
  ASSERT_EQ(thumbnails.size(), 18U);
  EXPECT_EQ(thumbnails[0].world(), nullptr);
  EXPECT_EQ(thumbnails[7].world(), nullptr);
  EXPECT_EQ(thumbnails[6].variant().rule, parseRule("HighLife"));
  EXPECT_GT(explorer().sheet.generation(), 15U);
  for (std::size_t i = 1; i < 7; ++i) {
    World expected(startOf("r-pentomino", thumbnails[i].variant().rule.text()), reference());
    expected.run(explorer().sheet.generation()).wait();
    ASSERT_NE(thumbnails[i].world(), nullptr);
    EXPECT_EQ(bodyOf(*thumbnails[i].world()), bodyOf(expected)) << i;
  }
}

TEST_F(Exploring, TheCameraFollowsThePatternUnderEachRuleInWhichItIsASpaceship) {
  open(startOf("glider"));
  send(cmd::TryRule{parseRule("B36/S23")});
  pass(3);
  EXPECT_GT(world().generation(), 150U);
  EXPECT_TRUE(workspace_->camera().visibleCells().contains(world().summary().bounds));
  send(cmd::TryRule{parseRule("B3/S012345678")});
  pass(0.5);
  EXPECT_FALSE(workspace_->navigator().isFollowing());
  EXPECT_TRUE(workspace_->camera().visibleCells().contains(Point{1, 1}));
}

TEST_F(Exploring, EachRuleGetsTheDrawingAfreshAndTheDrawingIsKeptOnce) {
  open(startOf("block"));
  draw({{5, 0}, {6, 0}, {7, 0}});
  const std::string drawn = bodyOf(world());
  for (const char* each : {"B2/S", "B/S", "345/2/4", "LifeHistory", "B36/S23"}) {
    send(cmd::TryRule{parseRule(each)});
    pass(0.2);
  }
  EXPECT_TRUE(workspace_->simulation().isRunning());
  send(cmd::GoToStart{});
  EXPECT_EQ(bodyOf(world()), drawn);
  pass(5);
  EXPECT_THAT(earlierWork(), ::testing::ElementsAre(drawn));
}

TEST_F(Exploring, WithoutStartingOverOnlyTheRuleChanges) {
  open(startOf("glider"));
  send(cmd::ChooseInExplorer{{.startsOver = false}});
  send(cmd::Step{7});
  const std::vector<Transition>& all = transitionsOf(Neighbourhood::Moore, Grain::Letters);
  for (const char* name : {"S2i", "S4q"}) {
    workspace_->send(cmd::SwitchTransition{*std::ranges::find(all, name, &Transition::name)});
  }
  pass(0.1);
  EXPECT_EQ(rule(), "B3/S2-i34q");
  EXPECT_EQ(world().generation(), 7U);
}

TEST_F(Exploring, StepsBackAndOnThroughTheRulesTriedHoweverTheyCame) {
  open(Snapshot());
  send(cmd::TryRule{parseRule("B36/S23")});
  EXPECT_GT(world().summary().population, 1000U);
  send(cmd::ChangeRule{parseRule("B34/S34")});
  send(cmd::ChooseInExplorer{{.family = RandomFamily::Hexagonal}});
  send(cmd::TryAnotherRule{Pick::Random});
  EXPECT_EQ(world().metadata().rule.neighbourhood(), Neighbourhood::Hexagonal);
  for (const char* expected : {"B34/S34", "B36/S23", "B3/S23", "B3/S23"}) {
    send(cmd::TryAnotherRule{Pick::Previous});
    EXPECT_EQ(rule(), expected);
  }
  send(cmd::TryAnotherRule{Pick::Next});
  EXPECT_EQ(rule(), "B36/S23");
  EXPECT_EQ(explorer().tried().size(), 4U);
}

TEST_F(Exploring, FavouritesOfEveryFamilyComeBackAfterARestart) {
  open(startOf("glider"));
  const std::vector<std::string> kept{"B3/S2-i34q", "WireWorld", "R5,C0,M1,S34..58,B34..45,NM"};
  for (const std::string& each :
       {kept[0], kept[1], std::string("B2/S"), kept[2], std::string("B2/S")}) {
    send(cmd::ChangeRule{parseRule(each)});
    send(cmd::ToggleFavourite{});
  }
  start(std::nullopt);
  send(cmd::ToggleExplorer{});
  send(cmd::ChooseInExplorer{{.page = ExplorerChoices::Page::Favourites}});
  send(cmd::ViewThumbnails{0, 9});
  pass(1);
  std::vector<std::string> shown;
  for (const Thumbnail& thumbnail : explorer().sheet.thumbnails()) {
    ASSERT_NE(thumbnail.world(), nullptr);
    shown.push_back(thumbnail.world()->metadata().rule.text());
  }
  EXPECT_EQ(shown, kept);
}

TEST_F(Exploring, TheSelectedShipFliesUnderARandomRuleOfItsRange) {
  open(startOf("glider"));
  const Rect glider = world().summary().bounds;
  draw({{20, 20}, {21, 20}, {22, 20}, {21, 21}});
  send(cmd::Select{glider});
  send(cmd::FindRuleRange{});
  frame();
  EXPECT_EQ(explorer().found().value().range.least.text(), "B3aijn/S2ae3jnr");
  send(cmd::ClearOutside{});
  send(cmd::TryAnotherRule{Pick::InRange});
  send(cmd::GoTo{40});
  EXPECT_NE(rule(), "B3/S23");
  EXPECT_EQ(world().summary().bounds, glider.moved({10, 10}));
  EXPECT_EQ(explorer().found().value().subject, "The selection in Glider");
  send(cmd::NewTab{});
  EXPECT_FALSE(explorer().found());
}

}  // namespace
}  // namespace lifescope
