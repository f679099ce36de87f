// What commit 98e8e1c answered and saved still holds. The two files in tests/data are its own
// output.
#include "support/shell.h"
#include "support/workspace.h"

namespace lifescope {
namespace {

/// Keys and entries of lists may have been added. "any" stands for what depends on the machine, and
/// for the size of the plane, which was that of the engine's memory.
bool keeps(const nlohmann::json& now, const nlohmann::json& then) {
  if (then.is_object()) {
    const auto items = then.items();
    return std::all_of(items.begin(), items.end(), [&](const auto& item) {
      return now.contains(item.key()) && keeps(now[item.key()], item.value());
    });
  }
  if (!then.is_array()) return then == "any" || now == then;
  return std::all_of(then.begin(), then.end(), [&](const nlohmann::json& old) {
    return std::any_of(now.begin(), now.end(),
                       [&](const nlohmann::json& entry) { return keeps(entry, old); });
  });
}

TEST(Promises, EachCommandAnswersAsTheReleaseDid) {
  const auto answers = nlohmann::json::parse(readFile(sourcePath("tests/data/release-1.json")));
  ASSERT_GT(answers.size(), 20U);
  for (const nlohmann::json& then : answers) {
    const Outcome now = runShell("lifescope " + then["command"].get<std::string>());
    SCOPED_TRACE(then["command"].dump() + "\n" + now.err);
    ASSERT_EQ(now.status, then["status"]);
    EXPECT_TRUE(then.contains("json") ? keeps(now.json(), then["json"])
                                      : then["text"] == nlohmann::json(now.out))
        << now.out;
  }
}

TEST_F(AtWork, TheStateThatTheReleasesWindowSavedComesBackWhole) {
  create_directories(folder_ / "state");
  copy_file(sourcePath("tests/data/release-1.lifescope"), folder_ / "state/state.lifescope");
  start(std::nullopt);
  World straight(startOf("gosper-glider-gun", "B36/S23:K100*,80"), reference());
  straight.run(13).wait();
  EXPECT_EQ(world().metadata(), straight.metadata());
  EXPECT_TRUE(sameCells(world(), straight));
  EXPECT_EQ(workspace_->settings().speed, 120);
  EXPECT_TRUE(workspace_->settings().neighbourCounts);
  EXPECT_EQ(notices(), "");
}

}  // namespace
}  // namespace lifescope
