// Notes, labels, and the script in a pattern's comments.
#include "app/commands/notes.h"

#include <set>

#include "app/commands/films.h"
#include "app/commands/links.h"
#include "app/commands/tabs.h"
#include "app/notes/comment_text.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

class Notes : public AtWork {
 protected:
  void openGlider(const std::string& commands) {
    if (!workspace_) start(startOf("block"));
    writeFile(folder_ / "a.rle", "#C [[ " + commands + " ]]\nx = 3, y = 3\nbo$2bo$3o!");
    send(cmd::OpenFile{folder_ / "a.rle"});
  }
  const Presentation& presentation() const { return workspace_->document().presentation; }
  const Description& description() const { return world().metadata().description; }
  bool runs() const { return workspace_->simulation().isRunning(); }
  Place placeOfLabel() const {
    return placeOf(presentation().script().labels.at(0), presentation().script().frame);
  }
};

TEST_F(Notes, OutlastGoingBackUndoAndARestart) {
  start(startOf("glider"));
  draw({{9, 9}});
  send(cmd::Step{100});
  send(cmd::SetNotes{" Mine\t", "Me", "One\n\n  two \r\n\n"});
  const Description typed{"Mine", "Me", {"One", "", "  two"}};
  EXPECT_EQ(description(), typed);
  send(cmd::GoToStart{});
  EXPECT_EQ(description(), typed);
  for (int i = 0; i < 3; ++i) send(cmd::Undo{});
  EXPECT_EQ(description(), typed);
  start(std::nullopt);
  EXPECT_EQ(description(), typed);
}

TEST_F(Notes, OutlastTheUndoOfARestartAndAreNamedWhenTheirWorldIsUndone) {
  start(startOf("glider"));
  send(cmd::Step{100});
  send(cmd::MakeGenerationZero{});
  send(cmd::SetNotes{"Mine", "", ""});
  draw({{9, 9}});
  for (int i = 0; i < 2; ++i) send(cmd::Undo{});
  EXPECT_EQ(world().generation(), 100U);
  EXPECT_EQ(description().name, "Mine");
  send(cmd::SetNotes{"Ours", "", ""});
  send(cmd::Redo{});
  EXPECT_EQ(world().generation(), 0U);
  EXPECT_EQ(description().name, "Ours");
  EXPECT_EQ(notices(), "");

  send(cmd::ClearGrid{});
  send(cmd::SetNotes{"Blank", "", ""});
  draw({{9, 9}});
  for (int i = 0; i < 2; ++i) send(cmd::Undo{});
  EXPECT_EQ(description().name, "Ours");
  acceptOffer();
  EXPECT_EQ(description().name, "Blank");
}

TEST_F(Notes, LabelsThatWereTypedOverCanBePutBack) {
  openGlider("LABEL 7 -2 24 \"Here\"");
  const Place place = placeOfLabel();
  send(cmd::SetNotes{"", "", "New words"});
  acceptOffer();
  EXPECT_EQ(description().comments.at(0), "New words");
  EXPECT_EQ(placeOfLabel(), place);
}

TEST_F(Notes, ComeWithAPasteIntoABlankTabOrWithTheClipboardOpened) {
  start(startOf("block"));
  send(cmd::CopyText{"#N Ship\n#C [[ GPS 7 ]]\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"});
  send(cmd::Paste{});
  EXPECT_TRUE(workspace_->editor().floating);
  send(cmd::Escape{});
  for (const Command& open : {Command(cmd::OpenClipboard{}), Command(cmd::Paste{})}) {
    send(open);
    frame();
    EXPECT_EQ(description().name, "Ship");
    EXPECT_EQ(world().metadata().rule, parseRule("B36/S23"));
    EXPECT_EQ(workspace_->settings().speed, 7);
    send(cmd::NewTab{});
  }
}

TEST_F(Notes, AShipThatItsScriptTracksFilmsAsALoop) {
  openGlider("ZOOM 16 TRACKLOOP 4 1/4 1/4");
  frame();
  const auto film = std::make_shared<PlannedFilm>();
  send(cmd::PlanFilm{.film = film, .isGif = false});
  EXPECT_THAT(film->text(), HasSubstr("A seamless loop of 4 frames"));
}

TEST_F(Notes, AChangeThatWasJustMadeIsUndoneAndALabelIsOneStep) {
  start(startOf("glider"));
  send(cmd::Step{4});
  const Description first = description();
  send(cmd::SetNotes{"Mine", "", ""});
  send(cmd::AddLabel{});
  for (const char* typed : {"H", "Hi"}) send(cmd::ChangeLabel{.text = typed});
  const Description last = description();
  send(cmd::Undo{});
  EXPECT_EQ(description(), (Description{"Mine", "", {}}));
  EXPECT_FALSE(presentation().chosenLabel);
  send(cmd::Undo{});
  EXPECT_EQ(description(), first);
  EXPECT_EQ(world().generation(), 4U);
  send(cmd::Undo{});
  EXPECT_EQ(world().generation(), 0U);
  for (int i = 0; i < 3; ++i) send(cmd::Redo{});
  EXPECT_EQ(description(), last);
  EXPECT_EQ(world().generation(), 4U);
  EXPECT_FALSE(workspace_->document().canRedo());
}

TEST_F(Notes, AScriptsSpeedIsNotSavedAsTheUsersOwn) {
  openGlider("GPS 3");
  EXPECT_EQ(workspace_->settings().speed, 3);
  start(std::nullopt);
  EXPECT_EQ(workspace_->settings().speed, 60);
}

TEST(CommentText, JoinsLinesThatWereBrokenAtAMarginAndNoOthers) {
  const std::string full = "A line that runs all the way out to the margin of its file, as";
  const auto read = [](std::vector<std::string> lines) {
    return commentsToRead({"Clock", "", std::move(lines)});
  };
  EXPECT_EQ(read({"clock", "", full, "Conway wrote it.", "Next", "[[ ZOOM 2 ]]"}),
            full + " Conway wrote it.\nNext");
  for (const char* apart : {"", "- an item", "2) an item", "p30    gun", "https://a.example"}) {
    EXPECT_THAT(read({full, apart, "End"}), ::testing::StartsWith(full + "\n")) << apart;
  }
}

TEST_F(Notes, AreWorkThatAnotherPatternDoesNotWipeOut) {
  openGlider("");
  send(cmd::SetNotes{"Mine", "", ""});
  send(cmd::ClearGrid{});
  workspace_->close();
  EXPECT_THAT(earlierWork(), ::testing::Contains("bo$2bo$3o!"));
}

TEST_F(Notes, ALabelStaysOnItsCellThroughARunARestartAndAnExport) {
  start(startOf("glider"));
  send(cmd::AddLabel{});
  const Place place{{-7, 12}, {0.5, 0.5}};
  send(cmd::ChangeLabel{.text = "Here", .place = place});
  send(cmd::Step{40});
  EXPECT_EQ(placeOfLabel(), place);
  start(std::nullopt);
  EXPECT_EQ(placeOfLabel(), place);
  send(cmd::ExportFile{folder_ / "out.rle"});
  EXPECT_THAT(readFile(folder_ / "out.rle"), HasSubstr("#C [[ LABEL -7 12 40 \"Here\" ]]"));
  send(cmd::OpenFile{folder_ / "out.rle"});
  EXPECT_EQ(placeOfLabel(), place);

  send(cmd::ChooseLabel{0});
  send(cmd::RemoveLabel{});
  EXPECT_TRUE(presentation().script().labels.empty());
  acceptOffer();
  EXPECT_EQ(placeOfLabel(), place);
}

TEST_F(Notes, APatternOpensWithItsAuthorsViewAndSpeedAndStops) {
  openGlider("X 10 Y -4 ZOOM 6 GPS 50 STEP 7 AUTOSTART STOP 100 GRID OFF ZOOM x");
  EXPECT_THAT(notices(), HasSubstr("ZOOM needs a zoom"));
  EXPECT_EQ(workspace_->camera().centre, (Place{{11, -3}}));
  EXPECT_EQ(workspace_->camera().scale, 6);
  EXPECT_EQ(workspace_->settings().speed, 350);
  EXPECT_FALSE(presentation().styled({}).gridLines);
  pass(1);
  EXPECT_EQ(world().generation(), 100U);
  EXPECT_FALSE(runs());
  send(cmd::ToggleRunning{});
  pass(0.1);
  EXPECT_GT(world().generation(), 100U);

  send(cmd::ClearGrid{});
  EXPECT_EQ(workspace_->settings().speed, 60);
  EXPECT_TRUE(presentation().styled({}).gridLines);
}

TEST_F(Notes, ALoopTakesOneUndoStepAndEndsAtAnEdit) {
  openGlider("AUTOSTART TRACKLOOP 4 1/4 1/4 X 0");
  std::set<Generation> seen;
  for (int i = 0; i < 40; ++i) {
    frame();
    seen.insert(world().generation());
    EXPECT_EQ((workspace_->camera().centre - Place{{1, 0}}).x,
              static_cast<double>(world().generation()) / 4);
  }
  EXPECT_EQ(*seen.rbegin(), 4U);
  send(cmd::Undo{});
  send(cmd::Undo{});
  EXPECT_EQ(bodyOf(world()), "2o$2o!");

  openGlider("AUTOSTART LOOP 4");
  draw({{20, 20}});
  if (!runs()) send(cmd::ToggleRunning{});
  pass(0.5);
  EXPECT_GT(world().generation(), 4U);
}

TEST_F(Notes, ATourPausesAndCaptionsAndLetsGoOfTheCamera) {
  start(startOf("glider"));
  send(cmd::OpenLink{
      R"(rle=%23C [[ AUTOSTART ZOOM 4 "A" PAUSE 1 ZOOM 16 T 30 X 9 "B" T 90 X 99 ]]%0A2o$2o!)"});
  pass(0.5);
  EXPECT_EQ(world().generation(), 0U);
  EXPECT_EQ(presentation().caption(), "A");
  EXPECT_NEAR(workspace_->camera().scale, 8, 1);
  pass(0.8);
  EXPECT_EQ(presentation().caption(), "B");
  EXPECT_TRUE(runs()) << "a still life does not end a tour";
  send(cmd::Pan{{5, 0}});
  const Camera panned = workspace_->camera();
  pass(0.5);
  EXPECT_EQ(workspace_->camera(), panned);
}

TEST_F(Notes, AScriptsViewFitsTheScreensDensityAndSize) {
  openGlider("ZOOM 8");
  send(cmd::SetPixelSize{2});
  frame();
  EXPECT_EQ(workspace_->camera().scale, 16);
  openGlider("ZOOM 8 WIDTH 1600");
  EXPECT_EQ(workspace_->camera().scale, 4);
}

}  // namespace
}  // namespace lifescope
