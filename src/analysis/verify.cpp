#include "analysis/verify.h"

#include <fmt/format.h>

#include "core/text.h"

namespace lifescope {
namespace {

constexpr double kMostReferenceUpdates = 3e9;
constexpr Coord kMostReferenceCells = Coord{2048} * 2048;

/// Two worlds that advance together.
struct WorldPair {
  World tested;
  World judge;

  std::optional<Mismatch> advanceAndCompare(Generation generations, const Progress& progress) {
    tested.run(generations, progress);
    judge.run(generations, progress);
    return compareWorlds(tested, judge, progress);
  }
};

Generation gapAfter(const VerifyPlan& plan, Generation comparisons, Generation done) {
  return std::min(plan.every.value_or(comparisons % 64 + 1), plan.generations - done);
}

/// Pieces that hold the cells of both.
std::vector<Rect> piecesOfBoth(const World& a, const World& b) {
  const Topology& topology = a.setting().topology;
  std::vector<Rect> both = a.cells().pieces();
  const std::vector<Rect> others = b.cells().pieces();
  both.insert(both.end(), others.begin(), others.end());
  return piecesOfTiles(tilesUnder(both, topology.origin()), topology.origin(), kPlane);
}

}  // namespace

Comparison::Comparison(const World& a, const World& b)
    : a_(&a), b_(&b), pieces_(piecesOfBoth(a, b)) {}

bool Comparison::work(Deadline deadline) {
  while (done_ < pieces_.size()) {
    const Grid a = a_->cells().read(pieces_[done_]);
    const Grid b = b_->cells().read(pieces_[done_++]);
    if (a != b) {
      difference(a, b).forEachCell([&](Point cell, State /*state*/) {
        if (!mismatch_) mismatch_ = Mismatch{a_->generation(), cell, 0};
        mismatch_->cell = std::min(mismatch_->cell, cell);
        ++mismatch_->count;
      });
    }
    if (Clock::now() >= deadline) break;
  }
  return done_ == pieces_.size();
}

std::optional<Mismatch> compareWorlds(const World& a, const World& b, const Progress& progress) {
  Comparison comparison(a, b);
  while (!comparison.work(deadlineIn(0.04))) progress("Comparing", Progress::kUnknown);
  return comparison.mismatch();
}

std::optional<Mismatch> verify(const Snapshot& start, const EngineFactory& tested,
                               const EngineFactory& judge, const VerifyPlan& plan,
                               const Progress& progress) {
  const auto makePair = [&] {
    return WorldPair{{start, tested, progress}, {start, judge, progress}};
  };
  std::optional<WorldPair> pair = makePair();
  std::optional<Mismatch> found = pair->advanceAndCompare(0, progress);
  Generation agreed = 0;
  Generation comparisons = 0;
  while (!found && agreed < plan.generations) {
    const Generation gap = gapAfter(plan, comparisons, agreed);
    const double share = static_cast<double>(agreed) / static_cast<double>(plan.generations);
    found = pair->advanceAndCompare(gap, progress.showing("Verifying", share));
    if (found) break;
    agreed += gap;
    ++comparisons;
  }
  if (!found || found->generation <= start.setting.generation + agreed + 1) return found;

  // It went wrong somewhere in the last gap. Go there again in the same steps, then one at a time.
  const Progress searching = progress.showing("Finding the first difference", Progress::kUnknown);
  pair.reset();
  pair = makePair();
  for (Generation i = 0, done = 0; i < comparisons; ++i) {
    const Generation gap = gapAfter(plan, i, done);
    pair->tested.run(gap, searching);
    pair->judge.run(gap, searching);
    done += gap;
  }
  while (pair->judge.generation() < found->generation) {
    if (auto first = pair->advanceAndCompare(1, searching)) return first;
  }
  return found;  // Single generations are right, so the fault is in a longer pass.
}

EngineKind judgeFor(EngineKind tested, const Snapshot& start, Generation generations) {
  if (tested != EngineKind::Gpu) {
    return tested == EngineKind::Cpu ? EngineKind::Reference : EngineKind::Cpu;
  }
  const Topology& topology = start.setting.topology;
  Coord cells = topology.extent().size().cells();
  if (!topology.isBounded()) {
    // A guess: the cells will spread by two tiles all round.
    std::vector<Rect> places = start.cells->pieces();
    if (areaOf(places) > kMostReferenceCells) return EngineKind::Cpu;
    for (Rect& place : places) place = place.grown(2 * kTileSide);
    cells =
        static_cast<Coord>(areaOf(piecesOfTiles(tilesUnder(places, {}), {}, topology.extent())));
  }
  const bool small =
      cells <= kMostReferenceCells &&
      static_cast<double>(cells) * static_cast<double>(generations) <= kMostReferenceUpdates;
  return small ? EngineKind::Reference : EngineKind::Cpu;
}

std::string mismatchText(const Mismatch& mismatch) {
  return fmt::format("At generation {}, {} {}; the first is ({}, {}).", mismatch.generation,
                     withCommas(mismatch.count),
                     mismatch.count == 1 ? "cell differs" : "cells differ", mismatch.cell.x,
                     mismatch.cell.y);
}

}  // namespace lifescope
