// Looking, running and the panel.
#include "support/window.h"

namespace lifescope {
namespace {

TEST_F(Window, OpensOnARunningSoupAndSpacePauses) {
  open("");
  const std::vector<std::uint8_t> first = screen().pixels;
  EXPECT_TRUE(eventually([&] { return screen().pixels != first; }));
  keys("space");
  EXPECT_TRUE(copies("rule = B3/S23:T1024,1024"));
  const std::string paused = x("xclip -o -selection clipboard").out;
  EXPECT_THAT(paused, HasSubstr(fmt::format("Gen={}\n", quit()["generation"].dump())));
}

TEST_F(Window, ShowsAPatternPausedAndFittedAndStepsBothWays) {
  open("glider");
  const PixelSet glider = liveCells();
  EXPECT_LE(
      std::abs(glider.box.centre().x - kMiddle.x) + std::abs(glider.box.centre().y - kMiddle.y), 2);
  EXPECT_NEAR(static_cast<double>(glider.count) / static_cast<double>(glider.box.size().cells()),
              5.0 / 9, 0.05);
  EXPECT_TRUE(copies("Pos=0,0\n"));
  keys("n n n n n b");
  EXPECT_TRUE(copies("Pos=1,1 Gen=4\n"));
  keys("Home");
  EXPECT_EQ(quit()["generation"], 0);
}

TEST_F(Window, DrawsNoFramesWhilePaused) {
  const nlohmann::json report = x("lifescope glider --quit-after 4 --json").json();
  EXPECT_LT(report["frames"], 30);
  expectKeys(
      report,
      "generation population frames seconds worst_frame_ms verified_generations gl_objects gl");
  expectKeys(report["gl"], "draws read_bytes upload_bytes stalls compiles");
}

TEST_F(Window, ZoomsAboutThePointerAndPansWithAnyTool) {
  open("block");
  const Rect before = liveCells().box;
  click(before.origin(), 4);
  click(before.origin(), 4);
  ASSERT_TRUE(eventually([&] { return liveCells().box.width > before.width * 3 / 2; }));
  const Rect zoomed = liveCells().box;
  EXPECT_LE(std::abs(zoomed.x - before.x) + std::abs(zoomed.y - before.y), 3);
  drag({500, 500}, {560, 470});
  keys("d");
  drag({500, 500}, {520, 500}, 3);
  EXPECT_TRUE(eventually([&] { return liveCells().box == zoomed.moved({80, -30}); }));
  keys("f");
  EXPECT_TRUE(eventually([&] { return liveCells().box == before; }));
  keys("minus");
  EXPECT_TRUE(eventually([&] { return liveCells().box.width < before.width * 2 / 3; }));
  keys("plus");
  EXPECT_TRUE(eventually([&] { return liveCells().box == before; }));
}

TEST_F(Window, NoShortcutFiresInATextBoxAndAllWorkAfterAButton) {
  open("glider");
  fillIn("rule", "Day and Night");
  keys("Return");
  click("Step");
  keys("n");
  EXPECT_TRUE(copies("Gen=2\n"));
  EXPECT_TRUE(copies("rule = B3678/S34678\n"));
}

TEST_F(Window, ABadRuleOrFileIsExplainedAndTheCellsStay) {
  writeFile(folder_ / "bad.rle", "x = 3, y = 3\nbo$2b?o!");
  open("glider");
  fillIn("rule", "B9/S23");
  keys("Return");
  server_.drop(window_, folder_ / "bad.rle");
  EXPECT_TRUE(appears("cannot have 9"));
  EXPECT_TRUE(appears("line 2"));
  EXPECT_TRUE(copies("rule = B3/S23\nbo$2bo$3o!"));
  quit();
  EXPECT_THAT(errors_, HasSubstr("bad.rle, line 2"));
}

TEST_F(Window, EnterResizesToATypedSize) {
  open("glider --size 50");
  fillIn("width", "77");
  keys("Return");
  EXPECT_TRUE(copies("rule = B3/S23:T77,50\n"));
}

TEST_F(Window, NoBoxActsOnTheStartOfItsText) {
  open("blinker --size 40");
  fillIn("width", "50x0");
  keys("Return");
  EXPECT_TRUE(appears("wrong number"));
  EXPECT_EQ(control("Resize")["enabled"], false);
  const Point density = waitFor("density").centre();
  x(fmt::format("xdotool mousemove {} {} keydown ctrl", density.x, density.y));
  ASSERT_TRUE(appears("holding Ctrl"));
  x("xdotool click 1");
  ASSERT_TRUE(appears("typing"));
  x("xdotool keyup ctrl");
  type("0,9");
  keys("Return");
  click("Edit");
  fillIn("generation", "2,000");
  keys("Return");
  EXPECT_TRUE(copies("Gen=2000\n"));
  fillIn("generation", "50x0");
  keys("Return");
  EXPECT_TRUE(copies("Gen=2000\n"));
  EXPECT_TRUE(copies(":T40,40\n"));
  keys("ctrl+r");
  EXPECT_GT(quit()["population"], 100);
}

TEST_F(Window, EscRefusesAQuestionAndEnterAcceptsIt) {
  open("--fresh gosper-glider-gun --size 100");
  for (const std::string answer : {"Escape", "Return"}) {
    fillIn("width", "10");
    keys("Return");
    waitFor("Cut them off");
    keys(answer);
    EXPECT_TRUE(disappears("Cut them off"));
    EXPECT_TRUE(copies(answer == "Return" ? ":T10,100" : ":T100,100"));
  }
  quit();
}

TEST_F(Window, OpenTakesANameFromTheLibrary) {
  open("--fresh glider");
  keys("ctrl+o");
  EXPECT_TRUE(appears("typing"));
  type("acorn");
  keys("Return");
  EXPECT_TRUE(copies("x = 7, y = 3"));
}

TEST_F(Window, WhatIsSeldomNeededIsFoldedAway) {
  open("--fresh glider");
  EXPECT_FALSE(shows("Show history") || shows("Reference"));
  click("Neighbours, states and history");
  click("Show history");
  EXPECT_TRUE(copies("LifeHistory"));
  click("Neighbours, states and history");
  EXPECT_TRUE(disappears("Show history"));
  click("Engine and verifying");
  EXPECT_TRUE(appears("verified"));  // The last row, which the panel scrolls to.
  click("CPU");
  EXPECT_TRUE(appears("engine CPU"));
  quit();
}

TEST_F(Window, GoesToATypedPowerOfTwoAndNamesTheEngineThatTookIt) {
  open("gosper-glider-gun");
  EXPECT_TRUE(shows("engine Auto: GPU"));
  click("Edit");
  fillIn("generation", "2^40");
  keys("Return");
  EXPECT_TRUE(appears("engine Auto: HashLife"));
  EXPECT_EQ(quit()["generation"], Generation{1} << 40);
}

TEST_F(Window, EscapeCancelsASweep) {
  open("glider");
  click("Study");
  fillIn("Soups each", "999999");
  keys("Return");
  click("Sweep");
  ASSERT_TRUE(appears("Sweeping"));
  keys("Escape");
  EXPECT_TRUE(disappears("Sweeping"));
  EXPECT_FALSE(control("sweep").contains("enabled"));  // No chart of a result is shown.
}

TEST_F(Window, VerifyReportsAMatchAndLeavesThePanelInUse) {
  open("glider");
  // Tall enough that the panel need not scroll.
  x(fmt::format("xdotool windowsize --sync {} 1280 1040", window_));
  ASSERT_TRUE(eventually([&] { return waitFor("Verify").y > 900; }));
  click("Verify");
  EXPECT_TRUE(appears("match in every cell"));
  click("Engine and verifying");
  fillIn("verified", "1e12");
  click("Verify");
  ASSERT_TRUE(appears("Verifying"));
  click("Step");
  EXPECT_TRUE(copies("Gen=1\n"));
  keys("Escape");
  EXPECT_TRUE(disappears("Verifying"));
  EXPECT_FALSE(shows("to 1,000,000,000,000"));
}

TEST_F(Window, EscapeCancelsLongWork) {
  open("--fresh gosper-glider-gun --engine cpu");
  click("Edit");
  fillIn("generation", "1e15");
  keys("Return");
  ASSERT_TRUE(appears("Cancel"));
  click("World");
  click("B6");  // It waits its turn, and is cancelled with the run.
  keys("Escape");
  ASSERT_TRUE(disappears("Cancel"));
  EXPECT_TRUE(copies("rule = B3/S23\n"));
  EXPECT_LT(quit()["generation"], 1e15);
}

TEST_F(Window, TabHidesThePanelAndF1ListsTheKeys) {
  open("block");
  const auto panelPixels = [&] { return findColour(screen(), kPanel, {0, 0, 324, 800}).count; };
  keys("Tab");
  EXPECT_TRUE(eventually([&] { return panelPixels() < 1000; }));
  EXPECT_TRUE(appears("Generation 0    4 cells"));
  keys("F1");
  EXPECT_TRUE(appears("Keys"));
  keys("n Escape");
  EXPECT_TRUE(disappears("Keys"));
  keys("Tab");
  EXPECT_TRUE(eventually([&] { return panelPixels() > 100'000; }));
  EXPECT_EQ(quit()["generation"], 0);
}

TEST_F(Window, QuickClicksOnTheBirthTogglesAllCount) {
  open("glider");
  std::string clicks = "xdotool";
  for (const char* name : {"B7", "B8", "S5"}) {
    const Point at = waitFor(name).centre();
    clicks += fmt::format(" mousemove {} {} click 1", at.x, at.y);
  }
  x(clicks);
  EXPECT_TRUE(copies("rule = B378/S235\n"));
}

TEST_F(Window, ThePanelGrowsWithATallWindowAndFitsASmallOne) {
  open("block");
  const auto panelIsAbout = [&](Size window, Coord width) {
    x(fmt::format("xdotool windowsize --sync {} {} {}", window_, window.width, window.height));
    return eventually([&] {
      return std::abs(findColour(screen(), kPanel, {0, 0, 700, 5}).box.width - width) < 20;
    });
  };
  EXPECT_TRUE(panelIsAbout({1280, 2160}, 648));
  EXPECT_TRUE(panelIsAbout({800, 600}, 324));
  EXPECT_EQ(quit()["population"], 4);
}

TEST_F(Window, SurvivesBeingNarrowerThanThePanel) {
  open("gosper-glider-gun --play");
  keys("k ctrl+a ctrl+c ctrl+v plus plus plus");
  for (const Size size : {Size{300, 300}, {1, 1}, {460, 40}, {330, 800}}) {
    x(fmt::format("xdotool windowsize --sync {} {} {}", window_, size.width, size.height));
    keys("F1");
    EXPECT_TRUE(eventually([&] { return screen().size == size && !shows("Verify"); }));
    keys("Escape");
  }
  x(fmt::format("xdotool windowsize --sync {} 1280 860", window_));
  waitFor("Run");
  EXPECT_GT(quit()["population"], 30);
  EXPECT_EQ(errors_, "");
}

TEST_F(Window, MarksWhoWillBeBornAndWhoWillDie) {
  open("blinker");
  keys("k");
  ASSERT_TRUE(
      eventually([&] { return findColour(screen(), themes()[0].born, kOpenCanvas).count > 100; }));
  const Rect births = findColour(screen(), themes()[0].born, kOpenCanvas).box;
  const Rect deaths = findColour(screen(), themes()[0].died, kOpenCanvas).box;
  EXPECT_GT(births.height, 2 * births.width);
  EXPECT_GT(deaths.width, 2 * deaths.height);
}

TEST_F(Window, AnOpenListTakesTheKeysAndEscapeClosesIt) {
  open("glider");
  keys("s");
  drag(kMiddle - Point{45, 5}, kMiddle + Point{45, 45});
  ASSERT_TRUE(copies("2bo$3o!"));
  click("named");
  ASSERT_TRUE(appears("open list"));
  keys("Delete");
  keys("Escape");
  EXPECT_TRUE(disappears("open list"));
  EXPECT_TRUE(copies("\n2bo$3o!"));
}

}  // namespace
}  // namespace lifescope
