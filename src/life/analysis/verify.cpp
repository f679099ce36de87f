#include "life/analysis/verify.h"

#include <fmt/format.h>

#include "life/core/text.h"
#include "life/quadtree/tree_view.h"
#include "life/world/agreement.h"

namespace lifescope {
namespace {

constexpr double kMostReferenceUpdates = 3e9;
constexpr Coord kMostReferenceCells = Coord{2048} * 2048;

/// Two worlds that advance together.
struct WorldPair {
  World tested;
  World judge;

  static Task<WorldPair> create(const Snapshot& start, const EngineFactory& testedFactory,
                                const EngineFactory& judgeFactory) {
    World first = co_await World::create(start, testedFactory);
    World second = co_await World::create(start, judgeFactory);
    WorldPair pair{std::move(first), std::move(second)};
    co_return pair;
  }

  Task<> advance(Generation generations) {
    co_await tested.run(generations);
    co_await judge.run(generations);
  }

  Task<std::optional<Mismatch>> advanceAndCompare(Generation generations) {
    co_await advance(generations);
    co_return co_await compareWorlds(tested, judge);
  }
};

Generation gapAfter(const VerifyPlan& plan, Generation comparisons, Generation done) {
  return std::min(plan.every.value_or(comparisons % 64 + 1), plan.generations - done);
}

/// Pieces that hold the cells of both.
std::vector<Rect> piecesOfBoth(const World& a, const World& b) {
  const Topology& topology = a.metadata().topology;
  std::vector<Rect> both = a.cells().pieces();
  const std::vector<Rect> others = b.cells().pieces();
  both.insert(both.end(), others.begin(), others.end());
  return piecesUnder(both, topology.origin(), kPlane);
}

}  // namespace

Task<std::optional<Mismatch>> compareWorlds(const World& a, const World& b) {
  if (treesAgreeIn(a.cells(), b.cells(), kPlane).value_or(false)) co_return std::nullopt;
  const std::vector<Rect> pieces = piecesOfBoth(a, b);
  std::optional<Mismatch> mismatch;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    co_await Progress("Comparing", i, pieces.size());
    const Grid ofA = a.cells().read(pieces[i]);
    const Grid ofB = b.cells().read(pieces[i]);
    if (ofA == ofB) continue;
    difference(ofA, ofB).forEachCell([&](Point cell, State /*state*/) {
      if (!mismatch) mismatch = Mismatch{a.generation(), cell, 0};
      mismatch->cell = std::min(mismatch->cell, cell);
      ++mismatch->count;
    });
  }
  co_return mismatch;
}

Task<std::optional<Mismatch>> verify(Snapshot start, EngineFactory tested, EngineFactory judge,
                                     VerifyPlan plan) {
  std::optional<Mismatch> found;
  Generation agreed = 0;
  Generation comparisons = 0;
  {
    WorldPair pair = co_await WorldPair::create(start, tested, judge);
    found = co_await pair.advanceAndCompare(0);
    while (!found && agreed < plan.generations) {
      const Generation gap = gapAfter(plan, comparisons, agreed);
      const Progress progress("Verifying", agreed, plan.generations);
      found = co_await pair.advanceAndCompare(gap).showing(progress);
      if (found) break;
      agreed += gap;
      ++comparisons;
    }
  }
  if (!found || found->generation <= start.metadata.generation + agreed + 1) co_return found;

  // It went wrong somewhere in the last gap. Go there again in the same steps, then one at a time.
  const Progress searching("Finding the first difference");
  WorldPair pair = co_await WorldPair::create(start, tested, judge);
  for (Generation i = 0, done = 0; i < comparisons; ++i) {
    const Generation gap = gapAfter(plan, i, done);
    co_await pair.advance(gap).showing(searching);
    done += gap;
  }
  while (pair.judge.generation() < found->generation) {
    const std::optional<Mismatch> first = co_await pair.advanceAndCompare(1).showing(searching);
    if (first) co_return first;
  }
  co_return found;  // Single generations are right, so the fault is in a longer pass.
}

EngineType judgeFor(EngineType tested, const Snapshot& start, Generation generations) {
  if (!tested.usesGpu) {
    return tested == kCpuEngine ? kReferenceEngine : kCpuEngine;
  }
  const Topology& topology = start.metadata.topology;
  Coord cells = topology.extent().size().cells();
  if (!topology.isBounded()) {
    // A guess: the cells will spread by two tiles all round.
    if (treeOf(*start.cells)) return kCpuEngine;
    std::vector<Rect> places = start.cells->pieces();
    if (areaOf(places) > kMostReferenceCells) return kCpuEngine;
    for (Rect& place : places) place = place.grown(2 * kTileSide);
    cells = static_cast<Coord>(areaOf(piecesUnder(places, {}, topology.extent())));
  }
  const double range = start.metadata.rule.range();
  const bool small =
      cells <= kMostReferenceCells &&
      static_cast<double>(cells) * static_cast<double>(generations) * range * range <=
          kMostReferenceUpdates;
  return small ? kReferenceEngine : kCpuEngine;
}

std::string mismatchText(const Mismatch& mismatch) {
  return fmt::format("At generation {}, {} {}; the first is ({}, {}).", mismatch.generation,
                     withCommas(mismatch.count),
                     mismatch.count == 1 ? "cell differs" : "cells differ", mismatch.cell.x,
                     mismatch.cell.y);
}

}  // namespace lifescope
