#include "life/world/opening.h"

#include "life/formats/state_mapping.h"
#include "life/world/live_cells.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

std::string openedBody(const std::string& text, const OpenOptions& options) {
  const Snapshot start = openWorldFromText(text, "test", options).wait().snapshot;
  return bodyOf(*start.cells, start.metadata.rule.states());
}

Cause causeOfRefusal(const std::string& text, const OpenOptions& options) {
  try {
    openedBody(text, options);
  } catch (const InputError& error) {
    return error.cause();
  }
  return Cause::Other;
}

TEST(Opening, CellsOutsideTheGridAreRefusedUnlessClipped) {
  struct Sample {
    std::string text;
    OpenOptions options;
    std::string clipped;
  };
  const std::string tree = "[M2]\n#R B3/S23:T8,8\n**....**$\n4 0 0 0 1\n";
  for (Sample sample :
       std::vector<Sample>{{"x = 12, y = 1, rule = B3/S23:T8,8\n3o6b3o!", {}, "3o!"},
                           {"#CXRLE Pos=2,0\nx = 4, y = 1, rule = B3/S23:P8,8\n4o!", {}, "2o!"},
                           {"x = 9, y = 1\no3bo3bo!", {.size = Size{4, 4}}, "o!"},
                           {"x = 9, y = 1\no3bo3bo!", {.rule = "Life:T4,4"}, "o!"},
                           {"x = 1, y = 1, rule = B3/S23:T9,9\n2o99999bo9999$o!", {}, "2o!"},
                           {tree, {}, "2o!"},
                           {tree, {.keepsTree = true}, "2o!"}}) {
    EXPECT_EQ(causeOfRefusal(sample.text, sample.options), Cause::CellsOutsideGrid) << sample.text;
    sample.options.clips = true;
    EXPECT_EQ(openedBody(sample.text, sample.options), sample.clipped) << sample.text;
  }
  EXPECT_EQ(openedBody("x = 12, y = 1, rule = B3/S23:T8,8\n3o6b3o!", {.edge = Edge::Grow}),
            "3o6b3o!");
}

TEST(Opening, MarksAreKeptUnlessDroppedAndWallsStayToAct) {
  const std::string marked = "x = 5, y = 1, rule = LifeHistory\nABCDE";
  EXPECT_EQ(openedBody(marked + "!", {}), "ABCDE!");
  EXPECT_EQ(openedBody(marked + "!", {.dropsMarks = true}), "obobo!");
  EXPECT_EQ(openedBody(marked + "F!", {.dropsMarks = true}), "A.A.AF!");
  const std::string tree = "[M2]\n#R LifeSuper\n1 9 2 0 13\n";
  const Snapshot start =
      openWorldFromText(tree, "test", {.dropsMarks = true, .keepsTree = true}).wait().snapshot;
  EXPECT_EQ(start.metadata.rule, Rule::life());
  EXPECT_TRUE(treeOf(*start.cells));
  EXPECT_EQ(bodyOf(*start.cells), "o$bo!");
  EXPECT_EQ(openSoup({.rule = "LifeHistory", .dropsMarks = true}, 0.5, 1).metadata.rule,
            Rule::life());
}

TEST(Opening, ANameMayBeTheLibrarysAnApgcodeOrTheLexicons) {
  for (const char* name : {"glider", "xq4_153", "featherweight spaceship"}) {
    const Snapshot start = openWorld(name, {}).wait().snapshot;
    EXPECT_EQ(CellMap::copyOf(*start.cells).wait().population(), 5U) << name;
    EXPECT_EQ(start.origin, Origin::Reproducible);
  }
  EXPECT_THAT(refusalOf([] { openWorld("no such thing", {}).wait(); }), HasSubstr("is no file"));
}

TEST(Marks, AreDroppedFromATreeOfAnySize) {
  World gun(startOf("gosper-glider-gun"), hashLife());
  gun.run(Generation{1} << 40).wait();
  const Population population = gun.summary().population;
  gun.setRule(parseRule("LifeHistory")).wait();
  const Snapshot marked = gun.snapshot().wait();
  gun.setRule(Rule::life()).wait();
  EXPECT_TRUE(gun.summary().population == population);
  for (const auto drop : {withoutMarks, withWallsOnly}) {
    const World plain(drop(marked).wait(), hashLife());
    EXPECT_EQ(plain.metadata().rule, Rule::life());
    EXPECT_TRUE(plain.summary().population == population);
  }
}

TEST(Pasting, NoLiveCellIsLostUnderAnotherRule) {
  const std::vector<std::array<std::string, 4>> samples{
      {"LifeSuper", "ABFGIJMN!", "LifeHistory", "ABFCABA!"},
      {"LifeSuper", "ABFGIJMN!", "Life", "o2b2obo!"},
      {"LifeHistory", "ABCDEF!", "LifeSuper", "ABCDEF!"},
      {"LifeHistory", "ABC!", "WireWorld", "A.A!"},
      {"WireWorld", "ABC!", "Life", "3o!"},
      {"WireWorld", "ABC!", "LifeHistory", "3A!"},
      {"WireWorld", "ABC!", "JvN29", "ABC!"},
      {"JvN29", "ACI!", "WireWorld", "ACA!"},
      {"345/2/4", "ABCA!", "/2/3", "A2BA!"},
      {"345/2/4", "ABCA!", "LifeHistory", "A2.A!"}};
  for (const auto& [from, body, to, expected] : samples) {
    const Snapshot start = startOf(fmt::format("x = 8, y = 1, rule = {}\n{}", from, body));
    const FrozenCells cells{start.cells, start.bytes};
    const Rule rule = parseRule(to);
    EXPECT_EQ(bodyOf(*convertedCells(cells, start.metadata.rule, rule).wait().cells, rule.states()),
              expected)
        << from << " to " << to;
  }
}

}  // namespace
}  // namespace lifescope
