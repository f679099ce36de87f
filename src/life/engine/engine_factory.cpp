#include "life/engine/engine_factory.h"

#include "life/core/text.h"
#include "life/platform/platform.h"

namespace lifescope {
namespace {

std::string subjectOf(const Topology& topology) {
  return topology.isBounded() ? "a grid of " + sizeText(topology.size)
                              : std::string(kPatternSubject);
}

std::optional<InputError> refusalOfRange(const EngineSetup& setup) {
  const Topology& grid = setup.topology;
  if (grid.edge == Edge::Grow || !setup.rule.isRanged()) return std::nullopt;
  if (!grid.isBounded() || (grid.joinsEdges() && !grid.isPlainTorus())) {
    return InputError{"a rule with a range runs on the plane, a plain torus or within dead edges"};
  }
  const Coord least = 2 * Coord{setup.rule.range()};
  if (std::min(grid.size.width, grid.size.height) >= least) return std::nullopt;
  return InputError{"at a range of {}, a grid must be at least {}, and this one is {}",
                    setup.rule.range(), sizeText({least, least}), sizeText(grid.size)};
}

}  // namespace

// The budget is half of the memory, since saving the largest grid takes half as much again, and
// other programs need some too.
const std::shared_ptr<MemoryBudget>& hostBudget() {
  static const auto budget = std::make_shared<MemoryBudget>(hostMemoryBytes() / 2);
  return budget;
}

std::optional<InputError> EngineFactory::refusalOf(const EngineSetup& setup) const {
  if (auto refusal = type.refusalOf != nullptr ? type.refusalOf(setup) : std::nullopt) {
    return refusal;
  }
  if (auto refusal = refusalOfRange(setup)) return refusal;
  if (setup.rule.states() > mostStates) {
    return InputError(Cause::PastGpuLimit,
                      "this graphics driver can run up to {} states, and the rule has {}",
                      mostStates, setup.rule.states());
  }
  if (const std::uint64_t bytes = bytesFor(setup); bytes > memory->limit()) {
    return pastBudget(subjectOf(setup.topology), bytes, memory->limit());
  }
  if (isPossible(setup)) return std::nullopt;
  const Coord side = largestSquare(setup.rule);
  return InputError(Cause::PastGpuLimit,
                    "{} is past this graphics driver's largest texture, which holds {}",
                    subjectOf(setup.topology), sizeText({side, side}));
}

std::unique_ptr<Engine> EngineFactory::create(const EngineSetup& setup) const {
  if (const std::optional<InputError> refusal = refusalOf(setup)) throw InputError(*refusal);
  MemoryLease lease(memory);
  lease.resize(bytesFor(setup), subjectOf(setup.topology));
  return construct(setup, std::move(lease));
}

Coord EngineFactory::largestSquare(const Rule& rule, std::uint64_t copies) const {
  Coord side = 0;
  for (Coord step = kMaxSide; step >= kTileSide; step /= 2) {
    if (side + step > kMaxSide) continue;
    const auto setup = EngineSetup::torus(rule, {side + step, side + step});
    if (copies * bytesFor(setup) <= memory->limit() && isPossible(setup)) side += step;
  }
  return side;
}

}  // namespace lifescope
