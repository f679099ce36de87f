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
  const Patch glider = liveCells();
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
  open("glider --quit-after 4");
  const nlohmann::json report = program_->wait().json();
  EXPECT_LT(report["frames"], 30);
  expectKeys(
      report,
      "generation population frames seconds worst_frame_ms verified_generations gl_objects gl");
  expectKeys(report["gl"], "draws read_bytes upload_bytes stalls");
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
  click(kRuleBox);
  waitForKeyboard();
  type("Day and Night");
  keys("Return");
  click(kStepButton);
  keys("n");
  EXPECT_TRUE(copies("Gen=2\n"));
  EXPECT_TRUE(copies("rule = B3678/S34678\n"));
}

TEST_F(Window, ABadRuleOrFileIsExplainedAndTheCellsStay) {
  writeFile(folder_ / "bad.rle", "x = 3, y = 3\nbo$2b?o!");
  open("glider");
  click(kRuleBox);
  waitForKeyboard();
  type("B9/S23");
  keys("Return");
  server_.drop(window_, folder_ / "bad.rle");
  EXPECT_TRUE(eventually([&] {
    const Picture picture = screen();
    const auto isRed = [](Colour c) { return c.r > 0.6F && c.g < 0.5F * c.r + 0.05F; };
    return findPixels(picture, {0, 380, 324, 50}, isRed).count > 20 &&
           findPixels(picture, {324, 0, 956, 60}, isRed).count > 20;
  }));
  EXPECT_TRUE(copies("rule = B3/S23\nbo$2bo$3o!"));
  quit();
  EXPECT_THAT(errors_, HasSubstr("bad.rle, line 2"));
}

TEST_F(Window, PausesItselfWhenAllHasDied) {
  open("diehard --play");
  EXPECT_TRUE(copies("x = 0, y = 0"));
  waitForKeyboard();
  EXPECT_NEAR(quit()["generation"].get<double>(), 137, 8);
}

TEST_F(Window, OffersToGrowAtAnEdgeAndThenMatchesThePlane) {
  open("glider --size 12 --edge dead --play");
  Patch offer;
  ASSERT_TRUE(eventually([&] {
    return (offer = findColour(screen(), kAccent, {324, 0, 956, 70})).count > 500;
  }));
  click(offer.box.centre());
  EXPECT_TRUE(copies("x = 3, y = 3, rule = B3/S23\n"));
  EXPECT_EQ(quit()["population"], 5);
}

TEST_F(Window, EnterResizesToATypedSize) {
  open("glider --size 50");
  click(kWidthBox);
  waitForKeyboard();
  keys("ctrl+a");
  type("77");
  keys("Return");
  EXPECT_TRUE(copies("rule = B3/S23:T77,50\n"));
}

TEST_F(Window, EscapeCancelsABackgroundJob) {
  open("glider");
  click(kStudyTab);
  waitForKeyboard();
  click(kSweepTrialsBox);
  waitForKeyboard();
  type("9999");
  keys("Return");
  click(kSweepButton);
  const auto barPixels = [&] { return findColour(screen(), kField, {600, 740, 400, 40}).count; };
  ASSERT_TRUE(eventually([&] { return barPixels() > 1000; }));
  keys("Escape");
  EXPECT_TRUE(eventually([&] { return barPixels() < 100; }));
}

TEST_F(Window, AnOfferEndsWithItsWorld) {
  open("glider --size 12 --edge dead --play");
  const auto offerPixels = [&] { return findColour(screen(), kAccent, {324, 0, 956, 70}).count; };
  ASSERT_TRUE(eventually([&] { return offerPixels() > 500; }));
  keys("ctrl+n");
  ASSERT_TRUE(copies("x = 0"));
  waitForKeyboard();
  EXPECT_EQ(offerPixels(), 0);
}

TEST_F(Window, VerifyReportsAMatchAndEscapeCancelsLongWork) {
  open("glider");
  click(kVerifyButton);
  EXPECT_TRUE(eventually([&] {
    return findPixels(screen(), {324, 0, 956, 60}, [](Colour c) {
             return c.g > 0.6F && c.r < 0.45F;
           }).count > 50;
  }));
  quit();
  open("--fresh --size 8192 --engine cpu --speed 1");
  click(kVerifyButton);
  ASSERT_TRUE(eventually([&] {
    return findColour(screen(), kAccent, {0, 60, 330, 180}).count == 0;
  }));
  keys("Escape");
  EXPECT_TRUE(eventually([&] {
    return findColour(screen(), kAccent, {0, 60, 330, 180}).count > 1500;
  }));
  quit();
}

TEST_F(Window, TabHidesThePanelAndF1ListsTheKeys) {
  open("block");
  const auto panelPixels = [&] { return findColour(screen(), kPanel, {0, 0, 324, 860}).count; };
  keys("Tab");
  EXPECT_TRUE(eventually([&] { return panelPixels() < 1000; }));
  keys("F1");
  EXPECT_TRUE(
      eventually([&] { return findColour(screen(), kPopup, kOpenCanvas).count > 200'000; }));
  keys("n Escape");
  waitForKeyboard();
  keys("Tab");
  EXPECT_TRUE(eventually([&] { return panelPixels() > 100'000; }));
  EXPECT_EQ(quit()["generation"], 0);
}

TEST_F(Window, QuickClicksOnTheBirthTogglesAllCount) {
  open("glider");
  x("xdotool mousemove 270 308 click 1 mousemove 296 308 click 1 mousemove 218 339 click 1");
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
  const auto listPixels = [&] { return findColour(screen(), kPopup, {0, 290, 324, 400}).count; };
  keys("s");
  drag(kMiddle - Point{45, 5}, kMiddle + Point{45, 45});
  ASSERT_TRUE(copies("2bo$3o!"));
  click(kNamedRules);
  ASSERT_TRUE(eventually([&] { return listPixels() > 20'000; }));
  keys("Delete");
  keys("Escape");
  EXPECT_TRUE(eventually([&] { return listPixels() < 5000; }));
  EXPECT_TRUE(copies("\n2bo$3o!"));
}

}  // namespace
}  // namespace lifescope
