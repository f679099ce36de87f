// Two tabs in step.
#include "app/commands/comparing.h"
#include "app/commands/exploring.h"
#include "app/commands/lessons.h"
#include "app/commands/tabs.h"
#include "life/analysis/verify.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

class SideBySide : public AtWork {
 protected:
  using Change = cmd::CompareWithCopy::Change;

  const Comparison& pair() const { return workspace_->session().pair.value(); }
  const World& side(std::size_t index) const { return pair().side(index).world(); }
  std::pair<Generation, Generation> generations() const {
    return {side(0).generation(), side(1).generation()};
  }
  static std::pair<Generation, Generation> both(Generation each) { return {each, each}; }
  /// -1 if the two are not compared.
  std::int64_t differing() const {
    return pair().differences() ? static_cast<std::int64_t>(pair().differences()->count) : -1;
  }
};

TEST_F(SideBySide, OneChangedCellSpreadsAndEveryFrameShowsBothAtOneGeneration) {
  const Snapshot soup = soupOf("B3/S23:T100,100");
  start(soup);
  send(cmd::CompareWithCopy{Change::OneCell});
  EXPECT_EQ(differing(), 1);
  send(cmd::ToggleRunning{});
  while (world().generation() < 100) {
    frame();
    ASSERT_EQ(generations(), both(world().generation()));
  }
  World alone(soup, reference());
  alone.run(world().generation()).wait();
  EXPECT_TRUE(sameCells(side(0), alone));
  EXPECT_GE(differing(), 20);
  EXPECT_EQ(differing(), compareWorlds(side(0), side(1)).wait().value().count);
  send(cmd::GoToStart{});
  EXPECT_EQ(generations(), both(0));
  EXPECT_EQ(differing(), 1);
}

TEST_F(SideBySide, APairComesBackAfterARestartUnlessItWasParted) {
  startWith({.world = startOf("block"), .moreWorlds = {soupOf("B3/S23:T64,64")}});
  send(cmd::ShowTab{1});
  send(cmd::CompareWithCopy{Change::OneCell});
  send(cmd::Step{20});
  const std::int64_t count = differing();
  send(cmd::ShowTab{0});
  send(cmd::CloseTab{});
  for (const std::size_t shown : {1U, 0U}) {
    send(cmd::ShowTab{shown});
    start(std::nullopt);
    frame();
    EXPECT_EQ(pair().leadingSide(), shown);
    EXPECT_EQ(differing(), count);
  }
  send(cmd::Step{5});
  frame();
  EXPECT_EQ(generations(), both(25));

  send(cmd::StopComparing{});
  start(std::nullopt);
  EXPECT_FALSE(workspace_->session().pair);
}

TEST_F(SideBySide, APairOfTwoEnginesComesBackInThemOrSaysWhyNot) {
  const auto engines = [&] { return std::pair(side(0).factory().type, side(1).factory().type); };
  start(startOf("glider"));
  send(cmd::CompareWithCopy{Change::Engine});
  start(std::nullopt);
  EXPECT_EQ(engines(), std::pair(kGpuEngine, kCpuEngine));
  send(cmd::ChangeEngine{kHashLifeEngine});
  start(std::nullopt);
  send(cmd::Step{4});
  frame();
  EXPECT_EQ(engines(), std::pair(kGpuEngine, kHashLifeEngine));
  EXPECT_EQ(differing(), 0);

  options_.makeFactory = [](const EngineType& type, const GpuSettings&) {
    return type == kGpuEngine ? withBudget(type, 1) : factoryOf(type);
  };
  start(std::nullopt);
  EXPECT_FALSE(workspace_->session().pair);
  EXPECT_THAT(notices(), HasSubstr("cannot be side by side"));
  EXPECT_EQ(world().generation(), 4U);
}

TEST_F(SideBySide, EitherSideLeadsWithTheOneCameraAndTheRunGoesOn) {
  start(startOf("r-pentomino"));
  send(cmd::CompareWithCopy{Change::Rule});
  EXPECT_EQ(side(0).metadata().rule, Rule::life());
  EXPECT_EQ(world().metadata().rule, parseRule("B36/S23"));
  send(cmd::Pan{{90, 10}});
  const Camera camera = workspace_->camera();
  send(cmd::ToggleRunning{});
  pass(0.5);
  send(cmd::ShowTab{0});
  pass(0.5);
  EXPECT_EQ(workspace_->camera(), camera);
  EXPECT_NEAR(static_cast<double>(world().generation()), 60, 4);
  EXPECT_EQ(generations(), both(world().generation()));
  send(cmd::StopComparing{});
  const Generation left = workspace_->session().documents[1]->world().generation();
  pass(0.5);
  EXPECT_EQ(workspace_->session().documents[1]->world().generation(), left);
}

TEST_F(SideBySide, TheShaderAgreesWithTheCpuEngineAndAFaultShows) {
  start(soupOf("B3/S23:T128,128"));
  send(cmd::CompareWithCopy{Change::Engine});
  send(cmd::Step{50});
  EXPECT_EQ(side(0).engineAtWork(), kGpuEngine);
  EXPECT_EQ(side(1).engineAtWork(), kCpuEngine);
  EXPECT_EQ(differing(), 0);

  options_.makeFactory = [](const EngineType& type, const GpuSettings&) {
    return type == kGpuEngine ? faulty(gpu(), 5, {40, 40}) : factoryOf(type);
  };
  start(startOf("glider"));
  send(cmd::CompareWithCopy{Change::Engine});
  send(cmd::Step{5});
  ASSERT_EQ(differing(), 1);
  EXPECT_EQ(pair().differences()->bounds, Rect::cell({40, 40}));
}

TEST_F(SideBySide, TheRunPausesOnlyWhenBothHaveDied) {
  start(startOf("glider"));
  send(cmd::CompareWithCopy{Change::Rule, parseRule("B/S")});
  send(cmd::ToggleRunning{});
  pass(0.5);
  EXPECT_TRUE(workspace_->simulation().isRunning());
  send(cmd::ShowTab{0});
  send(cmd::ChangeRule{parseRule("B/S")});
  pass(0.5);
  EXPECT_FALSE(workspace_->simulation().isRunning());
  EXPECT_EQ(generations(), both(world().generation()));
}

TEST_F(SideBySide, TabsKeepTheirDistanceAndANewWorldCanBeCopiedAcross) {
  startWith({.world = startOf("glider"), .moreWorlds = {startOf("blinker", "B36/S23")}});
  send(cmd::Step{10});
  send(cmd::CompareWithTab{1});
  send(cmd::Step{5});
  EXPECT_EQ(generations(), std::pair(Generation{15}, Generation{5}));
  send(cmd::GoToStart{});
  EXPECT_EQ(generations(), both(0));
  EXPECT_EQ(differing(), -1);
  send(cmd::GoTo{12});
  EXPECT_EQ(side(1).generation(), 2U);

  send(cmd::SetSoupOptions{{1, true, {40, 40}}});
  send(cmd::FillWithSoup{});
  EXPECT_EQ(side(1).generation(), 2U);
  acceptOffer();
  EXPECT_EQ(generations(), both(0));
  EXPECT_EQ(differing(), 0);
  EXPECT_EQ(side(1).metadata().rule, parseRule("B36/S23"));
  send(cmd::Step{3});
  acceptOffer();
  EXPECT_EQ(bodyOf(side(1)), "3o!");
  EXPECT_EQ(generations(), std::pair(Generation{3}, Generation{2}));
}

TEST_F(SideBySide, CopyingAcrossFromTheCopyLeavesBothTheirNames) {
  start(startOf("glider"));
  send(cmd::CompareWithCopy{Change::OneCell});
  send(cmd::CopyAcross{});
  EXPECT_EQ(differing(), 0);
  EXPECT_EQ(pair().side(0).name(), "glider");
  send(cmd::Undo{});
  EXPECT_EQ(differing(), 1);
}

TEST_F(SideBySide, ALessonStaysInViewBesideACopyAndGoesOnAlone) {
  start(startOf("block"));
  const SharedLesson lesson = builtInLessons()[0];
  send(cmd::GoToLesson{{lesson, 0}});
  send(cmd::CompareWithCopy{});
  EXPECT_EQ(workspace_->lesson(), (LessonPlace{lesson, 0}));
  send(cmd::GoToLesson{{lesson, 1}});
  EXPECT_EQ(workspace_->session().shown, 0U);
  EXPECT_FALSE(workspace_->session().pair);
  EXPECT_EQ(workspace_->lesson(), (LessonPlace{lesson, 1}));
}

TEST_F(SideBySide, ARuleFromTheExplorerStartsBothOver) {
  start(startOf("acorn"));
  send(cmd::CompareWithCopy{});
  send(cmd::Step{30});
  send(cmd::TryRule{parseRule("B38/S23")});
  pass(0.1);
  EXPECT_LT(world().generation(), 15U);
  EXPECT_EQ(generations(), both(world().generation()));
  EXPECT_EQ(notices(), "");
}

TEST_F(SideBySide, ASideThatOutgrowsItsMemoryPausesTheRunAndSaysSoOnce) {
  options_.makeFactory = [](const EngineType& type, const GpuSettings&) {
    return type == kCpuEngine ? withBudget(type, 400'000) : factoryOf(type);
  };
  start(startOf("r-pentomino", "B1/S1"));
  send(cmd::CompareWithCopy{});
  send(cmd::ChangeEngine{kHashLifeEngine});
  send(cmd::ChangeRule{Rule::life()});
  send(cmd::Step{5000});
  EXPECT_THAT(notices(), HasSubstr("other side cannot keep in step"));
  EXPECT_EQ(differing(), -1);
  EXPECT_FALSE(workspace_->hasCommands());
  send(cmd::GoTo{3});
  EXPECT_EQ(generations(), both(3));
}

TEST_F(SideBySide, AThirdTabStopsBothAndBothAreSaved) {
  start(startOf("glider"));
  send(cmd::CompareWithCopy{});
  send(cmd::Step{4});
  send(cmd::ToggleRunning{});
  send(cmd::NewTab{});
  const auto left = generations();
  pass(0.5);
  EXPECT_EQ(generations(), left);
  send(cmd::ShowTab{0});
  send(cmd::GoTo{40});
  start(std::nullopt);
  EXPECT_EQ(workspace_->session().shown, 0U);
  send(cmd::CompareWithTab{1});
  EXPECT_EQ(generations(), both(40));
  send(cmd::CloseTab{});
  EXPECT_FALSE(workspace_->session().pair);
  EXPECT_EQ(workspace_->document().name(), "glider (copy)");
}

}  // namespace
}  // namespace lifescope
