#include "life/history/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lifescope {
namespace {

/// A larger edit is taken back by a replay, so that its inverse need not be kept.
constexpr std::uint64_t kMostInvertedCells = 1 << 28;

Task<> startAfresh(World& world, Snapshot start) {
  World fresh = co_await World::create(std::move(start), world.factory());
  world = std::move(fresh);
}

Task<> applyChange(World& world, const Timeline::Change& change) {
  if (const auto* start = std::get_if<Snapshot>(&change)) return startAfresh(world, *start);
  if (const auto* edit = std::get_if<Edit>(&change)) return world.apply(*edit);
  if (const auto* rule = std::get_if<Rule>(&change)) return world.setRule(*rule);
  return world.setTopology(std::get<Topology>(change));
}

/// A change, and the generation to run to after it.
struct Leg {
  Timeline::Change change;
  Generation until = 0;
};

/// The first change is a snapshot.
Task<World> worldAfter(std::vector<Leg> legs, EngineFactory factory) {
  World world = co_await World::create(std::get<Snapshot>(legs[0].change), std::move(factory));
  for (const Leg& leg : legs) {
    if (&leg != legs.data()) {
      co_await applyChange(world, leg.change);
    }
    co_await world.run(leg.until - world.generation());
  }
  co_return world;
}

Task<std::optional<Edit>> inverseOf(const Edit& edit, const World& world) {
  const Rect touched = edit.cleared | edit.cells->bounds();
  const ClippedCells before(world.cells(), touched);
  if (!treeOf(before) && areaOf(before.pieces()) > kMostInvertedCells) co_return std::nullopt;
  FrozenCells cells = co_await frozenCopyOf(before);
  co_return Edit::of(std::move(cells), touched);
}

std::uint64_t bytesOfChange(const Timeline::Event& event) {
  std::uint64_t bytes = sizeof event + (event.inverse ? event.inverse->bytes : 0);
  if (const auto* start = std::get_if<Snapshot>(&event.change)) bytes += start->bytes;
  if (const auto* edit = std::get_if<Edit>(&event.change)) bytes += edit->bytes;
  return bytes;
}

/// How much a checkpoint is worth keeping. `gap` is what would have to be replayed without it.
/// Worth falls faster than the distance from `present` grows, which spares the near checkpoints
/// that `GapFiller` would only make again. Those ahead count for less, since a run gets there by
/// itself.
double worthOfCheckpoint(Generation generation, Generation gap, Generation present) {
  constexpr double kNear = 4;
  const double distance = generation <= present
                              ? static_cast<double>(present - generation) + kNear
                              : 4 * (static_cast<double>(generation - present) + kNear);
  return static_cast<double>(gap) / (distance * std::sqrt(distance));
}

}  // namespace

// A long stroke makes a long chain, which must not be freed by recursion.
Timeline::Event::~Event() {
  while (parent && parent.use_count() == 1) parent = std::shared_ptr(std::move(parent->parent));
}

Timeline::Timeline(const Snapshot& start)
    : current_(std::make_shared<Event>(nullptr, start.metadata.generation, start)),
      end_{current_, start.metadata.generation},
      first_(start.metadata.generation),
      events_{current_} {}

Origin Timeline::originAt(Generation generation) const {
  const auto* start = std::get_if<Snapshot>(&current_->change);
  if (start != nullptr && start->origin != Origin::Drawn) return start->origin;
  return generation == drawnState().generation ? Origin::Drawn : Origin::RunOn;
}

// A rule or a grid that was chosen in the same generation belongs to the drawing.
Timeline::Position Timeline::drawnState() const {
  Position found{current_, current_->generation};
  for (const Event* event = current_.get();
       event->parent && !std::holds_alternative<Edit>(event->change); event = event->parent.get()) {
    if (event->parent->generation < found.generation) {
      found = {event->parent, event->parent->generation};
    }
  }
  return found;
}

bool Timeline::leadsTo(const Event* earlier, const Position& later) {
  const Event* event = later.event.get();
  while (event != nullptr && event != earlier) event = event->parent.get();
  return event != nullptr;
}

bool Timeline::hasDrawing() const {
  const Event* event = current_.get();
  while (event->parent && !std::holds_alternative<Edit>(event->change)) event = event->parent.get();
  const auto* start = std::get_if<Snapshot>(&event->change);
  return start == nullptr || start->origin == Origin::Drawn;
}

Timeline::Position Timeline::at(Generation generation) const {
  return earlier(end_, std::clamp(generation, first(), last()));
}

Timeline::Position Timeline::earlier(Position later, Generation generation) {
  while (later.event->generation > generation) later.event = later.event->parent;
  return {std::move(later.event), generation};
}

std::vector<Timeline::Gap> Timeline::gapsBefore(const Position& target, Generation reach) {
  std::vector<Gap> gaps;
  Generation end = target.generation;
  for (Position link = target; link.event && target.generation - end <= reach;) {
    const Snapshot* saved = savedBefore(link);
    const Generation generation = saved != nullptr ? saved->metadata.generation : end;
    if (generation < end) gaps.push_back({generation, std::exchange(end, generation)});
    link = saved != nullptr && generation > link.event->generation
               ? Position{link.event, generation - 1}
               : Position{link.event->parent, link.event->generation};
  }
  return gaps;
}

bool Timeline::isSaved(const Position& position) {
  const Snapshot* saved = savedBefore(position);
  return saved != nullptr && saved->metadata.generation == position.generation;
}

const Description& Timeline::description() const {
  return std::get<Snapshot>(startOf({current_, 0})->change).metadata.description;
}

void Timeline::describe(const Description& description) {
  for (Event* event = current_.get(); event != nullptr; event = event->parent.get()) {
    event->isOnDisk = false;
    if (event->keyframe) event->keyframe->metadata.description = description;
    if (auto* start = std::get_if<Snapshot>(&event->change)) {
      start->metadata.description = description;
      start->origin = Origin::Drawn;
    }
  }
}

Task<> Timeline::perform(World& world, Change change) {
  // All that may fail comes before the world changes.
  const auto* start = std::get_if<Snapshot>(&change);
  const bool startsAfresh = start != nullptr;
  const Generation when = startsAfresh ? start->metadata.generation : world.generation();
  auto event = std::make_shared<Event>(startsAfresh ? nullptr : current_, when, std::move(change));
  events_.push_back(event);
  if (const auto* edit = std::get_if<Edit>(&event->change)) {
    event->inverse = co_await inverseOf(*edit, world);
  }
  co_await applyChange(world, event->change);
  current_ = std::move(event);
  end_ = present(world);
  if (startsAfresh) first_ = when;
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
  lastVisited_ = world.generation();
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
  current_->checkpoints.emplace(snapshot.metadata.generation, snapshot);
}

Timeline::Chain Timeline::chainTo(const Position& target) {
  Chain chain;
  for (Position link = target; link.event; link = {link.event->parent, link.event->generation}) {
    chain.push_back(link);
  }
  std::ranges::reverse(chain);
  return chain;
}

bool Timeline::canTakeBackEdits(const World& world, const Position& target) const {
  if (target.generation != world.generation()) return false;
  for (const Event* event = current_.get(); event != target.event.get();
       event = event->parent.get()) {
    if (!event->inverse || event->generation != target.generation) return false;
  }
  return true;
}

/// `world` has had the change of `chain[from]`. `reached` follows the changes as they are made.
Task<> Timeline::replay(World& world, const Chain& chain, std::size_t from,
                        std::shared_ptr<Event>& reached) {
  for (std::size_t i = from; i < chain.size(); ++i) {
    if (i > from) {
      co_await applyChange(world, chain[i].event->change);
    }
    reached = chain[i].event;
    co_await world.run(chain[i].generation - world.generation());
  }
}

Task<> Timeline::carry(World& world, std::shared_ptr<Event>& reached, Position target) {
  const Chain chain = chainTo(target);
  const auto from = std::ranges::find(chain, reached, &Position::event) - chain.begin();
  co_await replay(world, chain, static_cast<std::size_t>(from), reached);
}

const Snapshot* Timeline::savedBefore(const Position& position) {
  const Event& event = *position.event;
  const auto after = event.checkpoints.upper_bound(position.generation);
  if (after != event.checkpoints.begin()) return &std::prev(after)->second;
  return event.keyframe ? &*event.keyframe : std::get_if<Snapshot>(&event.change);
}

Task<World> Timeline::worldAt(const Position& target, EngineFactory factory) {
  const Chain chain = chainTo(target);
  std::size_t from = chain.size() - 1;
  while (savedBefore(chain[from]) == nullptr) --from;
  std::vector<Leg> legs{{*savedBefore(chain[from]), chain[from].generation}};
  for (const Position& link : std::span(chain).subspan(from + 1)) {
    legs.push_back({link.event->change, link.generation});
  }
  return worldAfter(std::move(legs), std::move(factory));
}

std::optional<Generation> Timeline::partingOf(const Position& a, const Position& b) {
  const Chain first = chainTo(a);
  const Chain second = chainTo(b);
  std::optional<Generation> last;
  for (std::size_t i = 0;
       i < std::min(first.size(), second.size()) && first[i].event == second[i].event; ++i) {
    last = std::min(first[i].generation, second[i].generation);
  }
  return last;
}

Task<> Timeline::travel(World& world, Position target) {
  Chain chain;
  if (canTakeBackEdits(world, target)) {
    for (; current_ != target.event; current_ = std::shared_ptr(current_->parent)) {
      co_await world.apply(current_->inverse.value());
    }
  } else {
    chain = chainTo(target);
  }
  // The latest link that offers a starting point: the world itself, a checkpoint, or the start.
  for (std::size_t i = chain.size(); i-- > 0;) {
    const Event& event = *chain[i].event;
    const Snapshot* saved = savedBefore(chain[i]);
    const bool worldServes = &event == current_.get() && world.generation() <= chain[i].generation;
    if (worldServes && (saved == nullptr || saved->metadata.generation <= world.generation())) {
      extendTo(target);
      co_await replay(world, chain, i, current_);
      break;
    }
    if (saved != nullptr) {
      World replayed = co_await worldAt(target, world.factory());
      world = std::move(replayed);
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
    total += bytesOfChange(*event) + (event->keyframe ? event->keyframe->bytes : 0);
    for (const auto& [generation, checkpoint] : event->checkpoints) {
      total += sizeof(Snapshot) + checkpoint.bytes;
    }
  }
  return total;
}

std::uint64_t Timeline::bytesSinceKeyframe() const {
  std::uint64_t total = 0;
  for (const Event* event = current_.get(); event->parent && !event->keyframe;
       event = event->parent.get()) {
    total += bytesOfChange(*event);
  }
  return total;
}

const Timeline::Event* Timeline::startOf(const Position& position) {
  const Event* event = position.event.get();
  while (event->parent) event = event->parent.get();
  return event;
}

std::shared_ptr<Timeline::Event> Timeline::forgetOldest() {
  const Chain chain = chainTo({current_, current_->generation});
  for (const Position& link : std::span(chain).first(chain.size() - 1)) {
    Event& event = *link.event;
    if (!event.keyframe) continue;
    event.keyframe->metadata.description = description();
    event.change = *std::exchange(event.keyframe, std::nullopt);
    event.inverse.reset();
    event.parent.reset();
    first_ = event.generation;
    return chain.front().event;
  }
  return nullptr;
}

bool Timeline::dropCheckpoint() {
  std::shared_ptr<Event> owner;
  Generation victim = 0;
  double leastWorth = std::numeric_limits<double>::infinity();
  for (const std::weak_ptr<Event>& weak : events_) {
    const std::shared_ptr<Event> event = weak.lock();
    if (!event) continue;
    Generation previous = event->generation;
    for (auto next = event->checkpoints.begin(); next != event->checkpoints.end();) {
      const Generation generation = next++->first;
      const Generation end = next != event->checkpoints.end() ? next->first
                             : event == current_              ? std::max(generation, lastVisited_)
                                                              : generation;
      const double worth =
          worthOfCheckpoint(generation, end - std::exchange(previous, generation), lastVisited_);
      if (worth >= leastWorth) continue;
      leastWorth = worth;
      owner = event;
      victim = generation;
    }
  }
  return owner && owner->checkpoints.erase(victim) > 0;
}

}  // namespace lifescope
