#include "gpu/gl/counters.h"
#include "gpu/search/gpu_soup_worker.h"
#include "life/search/hauls/haul_text.h"
#include "support/shell.h"
#include "support/soups.h"

namespace lifescope {
namespace {

/// Checks that the GPU gives the CPU's haul, and returns how it got there.
GpuSoupWorker::Figures searchOnBoth(SearchPlan plan) {
  requireOpenGl();
  const Haul expected = haulOf(plan);
  const GpuSoupWorker* worker = nullptr;
  plan.makeWorker = [&](const SoupFamily& family) {
    auto made = std::make_unique<GpuSoupWorker>(family);
    worker = made.get();
    return made;
  };
  SoupSearch search(plan);
  const gl::Counters before = gl::counters();
  while (!search.work(deadlineIn(1))) {
  }
  EXPECT_EQ((gl::counters() - before).stalls, 0U);
  EXPECT_EQ(haulText(search.haul()), haulText(expected));
  EXPECT_EQ(worker->figures().drains, 0U);
  return worker->figures();
}

TEST(GpuSearch, GivesTheHaulOfTheCpuAndLeavesItFewSoups) {
  EXPECT_LT(searchOnBoth(planOf("B3/S23", "C1", 80)).overflows, 5U);
  EXPECT_LT(searchOnBoth(planOf("B3/S23", "D8_1", 30)).overflows, 5U);
}

TEST(GpuSearch, RunsHenselAndGenerationsRules) {
  EXPECT_LT(searchOnBoth(planOf("B36/S125-i", "C1", 10)).overflows, 5U);
  EXPECT_LT(searchOnBoth(planOf("12/34/3", "C2_2", 10)).overflows, 5U);
}

TEST(GpuSearch, LeavesSoupsThatExplodeToTheCpu) {
  EXPECT_EQ(searchOnBoth(planOf("B2/S", "C1", 2)).overflows, 2U);
}

TEST(GpuSearch, ItsShadersPassTheKhronosValidator) {
  const ScratchFolder folder;
  for (const char* rule : {"B3/S23", "345/2/20"}) {
    for (const gl::ProgramSource& source : soupSlotSources(searchableRule(parseRule(rule)))) {
      writeFile(folder / "a.vert", gl::shaderText(source.vertexFile, source.generated));
      writeFile(folder / "a.frag", gl::shaderText(source.fragmentFile, source.generated));
      const Outcome outcome = runShell("glslangValidator -l a.vert a.frag", folder);
      EXPECT_EQ(outcome.status, 0) << source.fragmentFile << outcome.out;
    }
  }
}

}  // namespace
}  // namespace lifescope
