// The pattern browser, with no window.
#include "app/sources/browser.h"
#include "life/formats/golly_folders.h"
#include "life/io/scratch_folder.h"
#include "support/helpers.h"
#include "support/shell.h"

namespace lifescope {
namespace {

std::vector<std::string> labelsIn(Browser& browser) {
  while (browser.isBusy()) browser.work(kNoDeadline);
  std::vector<std::string> labels;
  for (const Browser::Entry* entry : browser.entries()) labels.push_back(entry->label);
  return labels;
}

TEST(Browser, ListsFoldersAndOnlyPatternsAndSearchesBelow) {
  const ScratchFolder folder;
  create_directories(folder / "Guns/old");
  create_directory_symlink(folder.path(), folder / "Guns/loop");
  for (const char* name :
       {"b.RLE", "a.mc.gz", "notes.txt", "c.gz", ".hidden.rle", "Guns/old/p30 gun.rle"}) {
    writeFile(folder / name, "o!");
  }
  for (const Threads threads : {Threads::None, Threads::Allowed}) {
    Browser browser(threads, {});
    browser.enter(folder.path());
    EXPECT_THAT(labelsIn(browser), ::testing::ElementsAre("..", "Guns", "a.mc.gz", "b.RLE"));
    browser.search("P30 guns");
    EXPECT_THAT(labelsIn(browser), ::testing::ElementsAre("Guns/old/p30 gun.rle"));
    browser.enter(folder / "absent");
    labelsIn(browser);
    EXPECT_THAT(browser.remark(), HasSubstr("cannot be opened"));
  }
}

TEST(Browser, ListsForSavingOnlyFilesOfTheKindThatIsSaved) {
  const ScratchFolder folder;
  for (const char* name : {"a.gif", "b.rle", "c.mc", "d.json", "e.rule"}) {
    writeFile(folder / name, "");
  }
  Browser browser(Threads::None, {});
  browser.enter(folder.path(), ".gif");
  EXPECT_THAT(labelsIn(browser), ::testing::ElementsAre("..", "a.gif"));
  browser.enter(folder.path(), ".rle");
  EXPECT_THAT(labelsIn(browser), ::testing::ElementsAre("..", "b.rle", "c.mc"));
}

TEST(Browser, ASearchFindsAndPreviewsTheLibrarysPatternOfThatName) {
  const ScratchFolder folder;
  for (const char* name : {"big-glider.rle", "toad.rle"}) writeFile(folder / name, "o!");
  Browser browser(Threads::None, {});
  browser.enter(folder.path());
  browser.search("glider");
  const std::vector<std::string> labels = labelsIn(browser);
  ASSERT_THAT(labels, ::testing::Contains("Gosper glider gun, from the library"));
  EXPECT_EQ(labels.at(0), "Glider, from the library");
  EXPECT_EQ(labels.at(1), "big-glider.rle");
  browser.look(*browser.entries()[0]);
  EXPECT_EQ(browser.preview().value().population, 5U);
  browser.search("toad");
  EXPECT_THAT(labelsIn(browser), ::testing::ElementsAre("toad.rle", "Toad, from the library"));
}

TEST(Browser, GoesIntoAnArchiveAsIntoAFolder) {
  const ScratchFolder folder;
  create_directories(folder / "all/Guns");
  for (const char* name : {"all/a.rle", "all/notes.txt", "all/Guns/p30.rle", "all/Guns/p46.rle"}) {
    writeFile(folder / name, "3o!");
  }
  ASSERT_EQ(runShell("cd all && cmake -E tar cf ../all.zip --format=zip *", folder).status, 0);
  Browser browser(Threads::None, {});
  browser.enter(folder.path());
  EXPECT_THAT(labelsIn(browser), ::testing::ElementsAre("..", "all", "all.zip"));
  browser.enter(folder / "all.zip");
  EXPECT_THAT(labelsIn(browser), ::testing::ElementsAre("..", "Guns", "a.rle"));
  EXPECT_TRUE(isBrowsable(browser.entries()[1]->path));
  EXPECT_FALSE(isBrowsable(browser.entries()[2]->path));
  browser.search("46");
  ASSERT_THAT(labelsIn(browser),
              ::testing::ElementsAre("Guns/p46.rle", "Period-46 glider gun, from the library"));
  browser.look(browser.entries()[0]->path);
  labelsIn(browser);
  EXPECT_EQ(browser.preview().value().population, 3U);
}

TEST(Browser, ReadsTenThousandNamesALittleAtATime) {
  const ScratchFolder folder;
  for (int i = 0; i < 10'000; ++i) writeFile(folder / fmt::format("{}.rle", i), "");
  Browser browser(Threads::None, {});
  browser.enter(folder.path());
  browser.work(Clock::now());
  EXPECT_TRUE(browser.isListing());
  EXPECT_EQ(labelsIn(browser).size(), 10'001U);
  browser.search("9999");
  EXPECT_THAT(labelsIn(browser), ::testing::ElementsAre("9999.rle"));
}

TEST(Browser, PreviewsAnyPatternInFewSquaresAndExplainsABadOne) {
  const ScratchFolder folder;
  writeFile(folder / "good.rle", "#N Mine\n#C Why\nx = 3, y = 1, rule = B36/S23\n3o!");
  writeFile(folder / "bad.rle", "x = 3, y = 3\nbo$2b?o!");
  writeFile(folder / "soup.rle", textOf(World(soupOf("B3/S23:T600,600"), cpu())));
  Browser browser(Threads::None, {});
  const auto previewOf = [&](const std::filesystem::path& file) {
    browser.look(file);
    labelsIn(browser);
    return browser.preview().value();
  };
  const FilePreview good = previewOf(folder / "good.rle");
  EXPECT_EQ(good.metadata.description, (Description{"Mine", "", {"Why"}}));
  EXPECT_EQ(good.metadata.rule, parseRule("HighLife"));
  EXPECT_EQ(good.sketch.squares.size(), 3U);
  EXPECT_THAT(previewOf(folder / "bad.rle").problem, HasSubstr("line 2"));
  for (const auto& file :
       {folder / "soup.rle", gollyFolder("Patterns").value() / "HashLife/metapixel-galaxy.mc.gz"}) {
    const FilePreview large = previewOf(file);
    EXPECT_THAT(large.sketch.squares.size(),
                ::testing::AllOf(::testing::Gt(2000U), ::testing::Le(Sketch::kMostSquares)));
    EXPECT_TRUE(large.sketch.cellsOf({}).size().width > 1 &&
                boundsOf(large.sketch.squares)
                    .scaled(Coord{1} << large.sketch.level)
                    .grown(1)
                    .contains(large.bounds));
  }
}

}  // namespace
}  // namespace lifescope
