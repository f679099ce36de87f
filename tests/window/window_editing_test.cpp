// Changing cells, and keeping them.
#include "life/saving/state_store.h"
#include "support/window.h"

namespace lifescope {
namespace {

TEST_F(Window, AFastStrokeHasNoGapsAndUndoTakesItBack) {
  open("block");
  keys("ctrl+n d");
  ASSERT_TRUE(copies("x = 0"));
  drag(kMiddle + Point{-390, 20}, kMiddle + Point{390, 20});
  EXPECT_TRUE(copies("x = 20, y = 1, rule = B3/S23\n20o!"));
  click(kMiddle + Point{20, 20});
  keys("e");
  click(kMiddle + Point{-20, 20});
  EXPECT_TRUE(copies("9o2b9o!"));
  keys("ctrl+z ctrl+z ctrl+z ctrl+z");
  EXPECT_TRUE(copies("2o$2o!"));
  keys("ctrl+y ctrl+y");
  EXPECT_TRUE(copies("20o!"));
}

TEST_F(Window, ArrowKeysAndEnterDrawWithoutAMouse) {
  open("block");
  keys("ctrl+n Right Return Right Return Down Return");
  EXPECT_TRUE(copies("2o$bo!"));
}

TEST_F(Window, SelectsTurnsCutsAndPastes) {
  open("glider");
  keys("s");
  drag(kMiddle - Point{45, 45}, kMiddle + Point{45, 45});
  keys("r");
  EXPECT_TRUE(copies("o$obo$2o!"));
  keys("ctrl+x Escape");
  EXPECT_TRUE(copies("x = 0, y = 0"));
  setClipboard("[code]x = 3, y = 2 3o$o![/code]");
  keys("ctrl+v r");
  ASSERT_TRUE(appears("floating"));
  click(kMiddle + Point{200, 0});
  keys("Escape");
  EXPECT_TRUE(copies("x = 2, y = 3, rule = B3/S23\n2o$bo$bo!"));
}

TEST_F(Window, PlacesAPatternFromTheLibraryAndOffersItsRule) {
  open("block");
  keys("ctrl+n");
  click("Patterns");
  fillIn("search", "moon");
  // The list moves with every letter, so all of them must be in before its place is read.
  keys("Return");
  ASSERT_TRUE(disappears("typing"));
  click("moon");
  click("Switch rule");
  click(kMiddle);
  EXPECT_TRUE(copies("rule = B2/S\nbo$o$o$bo!"));
}

TEST_F(Window, PastesATextThatComesInParts) {
  const World soup(soupOf("B3/S23:T2000,2000"), cpu());
  open("block --edge grow");
  setClipboard(textOf(soup));
  keys("ctrl+n ctrl+v");
  ASSERT_TRUE(appears("floating"));
  click(kMiddle);
  EXPECT_EQ(quit()["population"], static_cast<std::uint64_t>(soup.summary().population));
}

TEST_F(Window, TheRleBoxExplainsABadTextAndImportsAGoodOne) {
  open("block");
  click("File");
  click("Paste or copy RLE");
  ASSERT_TRUE(appears("typing"));
  setClipboard("x = 1, y = 1\n5o?!");
  keys("ctrl+v");
  click("Import");
  EXPECT_TRUE(appears("line 2"));
  fillIn("text", "5o!");
  click("Import");
  EXPECT_TRUE(disappears("Pattern as text"));
  EXPECT_TRUE(copies("5o!"));
}

TEST_F(Window, APatternPastedIntoTheRleBoxTakesThePlaceOfTheLast) {
  open("block");
  click("File");
  for (const std::string body : {"5o!", "7o!"}) {
    click("Paste or copy RLE");
    ASSERT_TRUE(appears("typing"));
    setClipboard("x = 7, y = 1\n" + body);
    keys("ctrl+v");
    click("Import");
    ASSERT_TRUE(disappears("Pattern as text"));
    EXPECT_TRUE(copies(body));
  }
}

TEST_F(Window, SavesOpensAndAsksBeforeOverwriting) {
  writeFile(folder_ / "taken.rle", "old");
  open("glider");
  // With no pause for the dialogs, as a fast typist would.
  x("xdotool key --delay 0 ctrl+s t a k e n Return Escape ctrl+s n e w space f i l e Return");
  EXPECT_TRUE(
      eventually([&] { return readFile(folder_ / "new file.rle").ends_with("bo$2bo$3o!\n"); }));
  EXPECT_EQ(readFile(folder_ / "taken.rle"), "old");
  keys("ctrl+n ctrl+o");
  type("new file.rle");
  keys("Return");
  EXPECT_TRUE(copies("bo$2bo$3o!"));
}

TEST_F(Window, EnterSavesAfterAClickElsewhereInTheDialog) {
  open("glider");
  keys("ctrl+s");
  ASSERT_TRUE(appears("typing"));
  type("kept");
  const Rect cancel = waitFor("Cancel");
  click(Point{cancel.x - 4, cancel.y});
  ASSERT_TRUE(disappears("typing"));
  keys("Return");
  EXPECT_TRUE(eventually([&] { return exists(folder_ / "kept.rle"); }));
}

TEST_F(Window, ADroppedFileOpensInATabAndAClosedOneIsInEarlierWork) {
  writeFile(folder_ / "a.cells", "!Name: 100%s %n\nOOOO\n");
  open("glider");
  server_.drop(window_, folder_ / "a.cells");
  EXPECT_TRUE(copies("4o!"));
  EXPECT_EQ(x(fmt::format("xdotool getwindowname {}", window_)).out, "100%s %n - lifescope\n");
  keys("ctrl+Tab");
  EXPECT_TRUE(copies("bo$2bo$3o!"));
  keys("Right Return");
  ASSERT_TRUE(copies("bo$b2o$3o!"));
  click("close tab");
  EXPECT_TRUE(disappears("tab 1"));
  EXPECT_TRUE(copies("4o!"));
  click("File");
  click("glider, gen. 0");
  EXPECT_TRUE(copies("bo$b2o$3o!"));
}

TEST_F(Window, ComesBackPausedWhereItWasEvenAfterAKill) {
  open("glider --rule B36/S23:P30,20");
  keys("n n n n");
  drag({500, 500}, {600, 560});
  EXPECT_TRUE(copies("Gen=4"));
  EXPECT_TRUE(eventually([&] {
    return runShell("zcat lifescope/state.lifescope", folder_).out.find("\"generation\":4") !=
           std::string::npos;
  }));
  program_.reset();
  open("");
  EXPECT_TRUE(copies("Gen=4\n#N glider\n"));
  EXPECT_TRUE(copies("rule = B36/S23:P30,20"));
  EXPECT_EQ(liveCells().box.centre(), (kMiddle + Point{140, 100}));
  keys("n");
  quit();
  const std::string saved = readFile(folder_ / "lifescope/state.lifescope");
  open("--fresh --size 50");
  quit();
  EXPECT_EQ(readFile(folder_ / "lifescope/state.lifescope"), saved);
  for (const char* flags : {"", "--memory 64M"}) {
    open(flags);
    EXPECT_EQ(quit()["generation"], 5) << flags;
  }
}

}  // namespace
}  // namespace lifescope
