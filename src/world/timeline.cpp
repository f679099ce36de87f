#include "world/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lifescope {
namespace {

/// A larger edit is taken back by a replay, so that its inverse need not be kept.
constexpr std::uint64_t kMostInvertedCells = 1 << 28;

void applyChange(World& world, const Timeline::Change& change, const Progress& progress) {
  if (const auto* start = std::get_if<Snapshot>(&change)) {
    world = World(*start, world.factory(), progress);
  } else if (const auto* edit = std::get_if<Edit>(&change)) {
    world.apply(*edit);
  } else if (const auto* rule = std::get_if<Rule>(&change)) {
    world.setRule(*rule, progress);
  } else {
    world.setTopology(std::get<Topology>(change), progress);
  }
}

std::optional<Edit> inverseOf(const Edit& edit, const World& world, const Progress& progress) {
  const Rect touched = edit.cleared | edit.cells->bounds();
  const ClippedCells before(world.cells(), touched);
  if (areaOf(before.pieces()) > kMostInvertedCells) return std::nullopt;
  return Edit::of(CellMap::copyOf(before, progress), Blend::Overlay, touched);
}

}  // namespace

// A long stroke makes a long chain, which must not be freed by recursion.
Timeline::Event::~Event() {
  while (parent && parent.use_count() == 1) parent = std::shared_ptr(std::move(parent->parent));
}

Timeline::Timeline(const Snapshot& start)
    : current_(std::make_shared<Event>(nullptr, start.setting.generation, start)),
      end_{current_, start.setting.generation},
      first_(start.setting.generation),
      events_{current_} {}

bool Timeline::isReproducible() const {
  const auto* start = std::get_if<Snapshot>(&current_->change);
  return start != nullptr && start->isReproducible;
}

Timeline::Position Timeline::at(Generation generation) const {
  Position position{end_.event, std::clamp(generation, first(), last())};
  while (position.event->generation > position.generation) position.event = position.event->parent;
  return position;
}

void Timeline::perform(World& world, Change change, const Progress& progress) {
  std::optional<Edit> inverse;
  if (const auto* edit = std::get_if<Edit>(&change)) inverse = inverseOf(*edit, world, progress);
  applyChange(world, change, progress);
  const bool startsAfresh = std::holds_alternative<Snapshot>(change);
  current_ = std::make_shared<Event>(startsAfresh ? nullptr : current_, world.generation(),
                                     std::move(change));
  current_->inverse = std::move(inverse);
  events_.push_back(current_);
  end_ = present(world);
  if (startsAfresh) first_ = world.generation();
}

bool Timeline::reaches(const Position& position) const {
  for (Position link = end_; link.event; link = {link.event->parent, link.event->generation}) {
    if (link.event == position.event) return position.generation <= link.generation;
  }
  return false;
}

/// Makes `position` reachable, keeping the later generations if they follow from it.
void Timeline::extendTo(const Position& position) {
  if (reaches(position)) return;
  end_ = position;
  first_ = chainTo(position).front().event->generation;
}

void Timeline::noteAdvance(const World& world) {
  if (end_.event == current_) {
    end_.generation = std::max(end_.generation, world.generation());
  } else {
    extendTo(present(world));
  }
}

void Timeline::dropLaterChanges(const World& world) {
  if (end_.event != current_) end_ = present(world);
}

void Timeline::noteBackdating(const World& world) {
  if (end_.event == current_) end_ = present(world);
}

void Timeline::addCheckpoint(const Snapshot& snapshot) {
  current_->checkpoints.emplace(snapshot.setting.generation, snapshot);
}

Timeline::Chain Timeline::chainTo(const Position& target) {
  Chain chain;
  for (Position link = target; link.event; link = {link.event->parent, link.event->generation}) {
    chain.push_back(link);
  }
  std::ranges::reverse(chain);
  return chain;
}

bool Timeline::takeBackEdits(World& world, const Position& target) {
  if (target.generation != world.generation()) return false;
  for (const Event* event = current_.get(); event != target.event.get();
       event = event->parent.get()) {
    if (!event->inverse || event->generation != target.generation) return false;
  }
  for (; current_ != target.event; current_ = std::shared_ptr(current_->parent)) {
    world.apply(*current_->inverse);
  }
  return true;
}

/// `world` has had the change of `chain[from]`. `reached` follows the changes as they are made.
void Timeline::replay(World& world, const Chain& chain, std::size_t from, const Progress& progress,
                      std::shared_ptr<Event>& reached) {
  for (std::size_t i = from; i < chain.size(); ++i) {
    if (i > from) applyChange(world, chain[i].event->change, progress);
    reached = chain[i].event;
    world.run(chain[i].generation - world.generation(), progress);
  }
}

const Snapshot* Timeline::savedBefore(const Position& position) {
  const Event& event = *position.event;
  const auto after = event.checkpoints.upper_bound(position.generation);
  return after != event.checkpoints.begin() ? &std::prev(after)->second
                                            : std::get_if<Snapshot>(&event.change);
}

World Timeline::worldAt(const Position& target, const EngineFactory& factory,
                        const Progress& progress) {
  const Chain chain = chainTo(target);
  std::size_t from = chain.size() - 1;
  while (savedBefore(chain[from]) == nullptr) --from;
  World world(*savedBefore(chain[from]), factory, progress);
  std::shared_ptr<Event> reached;
  replay(world, chain, from, progress, reached);
  return world;
}

void Timeline::travel(World& world, const Position& target, const Progress& progress) {
  const Chain chain = takeBackEdits(world, target) ? Chain{} : chainTo(target);
  // The latest link that offers a starting point: the world itself, a checkpoint, or the start.
  for (std::size_t i = chain.size(); i-- > 0;) {
    const Event& event = *chain[i].event;
    const Snapshot* saved = savedBefore(chain[i]);
    const bool worldServes = &event == current_.get() && world.generation() <= chain[i].generation;
    if (worldServes && (saved == nullptr || saved->setting.generation <= world.generation())) {
      extendTo(target);
      replay(world, chain, i, progress, current_);
      break;
    }
    if (saved != nullptr) {
      world = worldAt(target, world.factory(), progress);
      current_ = target.event;
      break;
    }
  }
  extendTo(target);
}

std::uint64_t Timeline::bytes() {
  std::erase_if(events_, [](const std::weak_ptr<Event>& event) { return event.expired(); });
  std::uint64_t total = 0;
  for (const std::weak_ptr<Event>& weak : events_) {
    const std::shared_ptr<Event> event = weak.lock();
    total += sizeof(Event) + (event->inverse ? event->inverse->bytes : 0);
    if (const auto* start = std::get_if<Snapshot>(&event->change)) total += start->bytes;
    if (const auto* edit = std::get_if<Edit>(&event->change)) total += edit->bytes;
    for (const auto& [generation, checkpoint] : event->checkpoints) {
      total += sizeof(Snapshot) + checkpoint.bytes;
    }
  }
  return total;
}

// Checkpoints end up dense near the present and sparse long ago, where people return less often.
bool Timeline::dropCheckpoint() {
  std::shared_ptr<Event> owner;
  Generation victim = 0;
  double leastWorth = std::numeric_limits<double>::infinity();
  for (const std::weak_ptr<Event>& weak : events_) {
    const std::shared_ptr<Event> event = weak.lock();
    if (!event) continue;
    Generation previous = event->generation;
    for (const auto& [generation, checkpoint] : event->checkpoints) {
      const double age =
          std::abs(static_cast<double>(last()) - static_cast<double>(generation)) + 1;
      const double worth =
          static_cast<double>(generation - std::exchange(previous, generation)) / std::sqrt(age);
      if (worth >= leastWorth) continue;
      leastWorth = worth;
      owner = event;
      victim = generation;
    }
  }
  return owner && owner->checkpoints.erase(victim) > 0;
}

}  // namespace lifescope
