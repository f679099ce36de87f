#include <rapidcheck.h>

#include <set>

#include "life/search/hauls/haul_report.h"
#include "life/search/hauls/haul_text.h"
#include "support/soups.h"

namespace lifescope {
namespace {

/// As apgsearch writes its log, with a line before the first key.
constexpr std::string_view kForeignHaul =
    "testing\n@VERSION v5.2-ll2.2\n@MD5 0cc175b9c0f1b6a831c399e269772661\n@ROOT a\n@RULE b3s23\n"
    "@SYMMETRY C1\n@NUM_SOUPS 9\n@NUM_OBJECTS 8\n\n@CENSUS TABLE\nxs4_33 5\nxp2_7 2\n"
    "methuselah_25k 1\n\n@SAMPLE_SOUPIDS\nxs4_33 3 0\nxp2_7 8\n";

HaulFile haulFrom(std::string_view text) { return readHaul(openMemory(text), "h.txt"); }

std::string foreignHaulWith(std::string_view old, std::string_view replacement) {
  std::string text(kForeignHaul);
  return text.replace(text.find(old), old.size(), replacement);
}

std::uint64_t anyBelow(std::uint64_t end) {
  return *rc::gen::resize(100, rc::gen::inRange<std::uint64_t>(0, end));
}

Haul anyHaul(const LifeLikeRule& rule, const std::string& root, std::uint64_t first) {
  Haul haul = SoupFamily{rule, &symmetryNamed("D4_+2"), root}.emptyHaul();
  haul.soups.add(root, {first, anyBelow(30)});
  for (std::uint64_t index = first; index < first + haul.soups.count(); ++index) {
    if (anyBelow(8) == 0) {
      haul.unsettled[{root, index}] = *rc::gen::element(
          SoupEnd::PastGenerations, SoupEnd::PastPopulation, SoupEnd::PastReach, SoupEnd::PastWork);
      continue;
    }
    haul.addLifespan(root, index, static_cast<std::int64_t>(anyBelow(30)) * kSampleGenerations);
    ObjectTally& tally =
        haul.objects[*rc::gen::element<std::string>("xs4_33", "xp2_7", "ov_s2000")];
    tally.count += 1 + anyBelow(1'000'000'000'000);
    if (tally.samples.size() < kMostSamples) tally.samples.push_back({root, index});
  }
  haul.isExplosive = anyBelow(5) == 0;
  return haul;
}

TEST(Hauls, ComeBackFromTextAndAddUpInAnyOrder) {
  EXPECT_TRUE(rc::check([] {
    std::mt19937 random(*rc::gen::arbitrary<unsigned>());
    const Rule rule = randomRule(*rc::gen::elementOf(kFamilies), random);
    const LifeLikeRule& law = rule.lifeLike()->table()[0] ? LifeLikeRule::life() : *rule.lifeLike();
    std::vector<Haul> hauls;
    hauls.reserve(4);
    for (std::uint64_t i = 0; i < 4; ++i) {
      hauls.push_back(anyHaul(law, *rc::gen::element<std::string>("k_a", "k_b"), 30 * i));
    }
    const HaulFile unfinished{hauls[0], SoupRange{anyBelow(100), anyBelow(kMostSoups / 2)}};
    RC_ASSERT(haulFrom(haulText(unfinished.haul, unfinished.plan)) == unfinished);

    Haul forwards = hauls[0];
    Haul backwards = hauls[3];
    for (std::size_t i = 1; i < 4; ++i) {
      forwards.add(hauls[i]);
      backwards.add(haulFrom(haulText(hauls[3 - i])).haul);
    }
    RC_ASSERT(forwards == backwards);
    RC_ASSERT(haulFrom(haulText(forwards)).haul == forwards);
  }));
}

TEST(Hauls, InterleavedRangesAreJoinedWhereTheyTouch) {
  constexpr std::uint64_t kRanges = 300'000;
  std::array<SoupRanges, 3> thirds;
  for (std::uint64_t i = 0; i < kRanges; ++i) thirds.at(i % 3).add("k_a", {5 * i, 5});
  SoupRanges sum = thirds[2];
  sum.add(thirds[0]);
  const std::vector<SoupRange>& held = sum.byRoot().at("k_a");
  ASSERT_EQ(held.size(), kRanges / 3 + 1);
  EXPECT_TRUE((held[0] == SoupRange{0, 5} && held[1] == SoupRange{10, 10}));
  sum.add(thirds[1]);
  EXPECT_TRUE((held == std::vector{SoupRange{0, 5 * kRanges}}));
  EXPECT_EQ(sum.count(), 5 * kRanges);
}

TEST(Hauls, ASoupIsKnownUnderEveryRootThatSpellsIt) {
  EXPECT_TRUE(rc::check([] {
    SoupRanges held;
    std::set<std::string> ids;
    for (int i = 0; i < 6; ++i) {
      const auto root = *rc::gen::element<std::string>("a", "a0", "a1", "a2", "a10", "a12", "b");
      const SoupRange range{anyBelow(*rc::gen::element(12U, 130U, 1300U)), anyBelow(40)};
      std::set<std::string> more;
      for (std::uint64_t index = range.first; index < range.end(); ++index) {
        more.insert(SoupId{root, index}.text());
      }
      const std::optional<SoupId> twice = held.firstHeld(root, range);
      RC_ASSERT(twice.has_value() ==
                std::ranges::any_of(more, [&](const std::string& id) { return ids.contains(id); }));
      if (twice) {
        RC_ASSERT(ids.contains(twice->text()) && more.contains(twice->text()));
        continue;
      }
      held.add(root, range);
      ids.merge(more);
      RC_ASSERT(held.count() == ids.size());
    }
  }));
}

TEST(Hauls, ASumRefusesWhatWouldMakeItWrong) {
  Haul haul = haulFrom(kForeignHaul).haul;
  const auto refusalOfAdding = [&](std::string_view text) {
    return refusalOf([&] { haul.add(haulFrom(text).haul); });
  };
  EXPECT_EQ(refusalOfAdding(kForeignHaul), "soup a0 would be counted twice");
  EXPECT_EQ(refusalOfAdding(foreignHaulWith("b3s23", "b36s23")),
            "its rule is B36/S23, and not B3/S23");
  EXPECT_EQ(refusalOfAdding(foreignHaulWith("C1", "D8_1")), "its symmetry is D8_1, and not C1");
  EXPECT_TRUE(haul == haulFrom(kForeignHaul).haul);
}

TEST(Hauls, ApgsearchsOwnAreReadHoweverTheyWereSaved) {
  const HaulFile clean = haulFrom(kForeignHaul);
  EXPECT_EQ(haulCsv(clean.haul),
            "apgcode,name,count,samples\nxs4_33,\"block\",5,soup:C1/a0 soup:C1/a3\n"
            "xp2_7,\"blinker\",2,soup:C1/a8\nmethuselah_25k,\"\",1,\n");
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : kForeignHaul.substr(kForeignHaul.find('@'))) {
    saved += c == '\n' ? " \r\n" : c == ' ' ? "\t" : std::string(1, c);
  }
  EXPECT_TRUE(haulFrom(saved) == clean);
  EXPECT_TRUE(haulFrom(gzipped(kForeignHaul)) == clean);
  EXPECT_THAT(haulText(clean.haul),
              HasSubstr("@MD5 0cc175b9c0f1b6a831c399e269772661\n@ROOT a\n@RULE b3s23\n"));
  EXPECT_THAT(haulText(haulFrom(foreignHaulWith("b3s23", "345/2/4")).haul),
              HasSubstr("@RULE g4b2s345\n"));
}

TEST(Hauls, ADamagedOneIsRefusedWithItsCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "h.txt: it is not a haul"},
           {std::string(kForeignHaul.substr(0, kForeignHaul.find("xp2_7"))), "cut short"},
           {std::string(kForeignHaul) + std::string(kForeignHaul.substr(8)), "a second @VERSION"},
           {foreignHaulWith("xp2_7 2", "xp2_7 -2"), "line 12: expected a whole number"},
           {foreignHaulWith("xp2_7 2", "=cmd() 2"), "expected an apgcode"},
           {foreignHaulWith("xp2_7 2", "xs4_33 2"), "in the census twice"},
           {foreignHaulWith("xp2_7 8", "xp2_7 9"), "soup a9, which is not one of its soups"},
           {foreignHaulWith("@ROOT a", "@ROOT b"), "@MD5"},
           {foreignHaulWith("\n\n", "\n@SOUPS a 0 8\n"), "do not agree"}}) {
    const std::string_view bytes = text;
    EXPECT_THAT(refusalOf([&] { haulFrom(bytes); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace lifescope
