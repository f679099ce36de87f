#include "life/engine/auto/auto_engine.h"

namespace lifescope {
namespace {

std::vector<SpeedHints> hintsOf(const AutoEngine::Candidates& candidates) {
  std::vector<SpeedHints> hints;
  hints.reserve(candidates.size());
  for (const auto& candidate : candidates) hints.push_back(*candidate->type().forAuto);
  return hints;
}

}  // namespace

EngineFactory autoFactory(std::vector<std::shared_ptr<LazyFactory>> rows,
                          const std::optional<EngineType>& favourite) {
  std::erase_if(rows, [](const auto& row) { return !row->type().forAuto; });
  std::optional<std::size_t> favoured;
  const EngineFactory* roomiest = nullptr;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const SpeedHints hints = *rows[i]->type().forAuto;
    if (rows[i]->type() == favourite) favoured = i;
    const bool runsAll = rows[i]->type().refusalOf == nullptr;
    if (!runsAll || (hints.startSeconds > 0 && favoured != i)) continue;
    const EngineFactory& steady = rows[i]->get();
    if (roomiest == nullptr || steady.memory->limit() >= roomiest->memory->limit()) {
      roomiest = &steady;
    }
  }
  if (roomiest == nullptr) throw std::logic_error("Auto has no engine to start in");
  return {.type = kAutoEngine,
          .renderer = roomiest->renderer,
          .memory = roomiest->memory,
          .bytesFor = roomiest->bytesFor,
          .construct = [rows, favoured](const EngineSetup& setup, MemoryLease lease) {
            lease.tryResize(0);  // The engines inside take their own.
            return std::make_unique<AutoEngine>(setup, rows, favoured);
          }};
}

AutoEngine::AutoEngine(const EngineSetup& setup, Candidates candidates,
                       std::optional<std::size_t> favourite)
    : Engine(setup),
      setup_(setup),
      candidates_(std::move(candidates)),
      favourite_(favourite),
      chooser_(hintsOf(candidates_), favourite) {
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    const auto refusalOf = candidates_[i]->type().refusalOf;
    if (refusalOf != nullptr && refusalOf(setup)) chooser_.exclude(i);
  }
  std::exception_ptr refusal;
  for (const std::size_t candidate : fallbacks()) {
    try {
      engine_ = tryToCreate(candidate);
    } catch (const InputError& error) {
      noteRefusal(error);
      if (!refusal) refusal = std::current_exception();
      chooser_.noteFailure(candidate, 0);
    }
    if (engine_) {
      chooser_.noteMove(candidate, 0, 0);
      return;
    }
  }
  std::rethrow_exception(refusal);
}

std::vector<std::size_t> AutoEngine::fallbacks() const {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    if (!chooser_.isExcluded(i)) order.push_back(i);
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::tuple(i != favourite_, candidates_[i]->type().forAuto->startSeconds, learns(i));
  });
  return order;
}

std::unique_ptr<Engine> AutoEngine::tryToCreate(std::size_t candidate) {
  const EngineFactory* factory = nullptr;
  try {
    factory = &candidates_[candidate]->get();
  } catch (const MachineError&) {
    // There is no OpenGL, and the other engines do without.
  }
  // A software renderer runs the shader on the processor, where the CPU engine does the same tiles
  // several times as fast, and finding that out would cost seconds of compiling.
  if (factory != nullptr && (!factory->isSoftware || candidate == favourite_)) {
    return factory->create(setup_);
  }
  chooser_.exclude(candidate);
  return nullptr;
}

Task<> AutoEngine::fill(const CellSource& cells) {
  // Up to so many tiles, a tree is as quickly run from tiles.
  const double mostTilesOfTree = favourite_ ? 1024 : 64;
  std::vector<std::size_t> order = fallbacks();
  std::exception_ptr refusal;
  const auto isLearner = [&](std::size_t candidate) { return learns(candidate); };
  if (const auto learner = std::ranges::find_if(order, isLearner);
      learner != order.end() && treeOf(cells)) {
    try {
      std::unique_ptr<Engine> asTree = tryToCreate(*learner);
      co_await asTree->fill(cells);
      const double treeTiles = tilesIn(*asTree);
      if (treeTiles > mostTilesOfTree * setup_.rule.planes()) {
        engine_ = std::move(asTree);
        chooser_.noteMove(*learner, 0, treeTiles);
        co_return;
      }
    } catch (const InputError&) {
      refusal = std::current_exception();  // A tree of chaos takes more memory than its tiles.
    }
  }
  order.erase(order.begin(), std::ranges::find(order, chooser_.current()));
  for (const std::size_t candidate : order) {
    try {
      if (!engine_) engine_ = tryToCreate(candidate);
      if (!engine_) continue;
      co_await engine_->fill(cells);
      chooser_.noteMove(candidate, 0, tiles());
      co_return;
    } catch (const InputError& error) {
      noteRefusal(error);
      if (!refusal) refusal = std::current_exception();
      engine_.reset();
      chooser_.noteFailure(candidate, 0);
    }
  }
  std::rethrow_exception(refusal);
}

void AutoEngine::noteRefusal(const InputError& refusal) {
  if (refusal.cause() == Cause::PastGpuLimit) driverLimit_ = refusal.what();
}

Engine& AutoEngine::toChange() {
  move_.reset();
  parked_.reset();
  outgrown_ = nullptr;
  outgrownAt_ = kMaxGeneration;
  leftOver_.clear();
  isRunning_ = false;
  chooser_.noteChange();
  return *engine_;
}

void AutoEngine::setRule(const Rule& rule) {
  toChange().setRule(rule);
  setup_.rule = rule;
  driverLimit_.clear();
}

Task<> AutoEngine::moveCells(std::size_t to) {
  std::unique_ptr<Engine> other = learns(to) ? std::move(parked_) : nullptr;
  if (other) {
    co_await other->treeEditor()->resumeWith(*engine_, setup_.generation);
  } else {
    other = tryToCreate(to);
    if (!other) throw InputError("the engine is of no use on this machine");
    // Tiles that cannot fit are refused before a tree is asked to list them.
    const MemoryBudget& budget = *candidates_[to]->get().memory;
    const std::uint64_t bytes = learns(to) ? 0 : cellsInPieces() / 4 * setup_.rule.planes();
    if (bytes > budget.limit() - budget.used()) {
      throw pastBudget(kPatternSubject, bytes, budget.limit());
    }
    co_await other->fill(*engine_);
    while (other->awaitsCompiler()) co_await Progress::waiting("Compiling shaders");
  }
  leftOver_ = takeSummaries(kNoDeadline);
  earlierTimes_ = times();
  std::swap(engine_, other);
  if (!outgrown_ && learns(chooser_.current()) && chooser_.mayReturnToLearner()) {
    parked_ = std::move(other);
  }
  ++moves_;
}

void AutoEngine::seekRefuge() {
  parked_.reset();
  if (refuges_.empty()) std::rethrow_exception(std::exchange(outgrown_, nullptr));
  move_.emplace(Move{refuges_.front(), moveCells(refuges_.front())});
  refuges_.erase(refuges_.begin());
}

bool AutoEngine::continueMove(Deadline deadline) {
  while (move_) {
    const auto start = Clock::now();
    const bool hasEnded = move_->task.resume(deadline);
    move_->seconds += secondsSince(start);
    if (!hasEnded) return false;
    Move move = *std::exchange(move_, std::nullopt);
    try {
      move.task.result();
      chooser_.noteMove(move.to, move.seconds, tiles());
      outgrown_ = nullptr;
      continue;
    } catch (const InputError& error) {
      noteRefusal(error);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
      // The cells are still whole in the engine that they were to leave.
    }
    chooser_.noteFailure(move.to, move.seconds);
    if (outgrown_) seekRefuge();
  }
  return true;
}

Generation AutoEngine::advance(Generation generations, Deadline deadline, Counting counting) {
  constexpr double kShortestSlice = 0.0005;
  constexpr double kLongestSlice = 0.04;
  if (!continueMove(deadline)) return 0;

  const auto start = Clock::now();
  const double compiling = engine_->times().compiling;
  const double unfinished = engine_->unfinishedGenerations();
  const bool isFrame = favourite_ && counting == Counting::AtEnd;
  const double slice = isFrame
                           ? kLongestSlice
                           : std::clamp(chooser_.secondsToVerdict(), kShortestSlice, kLongestSlice);
  Generation done = 0;
  try {
    done = engine_->advance(generations, std::min(deadline, laterBy(start, slice)), counting);
  } catch (const InputError& error) {
    noteRefusal(error);
    // Engines that all fail at one generation are each tried once.
    if (std::exchange(outgrownAt_, setup_.generation) != setup_.generation) refuges_ = fallbacks();
    std::erase(refuges_, chooser_.current());
    chooser_.noteFailure(chooser_.current(), secondsSince(start));
    outgrown_ = std::current_exception();
    seekRefuge();
    return 0;
  }
  setup_.generation += done;
  isRunning_ = true;
  const double looking = std::exchange(secondsLooking_, 0);
  const std::size_t next = chooser_.note(
      {.seconds = secondsSince(start) - (engine_->times().compiling - compiling) +
                  (favourite_ ? 0 : looking),
       .generations = static_cast<double>(done) + engine_->unfinishedGenerations() - unfinished,
       .left = static_cast<double>(generations - done),
       .isFrame = isFrame,
       .tiles = tiles()});
  if (next != chooser_.current()) {
    move_.emplace(Move{next, moveCells(next)});
  } else if (!chooser_.mayReturnToLearner()) {
    parked_.reset();
  }
  return done;
}

template <typename Work>
auto AutoEngine::asPartOfRun(Work work) const {
  const auto start = Clock::now();
  auto result = work();
  if (isRunning_) secondsLooking_ += secondsSince(start);
  return result;
}

Grid AutoEngine::read(const Rect& rect) const {
  return asPartOfRun([&] { return engine_->read(rect); });
}

Summary AutoEngine::summary() const {
  return asPartOfRun([&] { return engine_->summary(); });
}

EngineTimes AutoEngine::times() const {
  const EngineTimes now = engine_->times();
  return {earlierTimes_.compiling + now.compiling, earlierTimes_.working + now.working};
}

std::vector<Summary> AutoEngine::takeSummaries(Deadline deadline) {
  std::vector<Summary> summaries = std::exchange(leftOver_, {});
  std::ranges::copy(asPartOfRun([&] { return engine_->takeSummaries(deadline); }),
                    std::back_inserter(summaries));
  return summaries;
}

}  // namespace lifescope
