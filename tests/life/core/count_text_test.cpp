#include "life/core/count_text.h"

#include <rapidcheck.h>

#include "life/core/text.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

constexpr std::uint64_t kAnyCount = ~std::uint64_t{0};

TEST(Counts, AreExactInEachNotation) {
  EXPECT_EQ(parseCount(" 1e6 ", 0, kAnyCount), 1'000'000U);
  EXPECT_EQ(parseCount("2^63", 0, kAnyCount), std::uint64_t{1} << 63);
  EXPECT_EQ(parseCount("1.234567890123456789E18", 0, kAnyCount), 1'234'567'890'123'456'789U);
  EXPECT_EQ(parseCount("1^4000000000", 0, kAnyCount), 1U);
  for (const char* text :
       {"", "2^64", "1e20", "1.25e1", "1.5", "e5", "2^", "2^-1", "-1e3", "1e3x", ".+5e3"}) {
    EXPECT_THAT(refusalOf([&] { parseCount(text, 0, kAnyCount); }), HasSubstr("whole number"))
        << text;
  }
  EXPECT_EQ(withCommas(Population{1} << 70), "1,180,591,620,717,411,303,424");
}

TEST(Counts, HaveTheirNounInThePluralUnlessThereIsOne) {
  EXPECT_EQ(countOf(0, "cell"), "0 cells");
  EXPECT_EQ(countOf(1, "cell"), "1 cell");
  EXPECT_EQ(countOf(2001, "live neighbour"), "2,001 live neighbours");
}

TEST(Counts, WithAnExponentEqualTheirDigits) {
  EXPECT_TRUE(rc::check([](std::uint32_t digits) {
    const auto zeros = *rc::gen::inRange<std::size_t>(0, 10);
    RC_ASSERT(parseCount(fmt::format("{}e{}", digits, zeros), 0, kAnyCount) ==
              parseCount(std::to_string(digits) + std::string(zeros, '0'), 0, kAnyCount));
  }));
}

}  // namespace
}  // namespace lifescope
