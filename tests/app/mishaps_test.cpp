// A long run of commands, of which some are cancelled and some run out of memory.
#include <random>

#include "app/commands/comparing.h"
#include "app/commands/exploring.h"
#include "app/commands/search.h"
#include "app/commands/tabs.h"
#include "life/formats/library.h"
#include "support/scarce_memory.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

Command anyCommand(std::mt19937& random) {
  const auto near = [&] { return static_cast<Coord>(random() % 200) - 100; };
  const std::array rules{"B3/S23",      "B36/S23",   "345/2/4",
                         "LifeHistory", "WireWorld", "R2,C0,S5-9,B7-8"};
  const std::vector<Command> commands{
      cmd::Step{1 + random() % 9},
      cmd::StepBack{},
      cmd::Undo{},
      cmd::Redo{},
      cmd::Select{{near(), near(), 90, 70}},
      cmd::Select{{near(), near(), 30, 150}},
      cmd::Nudge{{near(), near()}},
      cmd::Rephase{1},
      cmd::Orient{kClockwise},
      cmd::Drop{},
      cmd::Drop{.clips = true},
      cmd::Escape{},
      cmd::Cut{},
      cmd::Paste{},
      cmd::FillSelection{},
      cmd::ClearOutside{},
      cmd::PickUp{findInLibrary("acorn")->pattern},
      cmd::ChoosePasteMode{static_cast<PasteMode>(random() % 4)},
      cmd::ChangeRule{parseRule(rules.at(random() % rules.size()))},
      cmd::ChangeEdge{random() % 2 == 0 ? Edge::Torus : Edge::Grow},
      cmd::ChangeEngine{random() % 2 == 0 ? kCpuEngine : kHashLifeEngine}};
  return commands.at(random() % commands.size());
}

/// A command about tabs, the rule explorer or the search. It keeps the tabs few.
Command anySessionCommand(std::mt19937& random, const Session& session) {
  const std::size_t tabs = session.documents.size();
  if (tabs > 3) return cmd::CloseTab{true};
  using Change = cmd::CompareWithCopy::Change;
  using Pick = cmd::TryAnotherRule::Pick;
  const std::vector<Transition>& transitions = transitionsOf(Neighbourhood::Moore, Grain::Letters);
  const std::vector<Command> commands{
      cmd::NewTab{},
      cmd::NextTab{},
      cmd::ShowTab{random() % tabs},
      cmd::CloseTab{true},
      cmd::CompareWithCopy{random() % 2 == 0 ? Change::Rule : Change::Nothing},
      cmd::CompareWithCopy{Change::OneCell},
      cmd::CompareWithTab{random() % tabs},
      cmd::CopyAcross{},
      cmd::StopComparing{},
      cmd::ToggleExplorer{},
      cmd::ViewThumbnails{random() % 20, 2},
      cmd::TryAnotherRule{random() % 2 == 0 ? Pick::Previous : Pick::Neighbour},
      cmd::SwitchTransition{transitions.at(random() % transitions.size())},
      cmd::ToggleFavourite{},
      cmd::InTurn{{cmd::StartSearch{}, cmd::PauseSearch{}}},
      cmd::CloseGallery{}};
  return commands.at(random() % commands.size());
}

/// It is also the seed, so that each length is another run.
int commandsToSend() {
  const char* given = std::getenv("LIFESCOPE_MISHAPS");
  return given != nullptr ? parseNumber<int>(given).value() : 600;
}

class Mishaps : public AtWork {
 protected:
  /// Runs the command, with memory refused one time in `odds`, and sometimes cancels it.
  bool failsAmidMishaps(const Command& command, std::mt19937& random, unsigned odds) {
    refuseLargeBlockAfter(random() % odds == 0 ? static_cast<int>(random() % (2U << random() % 6))
                                               : -1);
    const auto receipt = workspace_->sendForReceipt(command);
    if (random() % 5 == 0) {
      for (auto frames = random() % 4; frames > 0; --frames) frame(0);
      workspace_->cancel();
    }
    while (workspace_->hasCommands()) frame(0);
    refuseLargeBlockAfter(-1);
    return receipt->failure != nullptr;
  }
};

TEST_F(Mishaps, NoMishapInALongRunCostsACellOrLeaksMemory) {
  int writesLeft = -1;
  const auto budget = std::make_shared<MemoryBudget>(1 << 30);
  options_.stateFolder.reset();
  options_.makeFactory = [&](const EngineType& type, const GpuSettings&) {
    EngineFactory factory = factoryOf(type);
    factory.memory = budget;
    return type == kCpuEngine ? failingWrites(factory, writesLeft) : factory;
  };
  std::mt19937 random(commandsToSend());
  start(soupOf("B3/S23:T200,200"));
  Settings settings;
  settings.previewGenerations = 4;
  send(cmd::ChangeSettings{settings});
  int mishaps = 0;
  for (int i = 0; i < commandsToSend(); ++i) {
    SCOPED_TRACE(i);
    const std::string before = textOf(world());
    const Timeline::Position position = workspace_->simulation().present();
    writesLeft = random() % 4 == 0 ? static_cast<int>(random() % 3) : -1;
    const Command command = anyCommand(random);
    mishaps += failsAmidMishaps(command, random, 3) ? 1 : 0;
    writesLeft = -1;
    // The cells are always those that the timeline leads to.
    if (workspace_->simulation().present() == position) {
      ASSERT_EQ(textOf(world()), before);
    } else {
      ASSERT_TRUE(
          sameCells(world(), Timeline::worldAt(workspace_->simulation().present(), cpu()).wait()));
    }
  }
  EXPECT_GT(mishaps, 50);
  workspace_.reset();
  EXPECT_EQ(budget->used(), 0U);
}

TEST_F(Mishaps, NoMishapAmongTabsCostsACellOrLeaksMemory) {
  const auto budget = std::make_shared<MemoryBudget>(1 << 30);
  options_.stateFolder.reset();
  options_.makeFactory = [&](const EngineType& type, const GpuSettings&) {
    EngineFactory factory = factoryOf(type);
    factory.memory = budget;
    return factory;
  };
  std::mt19937 random(commandsToSend());
  start(soupOf("B3/S23:T200,200"));
  Settings settings;
  settings.previewGenerations = 4;
  send(cmd::ChangeSettings{settings});
  const Session& session = workspace_->session();
  int mishaps = 0;
  int inStep = 0;
  for (int i = 0; i < commandsToSend() / 3; ++i) {
    SCOPED_TRACE(i);
    const Command command =
        random() % 2 == 0 ? anySessionCommand(random, session) : anyCommand(random);
    mishaps += failsAmidMishaps(command, random, 4) ? 1 : 0;
    inStep += session.comparison() != nullptr && session.comparison()->isInStep() ? 1 : 0;
    for (const auto& document : session.documents) {
      ASSERT_TRUE(sameCells(document->world(),
                            Timeline::worldAt(document->simulation.present(), cpu()).wait()));
    }
  }
  EXPECT_GT(mishaps, 10);
  EXPECT_GT(inStep, 10);
  workspace_.reset();
  EXPECT_EQ(budget->used(), 0U);
}

TEST(Edits, AreTakenBackWholeEvenIfThatRunsShortOfMemory) {
  int writesLeft = -1;
  World world(soupOf("B3/S23:T300,300"), failingWrites(cpu(), writesLeft));
  const std::string before = textOf(world);
  for (int blocks = 0; blocks < 60; ++blocks) {
    writesLeft = 2;
    refuseLargeBlockAfter(blocks);
    EXPECT_THROW(world.apply({.cleared = {-140, -140, 280, 280}}).wait(), std::bad_alloc);
    refuseLargeBlockAfter(-1);
    ASSERT_EQ(textOf(world), before) << blocks;
  }
}

// It is for ThreadSanitizer above all: the preview, the replay, the analyses and the saving all
// come and go on threads of their own.
TEST_F(AtWork, EveryJobRunsBesideAnyCommand) {
  options_.threads = Threads::Allowed;
  std::mt19937 random(commandsToSend());
  start(soupOf("B3/S23:T200,200"));
  const std::vector<Command> jobs{cmd::Identify{}, cmd::TakeCensus{}, cmd::Sweep{20, 2, 50},
                                  cmd::FindRuleRange{}, cmd::Step{300}};
  for (int i = 0; i < commandsToSend() / 4; ++i) {
    send(random() % 4 == 0 ? jobs.at(random() % jobs.size()) : anyCommand(random));
    if (random() % 8 == 0) send(anySessionCommand(random, workspace_->session()));
    pass(0.1);
  }
  send(cmd::Drop{});
  ASSERT_TRUE(
      sameCells(world(), Timeline::worldAt(workspace_->simulation().present(), cpu()).wait()));
  send(cmd::ClearGrid{});
  draw({{0, 0}, {1, 0}, {2, 0}});
  const std::string left = textOf(world());
  start(std::nullopt);
  EXPECT_EQ(textOf(world()), left);
}

}  // namespace
}  // namespace lifescope
