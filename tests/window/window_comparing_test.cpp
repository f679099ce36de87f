// Side by side and the rule explorer in the real window.
#include "support/window.h"

namespace lifescope {
namespace {

TEST_F(Window, AClickOnTheOtherSideDrawsThereAndItsCellIsMarked) {
  open("--fresh block --engine cpu");
  click("Side by side…");
  click("With a plain copy");
  ASSERT_TRUE(appears("No cell differs"));
  const Rect caption = waitFor("side 1");
  keys("d");
  click(Point{caption.x + 40, caption.y - 80});
  ASSERT_TRUE(appears("1 cell differs"));
  EXPECT_TRUE(control("side 1").value("chosen", false));
  const auto marked = [&](const Rect& under) {
    return findPixels(screen(), {under.x, 100, under.width, under.y - 104},
                      [](Colour colour) { return looksLike(colour, themes()[0].born); })
        .count;
  };
  EXPECT_TRUE(eventually([&] { return marked(caption) > 100; }));
  EXPECT_EQ(marked(waitFor("side 2")), 0);
  click("stop comparing");
  EXPECT_TRUE(disappears("side 1"));
  EXPECT_EQ(quit()["population"], 5);
}

TEST_F(Window, ALongRuleHasRoomAndTheCaptionsShowWhereTwoDiffer) {
  open("--fresh block --engine cpu --rule B2in3-ceky4-ckrz5-ekn6cen7e8/S2-cn3cjknr4wy5eijqy6ei7e8");
  EXPECT_GT(waitFor("rule").width, 250);
  click("Side by side…");
  click("Under another rule");
  EXPECT_TRUE(appears("side titled …"));
}

TEST_F(Window, TheOtherSideShowsItsOwnLabels) {
  open("--fresh block --engine cpu");
  click("Side by side…");
  click("With a plain copy");
  waitFor("side 1");
  keys("ctrl+l");
  click("Done");
  click("side 1");
  ASSERT_TRUE(eventually([&] { return control("side 1").value("chosen", false); }));
  EXPECT_TRUE(shows("label Label"));
}

TEST_F(Window, AThumbnailAndATransitionChangeTheRule) {
  open("--fresh glider --engine cpu");
  click("Explore rules");
  click("Start over with each rule");
  click("try B36/S23");
  ASSERT_TRUE(appears("rule B36/S23"));
  click("Transitions");
  click("switch B2k");
  ASSERT_TRUE(appears("rule B2k36/S23"));
  keys("comma comma");
  ASSERT_TRUE(appears("rule B3/S23"));
  click("Least and greatest rule");
  EXPECT_TRUE(appears("Least rule B3aijn/S2ae3jnr"));
  EXPECT_EQ(quit()["generation"], 0);
}

}  // namespace
}  // namespace lifescope
