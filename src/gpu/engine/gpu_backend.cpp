#include "gpu/engine/gpu_backend.h"

#include "gpu/engine/gpu_copy.h"
#include "gpu/engine/sample_texture.h"
#include "life/core/text.h"

namespace lifescope {
namespace {

/// A deep pass also computes rows around its block. From this many gates on, those cost more than
/// the fetches that a pass of over three generations saves.
constexpr std::size_t kLargeCircuit = 48;
/// From this many gates on, single generations are fastest, and also much the quickest to compile.
constexpr std::size_t kHugeCircuit = 150;
/// The quick kernel does at least so many tiles before the unrolled one of a single generation
/// takes over. So `verify`, which asks for unrolled kernels at once, checks both.
constexpr double kLeastWorkBeforeUnrolling = 64;
/// A window that is short of time runs three generations a frame, which a kernel of that depth does
/// an eighth faster than a deeper one. It is compiled after so many tiles.
constexpr double kLeastWorkBeforeTripleKernel = 1 << 16;
constexpr Coord kFirstSparseSlots = 16;
/// A pool of fewer slots is never shrunk, since it takes only a few megabytes.
constexpr Coord kLeastShrinkingSlots = 512;

bool isHistory(const Rule& rule) {
  return rule.as<MarkedRule>() != nullptr && rule.marks() == Marks::History;
}

bool holdsWall(const Grid& cells) {
  static_assert(kWallState == 0b110);
  const std::span<const Word> words = cells.words();
  const std::size_t plane = words.size() / 3;
  Word walls = 0;
  for (std::size_t i = plane; i < 2 * plane; ++i) walls |= words[i] & words[i + plane];
  return walls != 0;
}

/// Without walls, History keeps only one plane of the rows around a block. It then has the
/// registers for as many generations as its rows allow.
KernelShape shapeFor(const Rule& rule, bool hasWalls, const GpuOptions& options) {
  KernelShape shape = options.shape.fittedTo(rule.planes(), options.drawBuffers);
  if (!hasWalls) shape.generations = std::min(options.shape.generations, shape.rows - 1);
  return shape;
}

/// The kernel, the layout and the number of slots that a backend starts with.
struct Plan {
  Plan(const EngineSetup& setup, const GpuOptions& options)
      : shape(shapeFor(setup.rule, !isHistory(setup.rule), options)),
        layout(setup, shape.generations),
        spec{shape.rows, layout.planes, layout.deadEdges, layout.isSparse(), layout.hasMarks},
        slots(layout.isSparse() ? kFirstSparseSlots : layout.tiles.cells()) {}

  KernelShape shape;
  TileLayout layout;
  KernelSpec spec;
  Coord slots;
};

/// At least `slots`, in whole rows of every sheet, so that all of them have room for the same
/// slots.
Coord wholeRowsOf(const KernelSpec& spec, Coord slots, Coord textureLimit) {
  return PatchGrid::holding(slots * spec.patchesPerTile(), textureLimit).capacity() /
         spec.patchesPerTile();
}

std::uint64_t poolBytes(const KernelSpec& spec, Coord slots, Coord textureLimit) {
  return 2 * Atlas::bytesFor(spec, slots, textureLimit) + GpuCounts::bytesFor(slots, textureLimit) +
         GpuProbe::bytesFor(spec, slots, textureLimit) + GpuTiles::directoryBytes(spec, slots) +
         (spec.isSparse ? slots * TileDirectory::kBytesPerSlot : 0);
}

}  // namespace

GpuBackend::GpuBackend(const EngineSetup& setup, const GpuOptions& options, MemoryLease lease)
    : TileBackend(Plan(setup, options).layout, std::move(lease)),
      options_(options),
      tiles_(directory(), Plan(setup, options).spec, Plan(setup, options).slots,
             options.textureLimit),
      hasWalls_(!isHistory(setup.rule)) {
  setRule(setup.rule, hasWalls_);
}

std::uint64_t GpuBackend::bytesFor(const EngineSetup& setup, const GpuOptions& options) {
  const Plan plan(setup, options);
  return poolBytes(plan.spec, plan.slots, options.textureLimit);
}

bool GpuBackend::isPossible(const EngineSetup& setup, const GpuOptions& options) {
  const Plan plan(setup, options);
  return Atlas::isPossible(plan.spec, plan.slots, options.textureLimit);
}

bool GpuBackend::isPreparing() {
  const bool hasHalo = !layout().halo.empty();
  if (shaders_.isAwaiting(Job::Counting) || (hasHalo && shaders_.isAwaiting(Job::Halo))) {
    return true;
  }
  shaders_.need(Job::Counting);
  return false;
}

bool GpuBackend::reserve(std::uint64_t slots) {
  const Coord had = tiles_.slots();
  const auto needed = static_cast<Coord>(slots);
  if (needed <= had) return false;
  const KernelSpec& spec = tiles_.spec();
  const Coord limit = options_.textureLimit;
  // The pool doubles if the budget and the driver allow, and otherwise grows by as much as they do.
  // A GPU frees an old texture only when it has copied from it, which may be after both new ones
  // are made.
  const auto peakBytes = [&](Coord wanted) {
    return poolBytes(spec, wanted, limit) + poolBytes(spec, had, limit);
  };
  const auto rounded = [&](Coord wanted) { return wholeRowsOf(spec, wanted, limit); };
  Coord spare = std::max<Coord>(2 * had - needed, 0);
  while (spare > 0 && (peakBytes(rounded(needed + spare)) > lease().most() ||
                       !Atlas::isPossible(spec, needed + spare, limit))) {
    spare = spare * 7 / 8;
  }
  const Coord wanted = rounded(needed + spare);
  if (peakBytes(wanted) <= lease().most() && !Atlas::isPossible(spec, wanted, limit)) {
    throw InputError(
        Cause::PastGpuLimit,
        "the pattern needs {} tiles, which is past this graphics driver's largest texture",
        withCommas(slots));
  }
  shaders_.need(Job::Counting);
  lease().resize(peakBytes(wanted), kPatternSubject);
  GpuCounts::Sheets counts(wanted, limit);
  tiles_.grow(wanted);
  counts_.replace(std::move(counts));
  lease().resize(poolBytes(spec, wanted, limit), kPatternSubject);
  return true;
}

// The pool doubles when it is full, so between a quarter and full it stays as it is.
bool GpuBackend::wouldShrinkTo(Slot slots) const {
  return tiles_.slots() >= kLeastShrinkingSlots && 4 * Coord{slots} <= tiles_.slots();
}

bool GpuBackend::shrink(const SlotList& kept) {
  const KernelSpec& spec = tiles_.spec();
  const Coord limit = options_.textureLimit;
  const Coord wanted =
      wholeRowsOf(spec, std::max<Coord>(2 * std::ssize(*kept), kFirstSparseSlots), limit);
  const std::uint64_t before = poolBytes(spec, tiles_.slots(), limit);
  const std::uint64_t after = poolBytes(spec, wanted, limit);
  shaders_.need(Job::Counting);
  if (!lease().tryResize(before + after)) return false;
  try {
    GpuCounts::Sheets counts(wanted, limit);
    tiles_.shrink(kept, wanted);
    counts_.replace(std::move(counts));
  } catch (...) {
    lease().tryResize(before);
    throw;
  }
  probe_.release();
  lease().tryResize(after);
  return true;
}

void GpuBackend::store(int buffer, std::span<const Slot> slots, const Grid& row) {
  if (!hasWalls_ && holdsWall(row)) setRule(Rule(shaders_.rule()), true);
  tiles_.state(buffer).upload(slots, row);
}

void GpuBackend::load(int buffer, std::span<const Slot> slots, Grid& row) {
  if (std::ranges::count(slots, kNoSlot) == std::ssize(slots)) return;
  tiles_.state(buffer).request(slots, readback_);
  readback_.arrivesBy(kNoDeadline);
  tiles_.state(buffer).unpack(slots, readback_, row);
}

std::unique_ptr<CellCopy> GpuBackend::startCopy(int buffer, const SlotList& tiles) {
  shaders_.need(Job::Counting);
  return std::make_unique<GpuCopy>(tiles_, buffer, tiles, MemoryLease(lease().budget()));
}

void GpuBackend::setRule(const Rule& rule, bool hasWalls) {
  std::shared_ptr<const CompiledRule> compiled = rule.compiled();
  const Circuit* circuit = compiled->circuit();
  int depth = shapeFor(rule, hasWalls, options_).generations;
  if (circuit == nullptr) {
    depth = 1;
  } else if (options_.adaptsToRule && circuit->gates.size() >= kLargeCircuit) {
    depth = std::min(depth, circuit->gates.size() >= kHugeCircuit ? 1 : 3);
  }
  shaders_.setRule(rule, depth, hasWalls);
  hasWalls_ = hasWalls;
  rule_ = std::move(compiled);
  depth_ = depth;
  singleStepWork_ = tripleStepWork_ = 0;
  queue_.restart(tiles_.rule().cost());
}

bool GpuBackend::awaitsCompiler() {
  return shaders_.isAwaiting(Job::QuickStep) || shaders_.isAwaiting(Job::Probe);
}

const Shaders* GpuBackend::tryToHave(Job kernel, bool isWorthCompiling) {
  return isWorthCompiling && !shaders_.isAwaiting(kernel) ? shaders_.ifSound(kernel)
                                                          : shaders_.ifAtHand(kernel);
}

int GpuBackend::deepestPass(double workAhead) {
  const bool isWorthIt = singleStepWork_ + workAhead >= options_.workWorthDeepKernel;
  return depth_ > 1 && tryToHave(Job::DeepStep, isWorthIt) != nullptr ? depth_ : 1;
}

void GpuBackend::fillHalo(int buffer, const SlotList& tiles) {
  shaders_.need(Job::Halo);
  tiles_.fillHalo(buffer, tiles);
}

const Shaders& GpuBackend::kernelFor(const Slice& tiles, int generations) {
  if (generations == 3 && depth_ > 3) {
    tripleStepWork_ += static_cast<double>(tiles.size());
    const double least = std::max(options_.workWorthDeepKernel, kLeastWorkBeforeTripleKernel);
    if (const Shaders* triple = tryToHave(Job::TripleStep, tripleStepWork_ >= least)) {
      return *triple;
    }
  }
  if (generations > 1) return shaders_.need(Job::DeepStep);
  // Beside a large circuit, the quick kernel's loop costs next to nothing.
  const bool isWorthUnrolling =
      gateCount() < kLargeCircuit &&
      singleStepWork_ >= std::max(options_.workWorthDeepKernel / 4, kLeastWorkBeforeUnrolling);
  const Shaders* unrolled = canUnroll() ? tryToHave(Job::SingleStep, isWorthUnrolling) : nullptr;
  singleStepWork_ += static_cast<double>(std::max(tiles.size(), WorkRate::kLeastTiles));
  return unrolled != nullptr ? *unrolled : shaders_.need(Job::QuickStep);
}

void GpuBackend::step(int buffer, const Slice& tiles, int generations) {
  const gl::Program& kernel = *kernelFor(tiles, generations).kernel;
  const bool isEveryTile = std::ssize(*tiles.list) == directory().slotCount();
  leaptInto_ = generations > 1 && isEveryTile && !awaitsFindings_ ? 1 - buffer : kNoBuffer;
  queue_.add(WorkRate::workOf(tiles.size(), generations),
             [&] { tiles_.step(kernel, buffer, tiles, generations); });
}

void GpuBackend::probe(int buffer, const Slice& tiles) {
  const gl::Program& kernel = *shaders_.need(Job::Probe).kernel;
  awaitsFindings_ = true;
  queue_.add(WorkRate::workOf(tiles.size(), 1), [&] { probe_.probe(kernel, buffer, tiles); });
}

std::optional<std::vector<TileFinding>> GpuBackend::takeFindings(Deadline deadline) {
  auto findings = probe_.takeFindings(deadline);
  awaitsFindings_ = awaitsFindings_ && !findings;
  return findings;
}

// Two passes of the default depth.
int GpuBackend::probeLead() const { return 14; }

void GpuBackend::count(int buffer, const Slice& tiles) {
  shaders_.need(Job::Counting);
  queue_.addUntimed(WorkRate::workOf(tiles.size(), 1),
                    [&] { counts_.count(buffer, tiles, buffer != leaptInto_); });
}

void GpuBackend::requestTotals(int buffer) {
  shaders_.need(Job::Counting);
  counts_.requestTotals(buffer);
}

bool GpuBackend::sample(int buffer, const SampleWindow& window, SampleTarget& target) {
  const Job job = EngineShaders::samplingAt(window.level);
  auto* deferrable = dynamic_cast<DeferrableTarget*>(&target);
  if (deferrable != nullptr && deferrable->mayBePutOff() && shaders_.isAwaiting(job)) {
    deferrable->putOff();
    return true;
  }
  if (shaders_.ifSound(job) == nullptr) return false;
  if (const auto* onGpu = dynamic_cast<SampleTexture*>(&target)) {
    sampler_.sample(buffer, window, onGpu->texture());
    return true;
  }
  // For a target on the host, only the samples come back, and not the cells.
  const Size squares = window.squares.size();
  if (window.squares.empty() || std::max(squares.width, squares.height) > options_.textureLimit) {
    return false;
  }
  const gl::Texture drawn(gl::kRgba8, squares);
  sampler_.sample(buffer, window, drawn);
  readback_.request(drawn, std::array{Rect::at({}, squares)});
  readback_.arrivesBy(kNoDeadline);
  target.take(squares, readback_.take<Sample>());
  return true;
}

}  // namespace lifescope
