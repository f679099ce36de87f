// Notes, labels, a teacher's lesson, and what the Study and File tabs save.
#include "app/sources/lesson_controls.h"
#include "support/gif_frames.h"
#include "support/window.h"

namespace lifescope {
namespace {

TEST_F(Window, NotesAndALabelAreTypedAndGoIntoACopy) {
  open("pulsar");
  click("File");
  click("Edit notes…");
  fillIn("author", "Me");
  keys("Return");
  ASSERT_TRUE(disappears("Notes on this pattern"));
  click("Add label");
  ASSERT_TRUE(appears("label text") && appears("typing"));
  type("Core");
  ASSERT_TRUE(appears("label Core"));
  const Point before = waitFor("chosen label").centre();
  drag(before, before + Point{90, -120});
  EXPECT_TRUE(eventually([&] { return waitFor("chosen label").centre().y < before.y - 100; }));
  click("Done");
  EXPECT_TRUE(copies("#O Me\n"));
  EXPECT_TRUE(copies("\"Core\" ]]"));
}

TEST_F(Window, AKeyThatFollowsTheSavingOfNotesActs) {
  open("pulsar");
  click("File");
  click("Edit notes…");
  fillIn("author", "Me");
  keys("--delay 0 Return n");
  EXPECT_TRUE(copies("Gen=1"));
}

TEST_F(Window, AFilmHasTheLabelsWhereTheWindowShowsThem) {
  writeFile(folder_ / "a.rle",
            "#C [[ COLOR LABEL 255 0 0 LABELSIZE 60 LABEL 1 -3 40 \"Blinker\" ]]\n3o!");
  open("a.rle");
  click("File");
  ASSERT_TRUE(appears("label Blinker"));
  const Colour red = rgb(0xFF0000);
  const Rect onScreen = findColour(screen(), red).box.moved(-kCanvas.origin());
  click("GIF…");
  ASSERT_TRUE(appears("typing"));
  keys("Return");
  ASSERT_TRUE(eventually([&] { return exists(folder_ / "a.gif"); }));
  const std::vector<Picture> frames = framesOfGif(readFile(folder_ / "a.gif"));
  ASSERT_EQ(frames.size(), 2U);
  const Rect inFilm = findColour(frames[1], red).box;
  EXPECT_GT(inFilm.width, 100);
  EXPECT_TRUE(onScreen.grown(2).contains(inFilm) && inFilm.grown(2).contains(onScreen));
}

TEST_F(Window, ATooltipGivesWayOnceItsButtonIsPressed) {
  open("pulsar");
  const Point button = waitFor("+10").centre();
  x(fmt::format("xdotool mousemove {} {}", button.x, button.y));
  ASSERT_TRUE(appears("tooltip"));
  click(button);
  waitFor("Undo");
  EXPECT_FALSE(shows("tooltip"));
}

TEST_F(Window, AStatusLineThatIsCutShortShowsWholeInATooltip) {
  open("--fresh pulsar --engine cpu");
  x(fmt::format("xdotool windowsize {} 660 860", window_));
  ASSERT_TRUE(eventually([&] { return waitFor("canvas").right() == 660; }));
  const Rect line = waitFor("Drag to pan");
  EXPECT_LE(line.right(), 660);
  x(fmt::format("xdotool mousemove {} {}", line.centre().x, line.centre().y));
  EXPECT_TRUE(appears("tooltip"));
}

TEST_F(Window, ALessonRevealsEachControlThatItCanMention) {
  // A step has a button for each of a few controls in tabs.
  std::vector<std::vector<const LessonControl*>> groups{{}};
  for (const LessonControl& control : lessonControls()) {
    const auto inTabs =
        std::ranges::count_if(groups.back(), [](auto* one) { return !one->tab.empty(); });
    if (inTabs == 4) groups.emplace_back();
    groups.back().push_back(&control);
  }
  nlohmann::json lesson{{"title", "All"}};
  for (const auto& group : groups) {
    std::string text;
    for (const LessonControl* control : group) text.append(control->words) += ", ";
    lesson["steps"].push_back({{"title", "A"}, {"text", text}, {"pattern", "block"}});
  }
  writeFile(folder_ / "all.json", lesson.dump());
  open("all.json");
  for (const auto& group : groups) {
    for (const LessonControl* control : group) {
      const std::string ring = fmt::format("ring around {}", control->mapName());
      if (!control->tab.empty() && !shows(ring)) click(fmt::format("show {}", control->words));
      ASSERT_TRUE(appears(ring)) << ring;
    }
    if (&group != &groups.back()) click("Next");
  }
}

TEST_F(Window, TheGraphTheCensusAndALoopAreSaved) {
  const auto save = [&](const std::string& button, const std::string& file) {
    click(button);
    EXPECT_TRUE(appears("typing"));
    keys("Return");
    EXPECT_TRUE(eventually([&] { return exists(folder_ / file); })) << file;
    return readFile(folder_ / file);
  };
  open("pulsar");
  click("+10");
  click("Study");
  EXPECT_THAT(save("graph as PNG", "pulsar-population.png"), HasSubstr("IHDR"));
  click("File");
  EXPECT_EQ(framesOfGif(save("GIF…", "pulsar.gif")).size(), 3U);
  click("Study");
  click("Census");
  EXPECT_THAT(save("census as CSV", "pulsar-census.csv"), HasSubstr(",pulsar,oscillator,3,"));
}

TEST_F(Window, ADroppedFileClosesTheDialogOfTheTabThatItHides) {
  writeFile(folder_ / "row.rle", "#N Row\n3o!");
  open("glider");
  click("File");
  click("Edit notes…");
  ASSERT_TRUE(appears("Notes on this pattern"));
  server_.drop(window_, (folder_ / "row.rle").string());
  ASSERT_TRUE(appears("tab 2"));
  EXPECT_TRUE(disappears("Notes on this pattern"));
  quit();
}

}  // namespace
}  // namespace lifescope
