// The page's address.
#include <rapidcheck.h>

#include "app/commands/links.h"
#include "app/sources/link.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

TEST(Link, AnyTextComesBackAndStaysInItsPlace) {
  EXPECT_TRUE(rc::check([](const std::string& pattern, const std::string& rule,
                           std::uint32_t generation, bool plays) {
    const Link link{pattern + "!", rule, generation, plays};
    RC_ASSERT(Link::parse(link.fragment()) == link);
    RC_ASSERT(!holdsAnyOf(link.fragment(), "#<>\"' \n"));
  }));
}

TEST(Link, AWrongOneIsExplained) {
  for (const auto& [fragment, cause] : std::vector<std::pair<std::string, std::string>>{
           {"play", "names no pattern"},
           {"rle=o%2", "damaged at \"%2\""},
           {"rle=o%-1", "damaged"},
           {"rle=o!&speed=3", "not \"speed\""},
           {"rle=o!&play=perhaps", "1 or 0"},
           {"rle=o!&generation=x", "\"x\""},
           {"rle=" + std::string(Link::kLongest, 'o'), "up to 1,000,000"}}) {
    EXPECT_THAT(refusalOf([text = fragment] { Link::parse(text); }), HasSubstr(cause));
  }
}

TEST(Link, PlayCanBeSwitchedOff) {
  for (const std::string on : {"", "=", "=1", "=true", "=play"}) {
    EXPECT_TRUE(Link::parse("rle=o!&play" + on).plays) << on;
  }
  for (const std::string off : {"=0", "=false", "=No"}) {
    EXPECT_FALSE(Link::parse("rle=o!&play" + off).plays) << off;
  }
}

TEST(Link, AMistypedNameHasNeighbours) {
  EXPECT_EQ(nearestPatternNames("glidr").at(0), "glider");
  EXPECT_THAT(nearestPatternNames("Gosper"), ::testing::Contains("gosper-glider-gun"));
  EXPECT_THAT(nearestPatternNames("zzzzzzzz"), ::testing::IsEmpty());
}

TEST_F(AtWork, ALinkOpensAPatternAndNeverAFile) {
  start(startOf("block"));
  send(cmd::OpenLink{"pattern=gosper-glider-gun&generation=60"});
  EXPECT_EQ(world().summary().population, 46U);
  send(cmd::OpenLink{"pattern=xq4_153&rule=B36/S23:T20+3,20&play"});
  EXPECT_THAT(textOf(world()), HasSubstr("B36/S23:T20+3,20"));
  EXPECT_TRUE(workspace_->simulation().isRunning());
  writeFile(folder_ / "secret.rle", "7o!");
  for (const std::string& fragment :
       {"pattern=" + (folder_ / "secret.rle").string(), std::string("rle=o!&rule=../../x"),
        std::string("rle=o!&rule=B3/S23:T1000000,1000000")}) {
    const auto receipt = workspace_->sendForReceipt(cmd::OpenLink{fragment});
    frame();
    EXPECT_NE(receipt->problem, "") << fragment;
    EXPECT_EQ(world().summary().population, 5U);
  }
}

TEST_F(AtWork, ACopiedLinkOpensTheSameCells) {
  for (const char* rule :
       {"B3/S23:K30*,20", "345/2/4:T20,20", "WireWorld:P20,20", "B013/S2:T20,20"}) {
    start(soupOf(rule));
    send(cmd::Step{3});
    Metadata metadata = world().metadata();
    metadata.description.comments.clear();
    const std::string cells = rleText(metadata, world().cells()).wait();
    send(cmd::CopyLink{"https://example.org/"});
    const std::string fragment = workspace_->editor().link.fragment;
    EXPECT_EQ(workspace_->session().clipboard.read().wait(), "https://example.org/#" + fragment);
    send(cmd::ClearGrid{});
    send(cmd::OpenLink{fragment});
    EXPECT_EQ(textOf(world()), cells);
  }
}

}  // namespace
}  // namespace lifescope
