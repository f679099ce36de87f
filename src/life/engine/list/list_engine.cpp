#include "life/engine/list/list_engine.h"

namespace lifescope {

std::optional<InputError> refusalOfList(const EngineSetup& setup) {
  if (fileOf(setup.rule) == nullptr) {
    return InputError{"the list engine runs only rule files, such as LangtonsAnt"};
  }
  if (setup.topology.edge == Edge::Grow) return std::nullopt;
  return InputError{Cause::EngineNeedsPlane, "the list engine runs only on the infinite plane"};
}

EngineFactory listFactory(const std::shared_ptr<MemoryBudget>& memory) {
  return EngineFactory::onHost<ListEngine>(kListEngine, "CPU (change list)", memory);
}

ListEngine::ListEngine(const EngineSetup& setup, MemoryLease lease)
    : SynchronousEngine(setup),
      listLease_(lease.budget()),
      plane_(setup.rule.planes(), std::move(lease)),
      rule_(setup.rule),
      walker_(fileOf(rule_)->tree, BytePlane::kPitch) {}

// Finding the first changes is part of filling, so that Auto does not time it as running.
Task<> ListEngine::fill(const CellSource& cells) {
  co_await Engine::fill(cells);
  while (plane_.hasAwake()) {
    co_await Progress("Filling the grid", 1.0);
    searchAwakeChunk();
  }
}

void ListEngine::reserve(std::span<const Rect> pieces) {
  for (const Rect& piece : pieces) plane_.reserve(piece);
}

void ListEngine::noteChange() {
  beginAgain();
  turnover_.reset();
  dropSummaries();
}

void ListEngine::write(const Grid& cells) {
  noteChange();
  plane_.write(cells);
}

void ListEngine::setRule(const Rule& rule) {
  noteChange();
  rule_ = rule;
  walker_ = TreeWalker(fileOf(rule_)->tree, BytePlane::kPitch);
  plane_.wakeAll();
}

template <typename Value>
void ListEngine::makeRoom(List<Value>& list, std::size_t more) {
  if (list.size + more <= list.room.size()) return;
  const std::size_t count = 2 * (list.size + more);
  const std::uint64_t held = (changed_.room.size() + lookedUp_.room.size()) * sizeof(Address) +
                             changes_.room.size() * sizeof(Change);
  listLease_.resize(held + (count - list.room.size()) * sizeof(Value), kPatternSubject);
  list.room.resize(count);
}

void ListEngine::searchAwakeChunk() {
  makeRoom(changed_, BytePlane::kSide * BytePlane::kSide);
  const auto nearCells = [&](const State* row) {
    const Word cells = TreeWalker::occupied(row);
    return cells | cells << 1 | cells >> 1 | static_cast<Word>(row[-1] != 0) |
           static_cast<Word>(row[BytePlane::kSide] != 0) << (BytePlane::kSide - 1);
  };
  const State* row = plane_.states() + plane_.someAwake();
  Word above = nearCells(row - BytePlane::kPitch);
  Word here = nearCells(row);
  for (Coord y = 0; y < BytePlane::kSide; ++y, row += BytePlane::kPitch) {
    const Word below = nearCells(row + BytePlane::kPitch);
    std::array<State, BytePlane::kSide> next;
    for (Word changes = walker_.advance(row, next.data(), above | here | below); changes != 0;
         changes &= changes - 1) {
      changed_.room[changed_.size++] =
          static_cast<Address>(row + std::countr_zero(changes) - plane_.states());
    }
    above = std::exchange(here, below);
  }
  plane_.noteSeen();
}

template <std::size_t kInputs>
std::size_t ListEngine::lookUpSome() {
  constexpr std::size_t kMostAtOnce = 1024;
  const auto some =
      changed_.values().subspan(taken_, std::min(changed_.size - taken_, kMostAtOnce));
  // A local copy stays in registers. A member would be read again after each write of a byte.
  const TreeWalker walker = walker_;
  const std::span<const Coord> offsets = walker.offsets<kInputs>();
  makeRoom(lookedUp_, some.size() * (offsets.size() + 1));
  makeRoom(changes_, some.size() * (offsets.size() + 1));
  taken_ += some.size();

  std::uint8_t* const flags = plane_.flags();
  Address* const first = lookedUp_.end();
  Address* end = first;
  const auto take = [&](Address address) {
    *end = address;
    end += (flags[address] & BytePlane::kIsTaken) ^ 1;
    flags[address] |= BytePlane::kIsTaken;
  };
  for (const Address address : some) {
    // The usual neighbourhoods have the cell itself among their inputs.
    if (kInputs == 0) take(address);
#pragma GCC unroll 9
    for (const Coord offset : offsets) take(static_cast<Address>(address - offset));
  }
  lookedUp_.endAt(end);

  const State* const states = plane_.states();
  Change* change = changes_.end();
  for (const Address address : std::span(first, end)) {
    const State next = walker.nextOf<kInputs>(states + address);
    *change = {address, next};
    change += next != states[address] ? 1 : 0;
  }
  changes_.endAt(change);
  return static_cast<std::size_t>(end - first);
}

void ListEngine::finishGeneration() {
  // All that can fail comes before any cell changes.
  std::size_t copies = 0;
  for (const Change change : changes_.values()) {
    if ((plane_.flags()[change.address] & BytePlane::kHasCopies) == 0) continue;
    plane_.reserveCopiesOf(change.address);
    copies += 3;
  }
  makeRoom(changed_, std::max(changes_.size + copies, changed_.size) - changed_.size);

  std::uint64_t births = 0;
  std::uint64_t deaths = 0;
  Address* end = changed_.room.data();
  for (const auto [address, state] : changes_.values()) {
    births += plane_.states()[address] == 0 ? 1 : 0;
    deaths += state == 0 ? 1 : 0;
    plane_.set(address, state);
    *end++ = address;
    if ((plane_.flags()[address] & BytePlane::kHasCopies) != 0) {
      end = plane_.updateCopiesOf(address, end);
    }
  }
  changed_.endAt(end);
  turnover_ = {births, deaths};
  setGeneration(generation() + 1);
  beginAgain();
  // An address that outlives its chunk only causes some needless looking up.
  plane_.tidy();
}

void ListEngine::beginAgain() {
  std::uint8_t* const flags = plane_.flags();
  for (const Address address : lookedUp_.values()) flags[address] &= BytePlane::kHasCopies;
  taken_ = lookedUp_.size = changes_.size = 0;
}

std::size_t ListEngine::work() {
  if (plane_.hasAwake()) {
    searchAwakeChunk();
    return BytePlane::kSide * BytePlane::kSide;
  }
  const std::size_t cells =
      walker_.withInputs([&](auto inputs) { return lookUpSome<decltype(inputs)::value>(); });
  if (taken_ == changed_.size) finishGeneration();
  return cells + 1;
}

void ListEngine::advanceTo(Generation end, Deadline deadline, Counting /*counting*/) {
  constexpr std::size_t kWorkPerLookAtClock = 8192;
  for (std::size_t worked = 0; generation() < end;) {
    if (isStill()) {
      setGeneration(end);
      turnover_ = Turnover{};
      return;
    }
    worked += work();
    if (worked < kWorkPerLookAtClock) continue;
    if (Clock::now() >= deadline) return;
    worked = 0;
  }
}

Summary ListEngine::summary() const {
  Summary summary = plane_.summary();
  summary.generation = generation();
  summary.turnover = turnover_;
  summary.isStill = summary.isQuiet = turnover_ && isStill();
  return summary;
}

}  // namespace lifescope
