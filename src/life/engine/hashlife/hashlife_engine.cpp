#include "life/engine/hashlife/hashlife_engine.h"

#include <cmath>

#include "life/core/cells/cell_map.h"
#include "life/engine/hashlife/ship_motion.h"
#include "life/engine/hashlife/stepper.h"
#include "life/engine/hashlife/tree_sampler.h"
#include "life/quadtree/cell_tree.h"
#include "life/quadtree/tree_editing.h"
#include "life/rules/file/rule_file.h"

namespace lifescope {
namespace {

constexpr QuadStore::Capacity kLeastCapacity{4 * Stepper::kRoomNeeded, 4 * Stepper::kRoomNeeded};
/// Light crosses half the plane in a step of this exponent.
constexpr int kLongestStride = 60;

class FinishedCopy final : public CellCopy {
 public:
  explicit FinishedCopy(FrozenCells cells) : cells_(std::move(cells)) {}

  bool readsEngine() const override { return false; }
  std::optional<FrozenCells> work(Deadline /*deadline*/) override { return cells_; }
  double shareDone() const override { return 1; }

 private:
  FrozenCells cells_;
};

/// The most that a helper's leaf kernel takes.
std::uint64_t bytesOfHelper(const Rule& rule) { return LeafKernel::remembers(rule) ? 11 << 20 : 0; }

/// Helpers may take a sixteenth of the budget.
unsigned threadsWithin(const MemoryLease& lease, const Rule& rule, unsigned mostThreads) {
  const std::uint64_t helpers = lease.budget()->limit() / 16 / (bytesOfHelper(rule) + 1);
  return static_cast<unsigned>(std::min<std::uint64_t>(mostThreads, helpers + 1));
}

StepperTeam teamFor(QuadStore& store, const Rule& rule, unsigned threads) {
  return {store, [&store, rule] { return std::make_unique<Stepper>(store, rule); }, threads};
}

}  // namespace

std::optional<InputError> refusalOfHashLife(const EngineSetup& setup) {
  if (setup.rule.isRanged()) {
    return InputError{"HashLife runs no rule with a range; use the gpu or cpu engine"};
  }
  if (setup.topology.edge == Edge::Grow) return std::nullopt;
  return InputError{Cause::EngineNeedsPlane,
                    "HashLife runs only on the infinite plane, since an edge makes equal squares "
                    "behave differently"};
}

EngineFactory hashLifeFactory(const std::shared_ptr<MemoryBudget>& memory) {
  return EngineFactory::onHost<HashLifeEngine>(kHashLifeEngine, "CPU (quadtree)", memory);
}

HashLifeEngine::HashLifeEngine(const EngineSetup& setup, MemoryLease lease, unsigned mostThreads)
    : SynchronousEngine(setup),
      lease_(std::move(lease)),
      store_(setup.rule.states()),
      counts_(store_),
      mostThreads_(mostThreads),
      rule_(setup.rule),
      helperBytes_(bytesOfHelper(setup.rule)),
      team_(teamFor(store_, setup.rule, threadsWithin(lease_, setup.rule, mostThreads))),
      hasMarks_(setup.rule.marks() != Marks::None) {
  store_.reserve(kLeastCapacity);
}

std::uint64_t HashLifeEngine::bytesFor(const EngineSetup& setup) {
  return QuadStore(setup.rule.states()).bytesFor(kLeastCapacity);
}

void HashLifeEngine::dropStep() {
  step_.reset();
  unfinished_ = 0;
}

void HashLifeEngine::noteChange() {
  dropStep();
  lastRoot_.reset();
  dropSummaries();
  stride_ = 0;
  hasComeBack_ = hasLookedForRest_ = isStill_ = isQuiet_ = false;
}

Task<> HashLifeEngine::editTree(Rect clearedArea, const CellSource& cells, Blend blend) {
  // A run may have filled the budget with garbage.
  if (2 * store_.bytes() > lease_.most()) collect(QuadStore::Results::KeepIfPresent, rootsInUse());
  const std::uint64_t before = store_.bytesInUse();
  const Quad added = co_await copyCells(store_, cells, lease_);
  const Quad edited = blended(store_, cleared(store_, root_, clearedArea), added, blend);
  if (!lease_.tryResize(store_.bytes() + bytesBesideStore())) {
    streams_.reset();
    counts_.forget();
    lease_.resize(store_.bytes() + bytesBesideStore(), "the quadtree");
  }
  root_ = edited;
  copyBytes_ += store_.bytesInUse() - before;
  noteChange();
}

Task<> HashLifeEngine::resumeWith(const CellSource& cells, Generation generation) {
  const int stride = stride_;
  co_await editTree(kPlane, cells, Blend::Overlay);
  setGeneration(generation);
  stride_ = stride;  // Steps of another length would replace the results that it has.
}

void HashLifeEngine::write(const Grid& cells) {
  CellMap map;
  map.add(cells);
  editTree(cells.area(), map, Blend::Overlay).wait();
}

void HashLifeEngine::setRule(const Rule& rule) {
  team_ = teamFor(store_, rule, threadsWithin(lease_, rule, mostThreads_));
  rule_ = rule;
  helperBytes_ = bytesOfHelper(rule);
  dropStreams();
  judge_ = {};
  store_.forgetResults();
  noteChange();
}

std::vector<Quad> HashLifeEngine::rootsInUse() const {
  std::vector<Quad> roots{root_, lastRoot_.value_or(root_)};
  if (step_) std::ranges::copy(team_.squaresInUse(), std::back_inserter(roots));
  return roots;
}

std::vector<Quad> HashLifeEngine::collect(QuadStore::Results results, std::vector<Quad> roots) {
  store_.keepOnly(roots, results);
  team_.forgetPaths();
  if (streams_) {
    streams_->team.forgetPaths();
    streams_->memory.forget();
    streams_->learnedBytes = 0;
  }
  counts_.forget();
  root_ = roots[0];
  if (lastRoot_) lastRoot_ = roots[1];
  ++collections_;
  return roots;
}

bool HashLifeEngine::tryToGrow() {
  const QuadStore::Capacity now = store_.capacity();
  const auto grown = [](std::size_t count, std::size_t capacity, std::size_t eighths) {
    const bool isTight = count + Stepper::kRoomNeeded > capacity - capacity / 8;
    return isTight ? std::min(capacity + capacity * eighths / 8, QuadStore::kMostSquares)
                   : capacity;
  };
  for (std::size_t eighths = 8; eighths > 0; eighths /= 2) {
    const QuadStore::Capacity next{grown(store_.nodeCount(), now.nodes, eighths),
                                   grown(store_.leafCount(), now.leaves, eighths)};
    const std::uint64_t bytes = store_.bytesFor(next) + bytesBesideStore();
    // A table is copied as it grows.
    if (!lease_.tryResize(bytes + IdTable::bytesFor(std::max(now.nodes, now.leaves)))) continue;
    store_.reserve(next, forEachInParallel);
    lease_.tryResize(bytes);
    return store_.hasRoomFor(Stepper::kRoomNeeded);
  }
  return false;
}

void HashLifeEngine::makeRoom() {
  if (tryToGrow()) return;
  const auto hasShareFree = [&](std::size_t denominator) {
    const auto [nodes, leaves] = store_.capacity();
    return store_.nodeCount() + Stepper::kRoomNeeded + nodes / denominator <= nodes &&
           store_.leafCount() + Stepper::kRoomNeeded + leaves / denominator <= leaves;
  };
  // Results are kept if that leaves room enough, since each saves all the work below it.
  std::vector<Quad> roots = collect(QuadStore::Results::Follow, rootsInUse());
  if (hasShareFree(3)) return;
  collect(QuadStore::Results::KeepIfPresent, std::move(roots));
  if (hasShareFree(16) || tryToGrow()) return;
  // The step's own squares may be what does not fit. It then starts again, and holds on to fewer.
  if (team_.cramp()) {
    collect(QuadStore::Results::KeepIfPresent, rootsInUse());
    if (hasShareFree(16)) return;
  }
  const MemoryBudget& budget = *lease_.budget();
  throw pastBudget("the quadtree", 2 * store_.bytes(), budget.limit(),
                   budget.limit() - lease_.most());
}

std::uint64_t HashLifeEngine::bytesBesideStore() const {
  const std::uint64_t helpers = team_.helpers() + (streams_ ? streams_->team.helpers() : 0);
  return counts_.bytes() + helpers * helperBytes_ + (streams_ ? streams_->memory.bytes() : 0);
}

void HashLifeEngine::dropStreams() {
  streams_.reset();
  lease_.tryResize(store_.bytes() + bytesBesideStore());
}

void HashLifeEngine::lookForStreams(Generation left) {
  // Signals on a table's wires move like ships, but are bound to their wires, so every trial fails.
  if (fileOf(rule_) != nullptr && rule_.lifeLike() == nullptr) return;
  if (!judge_.takesLook(static_cast<double>(left))) return;
  const std::optional<Point> drift = driftOfOpposingStreams(store_, counts_, root_, rule_);
  if (streams_ && drift) return;
  if (drift) streams_.emplace(store_, rule_, *drift, threadsWithin(lease_, rule_, mostThreads_));
  if (!drift || !lease_.tryResize(store_.bytes() + bytesBesideStore())) return dropStreams();
  judge_.beginTrial();
}

std::optional<Quad> HashLifeEngine::workOnStreams(Step& step, Deadline deadline) {
  constexpr double kSecondsBetweenVerdicts = 0.02;
  const auto start = Clock::now();
  const std::uint64_t collections = collections_;
  if (!store_.hasRoomFor(Stepper::kRoomNeeded)) makeRoom();
  if (streams_->memory.isFull()) {
    // The old table is held while the new one is filled.
    if (streams_->memory.canGrow() &&
        lease_.tryResize(store_.bytes() + bytesBesideStore() + 2 * streams_->memory.bytes())) {
      streams_->memory.enlarge();
    } else {
      collect(QuadStore::Results::KeepIfPresent, rootsInUse());
    }
    lease_.tryResize(store_.bytes() + bytesBesideStore());
  }
  if (collections_ != collections && ++step.restarts > 1) {
    step = {.exponent = step.exponent - 2, .seconds = step.seconds};
    streams_->longestStep = step.exponent;
  }
  if (collections_ != collections) unfinished_ = 0;

  const bool fits = usesStreams(step);
  const std::optional<Quad> next =
      fits ? streams_->team.step(root_, step.exponent, false,
                                 std::min(deadline, deadlineIn(kSecondsBetweenVerdicts)))
           : std::nullopt;
  unfinished_ = std::max(unfinished_, std::ldexp(streams_->team.shareDone(), step.exponent));
  if (next && streams_->learnedBytes == 0) {
    streams_->learnedBytes = store_.bytesInUse() + bytesBesideStore();
  }
  if (!fits || !judge_.noteStreamWork(secondsSince(start))) {
    judge_.noteFailure();
    dropStreams();
    step.seconds = unfinished_ = 0;
  }
  return next;
}

std::optional<Quad> HashLifeEngine::workOn(Step& step, Deadline deadline) {
  if (usesStreams(step)) return workOnStreams(step, deadline);
  if (!store_.hasRoomFor(Stepper::kRoomNeeded)) makeRoom();
  const std::optional<Quad> next = team_.step(root_, step.exponent, startsOdd(), deadline);
  unfinished_ = std::max(unfinished_, std::ldexp(team_.shareDone(), step.exponent));
  return next;
}

bool HashLifeEngine::continueStep(Step& step, Deadline deadline) {
  for (;;) {
    const auto start = Clock::now();
    const bool isPlain = !usesStreams(step);
    const std::optional<Quad> next = workOn(step, deadline);
    if (isPlain || streams_) step.seconds += secondsSince(start);
    if (next) {
      if (isPlain && !streams_) judge_.notePlainStep(step.exponent, step.seconds);
      unfinished_ = 0;
      lastRoot_ = step.exponent == 0 ? std::optional(root_) : std::nullopt;
      hasComeBack_ = std::exchange(root_, *next) == *next;
      setGeneration(generation() + (Generation{1} << step.exponent));
    }
    if (next || Clock::now() >= deadline) return next.has_value();
  }
}

// Steps double, which costs little more than one long step, and gives whole generations on the way.
// For frames they stay short enough that the picture moves.
void HashLifeEngine::chooseStride(const Step& last, Counting counting) {
  constexpr double kQuickSeconds = 0.25;
  constexpr double kSlowSeconds = 2;
  const bool isWatched = counting == Counting::AtEnd;
  if (isWatched && last.seconds > kSlowSeconds) {
    stride_ = std::max(last.exponent - 1, 0);
  } else if (!isWatched || last.seconds < kQuickSeconds) {
    stride_ = std::clamp(last.exponent + 1, stride_, kLongestStride);
  }
}

void HashLifeEngine::lookForRest() {
  hasLookedForRest_ = hasLookedForRest_ && hasComeBack_;
  if (!hasComeBack_ || hasLookedForRest_) return;
  if (!store_.hasRoomFor(Stepper::kRoomNeeded)) makeRoom();
  const std::optional<Quad> first = team_.step(root_, 0, startsOdd(), kNoDeadline);
  const std::optional<Quad> second =
      first ? team_.step(*first, 0, rule_.alternates() && !startsOdd(), kNoDeadline) : std::nullopt;
  hasLookedForRest_ = second.has_value();
  isQuiet_ = second == root_;
  isStill_ = isQuiet_ && first == root_;
}

HashLifeEngine::Step HashLifeEngine::beginStep(Generation left) {
  const std::uint64_t most = std::max(tidyAbove_, streams_ ? 3 * streams_->learnedBytes : 0);
  if (store_.bytesInUse() + bytesBesideStore() > std::min(most, lease_.most())) {
    collect(QuadStore::Results::Follow, rootsInUse());
    tidyAbove_ = std::max(kLeastTidiedBytes, 3 * store_.bytesInUse());
  }
  // The short steps that `left` needs come first. Late in a run, each would go through a large
  // tree.
  Step step{std::min(stride_, std::countr_zero(left))};
  if (step.exponent >= StreamJudge::kLeastExponent) lookForStreams(left);
  if (streams_) step.exponent = std::min(step.exponent, streams_->longestStep);
  if (usesStreams(step)) judge_.beginStreamStep(step.exponent);
  return step;
}

void HashLifeEngine::advanceTo(Generation end, Deadline deadline, Counting counting) {
  if (step_ && Generation{1} << step_->exponent > end - generation()) dropStep();
  try {
    while (generation() < end) {
      if (!step_) step_ = beginStep(end - generation());
      Step step = *step_;
      const bool isWhole = continueStep(step, deadline);
      step_ = step;
      if (!isWhole) break;
      step_.reset();
      chooseStride(step, counting);
      lookForRest();
      if (Clock::now() >= deadline) break;
    }
  } catch (...) {
    dropStep();
    throw;
  }
}

Summary HashLifeEngine::summary() const {
  const QuadCount counted = count();
  const auto liveIn = [&](const QuadCount& cells) {
    return hasMarks_ ? cells.odd : cells.population;
  };
  Summary summary{.generation = generation(),
                  .population = liveIn(counted),
                  .marks = counted.population - liveIn(counted),
                  .bounds = counted.box,
                  .hash = hashIn(counted.hash, root_.level),
                  .isStill = isStill_,
                  .isQuiet = isQuiet_};
  if (lastRoot_) {
    const Population before = liveIn(counts_.of(*lastRoot_));
    const Population births =
        cellsGained(store_, *lastRoot_, root_, hasMarks_ ? 1 : store_.planes());
    summary.turnover = {births, before + births - summary.population};
  }
  return summary;
}

void HashLifeEngine::sample(const SampleWindow& window, SampleTarget& target) const {
  target.take(window.squares.size(), sampleTree(store_, root_, counts_, window));
}

std::unique_ptr<CellCopy> HashLifeEngine::startCopy() const {
  FrozenCells copy = frozen(CellTree::copyOf(view()));
  copyBytes_ = copy.bytes;
  return std::make_unique<FinishedCopy>(std::move(copy));
}

}  // namespace lifescope
